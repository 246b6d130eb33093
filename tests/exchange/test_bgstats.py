import json

import pytest


def play(uuid="p1", scores=("5", "3"), **fields):
    seats = [
        {"playerRefId": seat, "score": score, "winner": seat == 1}
        for seat, score in enumerate(scores, 1)
    ]
    when = {"playDate": "2024-12-31 23:30:00", "modificationDate": "2025-01-01 10:00:00"}
    return {"uuid": uuid, "gameRefId": 1, "playerScores": seats} | when | fields


def backup(*plays, names=("Ann", "Ben"), **game):
    players = [{"id": n, "uuid": f"u-{name}-x", "name": name} for n, name in enumerate(names, 1)]
    games = [{"id": 1, "uuid": "g1", "name": "Azul", "highestWins": True} | game]
    return {"games": games, "players": players, "plays": list(plays)}


def test_identity_is_the_uuid_in_any_case_and_never_the_content(bring, archive):
    assert "2 new" in bring(backup(play("a"), play("b")))
    logs = {path: path.read_bytes() for path in archive.newest_first()}
    assert "0 new, 0 updated, 2 unchanged" in bring(backup(play("A"), play("B")))
    assert {path: path.read_bytes() for path in archive.newest_first()} == logs


def test_plays_without_a_uuid_are_neither_merged_nor_doubled(bring):
    assert "2 new" in bring(backup(play(None), play(None)))
    assert "0 new" in bring(backup(play(None), play(None)))


def test_an_interrupted_import_can_be_repeated(bring, archive):
    bring(backup(play("a"), play("b"), play("c")))
    archive.newest_first()[0].unlink()
    assert "1 new, 0 updated, 2 unchanged" in bring(backup(play("a"), play("b"), play("c")))


def test_a_play_whose_log_is_damaged_is_skipped_not_doubled(bring, archive):
    bring(backup(play()))
    archive.find("last").write_text("junk\n")
    assert "1 skipped" in bring(backup(play()))
    assert len(archive.logs()) == 1


def test_a_dry_run_writes_nothing(bring, archive):
    assert "1 new" in bring(backup(play()), "--dry-run")
    assert not archive.folder.exists()


def test_a_newer_revision_wins_but_not_over_the_users_edits(bring, cli, sql):
    bring(backup(play(durationMin=30)))
    cli("edit", "last", "--location", "Home", "--score", "Ben=4")
    newer = play(scores=("9", "1"), durationMin=45, modificationDate="2025-02-01 10:00:00")
    newer["playerScores"].reverse()
    assert "1 updated" in bring(backup(newer))
    assert "1 unchanged" in bring(backup(play(durationMin=30)))
    assert sql("SELECT location, minutes FROM games") == [("Home", 45)]
    assert sql("SELECT player, score FROM results ORDER BY seat") == [("Ben", 4), ("Ann", 9)]


def test_a_voided_play_stays_voided(bring, cli, sql):
    bring(backup(play()))
    cli("void", "last")
    bring(backup(play(modificationDate="2026-01-01 00:00:00")))
    assert sql("FROM games") == []


def test_a_player_renamed_in_the_app_stays_one_person(bring, sql):
    bring(backup(play("a")))
    renamed = backup(play("a"), play("b"))
    renamed["players"][0] |= {"name": "Anna", "modificationDate": "2025-03-01 00:00:00"}
    bring(renamed)
    assert sql("SELECT player, games FROM players") == [("Anna", 2), ("Ben", 2)]


def test_another_computers_file_adds_and_never_replaces(bring, sql):
    bring(backup(*(play(uuid, scores=("1",)) for uuid in "abc"), names=("Ann",)))
    bring(backup(play("d", scores=("1",)), names=("Ben",)))
    assert sql("SELECT player, games FROM players") == [("Ann", 3), ("Ben", 1)]


def test_sums_and_decimal_commas_are_numbers(bring, sql):
    bring(backup(play(scores=("20+16+16", "86+84+", "21,7")), names=("Ann", "Ben", "Cy")))
    assert sql("SELECT list(score ORDER BY seat) FROM results") == [([52, 170, 21.7],)]


def test_ids_inside_a_file_mean_nothing_in_another(bring, sql):
    bring(backup(play("a")))
    bring(backup(play("b"), names=("Ben", "Cy")))
    assert sql("SELECT player, games FROM players") == [("Ann", 1), ("Ben", 2), ("Cy", 1)]


