from tabletop import Table


def test_an_adjustment_sets_or_changes_a_counter_and_is_no_turn():
    table = Table("dice", "Cy: adjust lira 9", "adjust ben lira +2 rubies 1", "adjust lira -5")
    assert table.column("lira") == [0, 3, 9]
    assert (table.replay.turn, [line.address for line in table.replay.lines][-1]) == (0, "0.3")


def test_after_an_unseen_turn_holdings_are_not_checked_until_they_are_stated():
    table = Table("dice", "?", "pass", players=2)
    assert table.broken("roll rrrrl; ruby lira") == []
    assert table.broken("roll rrrrr; lira") == ["dice.lira-coins"]
    assert table.play("adjust lira 4").broken("roll rrrrl; ruby lira") == ["dice.ruby-cost"]


def test_a_player_who_leaves_is_skipped_and_comes_last():
    table = Table("dice", "Ben: adjust rubies 5", "Ben: quit", "pass", "Cy: pass", "Cy: quit")
    assert table.replay.winners == ["Ann"]


def test_recording_can_start_in_mid_game():
    table = Table("dice", "Ben: resume 7", "Ben: pass", "Cy: pass")
    assert table.state.clock.round == 7
    assert table.play("Ann: pass").state.clock.round == 8
    assert Table("dice", "Ann: resume 7", "pass").state.clock.round == 7


def test_a_turn_out_of_order_names_both_players():
    (violation,) = Table("dice").draft.add("Cy: pass").violations
    assert (violation.rule, violation.message) == ("turn.order", "it is Ann's turn, not Cy's")