def test_namesakes_stay_apart_and_a_typed_name_is_the_first(bring, cli, sql):
    bring(backup(play(), names=("Ann", "Ann ")))
    cli("log", "azul", "ann=1")
    assert sql("SELECT player, games FROM players") == [("Ann", 2), ("Ann (2)", 1)]
    assert sql("SELECT count(DISTINCT title_id) FROM games") == [(1,)]


def with_seats(*seats, **fields):
    return play(
        playerScores=[{"playerRefId": 1 + n % 2} | s for n, s in enumerate(seats)], **fields
    )


LOSER, WINNER = {"winner": False}, {"winner": True}


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        (play(scores=("1", "9")), [(1, True), (2, False)]),
        (with_seats({"score": "1"} | LOSER, {"score": "9"} | LOSER), [(None, None)] * 2),
        (with_seats(LOSER, LOSER, scoringSetting=6), [(None, False)] * 2),
        (with_seats(WINNER, LOSER, scoringSetting=14), [(None, True), (None, False)]),
        (with_seats({"score": 1}, {"score": 9}), [(2, False), (1, True)]),
        (with_seats({"score": 1}, {"score": 9}, scoringSetting=2), [(1, True), (2, False)]),
        (with_seats(WINNER, {"rank": 3}, {"rank": 2}), [(1, True), (3, False), (2, False)]),
        (with_seats(), []),
    ],
)
def test_the_winner_flag_comes_first_and_no_winner_is_no_loss(bring, sql, record, expected):
    bring(backup(record))
    assert sql("SELECT place, won FROM results ORDER BY seat") == expected


@pytest.mark.parametrize(("uses_teams", "teams"), [(True, ["0", "1"]), (False, [None, None])])
def test_a_team_counts_only_where_the_play_uses_teams(bring, sql, uses_teams, teams):
    bring(backup(with_seats({"team": "0"}, {"team": "1"}, usesTeams=uses_teams)))
    assert sql("SELECT list(team ORDER BY seat) FROM results") == [(teams,)]


def test_empty_is_not_zero_and_a_bot_is_not_in_the_player_count(bring, sql):
    bot = {"score": "0", "metaData": '{"isNpc":1}'}
    bring(backup(with_seats({"score": None, "metaData": '{"cut'}, {"score": ""}, bot)))
    assert sql("SELECT list(score ORDER BY seat) FROM results") == [([None, None, 0],)]
    assert sql("SELECT player_count FROM games") == [(2,)]


def test_dangling_references_and_bad_dates_keep_the_play(bring, sql):
    broken = play(gameRefId=9, locationRefId=9, playDate="2024-13-45", scores=("1", "2", "3"))
    said = bring(backup(broken, "nonsense"))
    assert "1 new, 0 updated, 0 unchanged, 1 skipped" in said
    assert "play 2: it is not a record" in said
    assert sql("SELECT title, played_on, player_count FROM games") == [("Unknown game 9", None, 3)]


def test_unknown_keys_are_kept_and_private_ones_are_not(bring, archive):
    bring(backup(play(mood="sunny")) | {"userInfo": {"cloudEmail": "a@example.org"}})
    log = archive.find("last").read_text(encoding="utf-8")
    assert '"mood":"sunny"' in log
    assert "example.org" not in log


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_usual_encoding_gives_the_same_names(bring, sql, encoding):
    bring(backup(play(), names=("Zoë", "Ben")), encoding=encoding)
    assert sql("SELECT player FROM results WHERE won") == [("Zoë",)]


def test_half_an_emoji_in_a_comment_does_no_harm(bring, sql):
    bring(json.dumps(backup(play(comments="🎲 \ud83d"))))
    assert sql("SELECT comments FROM games") == [("🎲 \ufffd",)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "empty"),
        ('{"plays": [{"uuid": "a"', "cut off"),
        ('{"games": []}', "no list of 'plays'"),
        ('{"plays": ' + "[" * 100_000, "nested"),
        ('{"plays": ' + "[" * 60 + "]" * 60 + "}", "nested"),
    ],
    ids=range(5),
)
def test_a_bad_file_is_refused_with_its_cause(bring, archive, text, said):
    assert said in bring(text, code=1)
    assert archive.logs() == {}


def test_a_time_in_the_phones_own_words_does_not_cost_the_date(understood):
    dates = [{"playDate": "2024-01-07 午後8:30:00"}, {"playDate": "?", "playDateYmd": 20240107}]
    assert understood(json.dumps({"plays": dates})) == ["2024-01-07 Unknown game"] * 2
