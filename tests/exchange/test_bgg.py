import pytest

from istanbul.errors import IstanbulError

AZUL = '<item name="Azul" objecttype="thing" objectid="230802"/>'


def play(id=1, *players, more='date="2024-01-05" quantity="1"', inside=AZUL):
    seats = "".join(f"<player {player}/>" for player in players)
    return f'<play id="{id}" {more}>{inside}<players>{seats}</players></play>'


def page(*plays, total=2):
    return (
        f'<?xml version="1.0" encoding="utf-8"?>\n<plays total="{total}">{"".join(plays)}</plays>'
    )


TWO = page(play(1), play(2))
POSTED = {
    "games": [{"id": 1, "uuid": "g", "name": "My Azul", "bggId": 230802}],
    "players": [{"id": 1, "uuid": "a", "name": "Ann"}],
    "plays": [
        {
            "uuid": "p",
            "bggId": 1,
            "gameRefId": 1,
            "playDate": "2024-01-05 20:00:00",
            "playerScores": [{"playerRefId": 1, "score": "20+5", "winner": True}],
        }
    ],
}


def test_equal_plays_are_two_and_stay_two_after_an_interruption(bring, archive):
    assert "2 new" in bring(TWO)
    assert "0 new, 0 updated, 2 unchanged" in bring(TWO)
    archive.find("last").unlink()
    assert "1 new" in bring(TWO)
    assert len(archive.logs()) == 2


@pytest.mark.parametrize("files", [(TWO, POSTED), (POSTED, TWO)], ids=["bgg first", "app first"])
def test_a_play_from_both_sources_is_one_with_the_apps_details(bring, sql, files):
    for file in files:
        bring(file)
    for file in files:
        assert "0 new, 0 updated" in bring(file)
    assert sql("SELECT count(*), count(DISTINCT title_id) FROM games") == [(2, 1)]
    assert sql("SELECT player, score FROM results") == [("Ann", 25)]


def test_a_quantity_that_the_app_made_into_plays_is_not_counted_twice(bring, sql):
    bring(page(play(1, more='date="2024-01-05" quantity="2"')))
    bring(POSTED | {"plays": [POSTED["plays"][0] | {"uuid": uuid} for uuid in "pq"]})
    assert sql("SELECT count(*), sum(quantity) FROM games") == [(2, 2)]


def test_a_play_edited_there_is_updated_under_the_users_edits(bring, cli, sql):
    bring(page(play(1, 'name="Ann" score="5"')))
    cli("edit", "last", "--location", "Home")
    assert "1 updated" in bring(page(play(1, 'name="Ann" score="6"')))
    assert sql("SELECT location, score FROM games JOIN results USING (game_id)") == [("Home", 6)]


def test_only_a_number_is_a_number_and_every_text_is_kept(bring, sql):
    texts = ["250M", "49-46ish", "36, 42", "", "7", "49-46"]
    bring(page(play(1, *(f'name="P{n}" score="{text}" win="0"' for n, text in enumerate(texts)))))
    kept = [text or None for text in texts]
    assert sql("SELECT list(score_text ORDER BY seat), avg(score) FROM results") == [(kept, 7)]
    assert sql("SELECT DISTINCT won FROM results") == [(None,)]


def test_zeros_are_scores_only_beside_another_score(understood):
    idle = play(1, 'name="Ann" score="0"', 'name="Ben" score="0"')
    real = play(2, 'name="Ann" score="0"', 'name="Ben" score="3"')
    assert understood(page(idle, real)) == [
        "2024-01-05 Azul Ann Ben",
        "2024-01-05 Azul Ann=0 Ben=3*",
    ]


def test_people_go_by_account_then_by_name(bring, sql):
    bring(
        page(
            play(1, 'userid="7" username="Ben_X" name="Ben"', 'userid="9" name=""', 'name=""'),
            play(2, 'username="ben_x" name="Benjamin"', 'name="Anonymous player"', 'name="Cy"'),
            play(3, 'userid="8" username="other" name="Ben"', 'userid="0" name="cy"'),
        )
    )
    assert sql("SELECT player, count(*) FROM results GROUP BY 1 ORDER BY 1") == [
        ("BGG user 9", 1),
        ("Ben", 2),
        ("Ben (2)", 1),
        ("Cy", 2),
        (None, 2),
    ]


def test_flags_quantities_and_missing_dates(bring, sql):
    said = bring(
        page(
            play(1, more='date="0000-00-00" quantity="0" length="1"'),
            play(2, more='date="2019-00-00" quantity="65" length="2" nowinstats="1"'),
            play(3, more='date="1975-10-10" length="3" incomplete="1"'),
            play(4, 'name="Ann" win="1"', more='date="1975-10-10" length="4" incomplete="1"'),
        )
    )
    assert "no readable one: play 1, play 2" in said
    query = "SELECT played_on::TEXT, quantity, counted, rated, status FROM games ORDER BY minutes"
    assert sql(query) == [
        (None, 0, False, True, "finished"),
        (None, 65, True, False, "finished"),
        ("1975-10-10", 1, True, False, "abandoned"),
        ("1975-10-10", 1, True, False, "finished"),
    ]


def test_a_family_is_not_the_game_with_its_number(bring, sql):
    bring(page(play(1), play(2, inside=AZUL.replace("thing", "family"))))
    assert sql("SELECT count(DISTINCT title_id) FROM games") == [(2,)]


def test_comments_are_unescaped_twice_and_names_once(bring, sql):
    comments = "<comments>Q&amp;amp;A &amp;copy\nend</comments>"
    bring(page(play(inside=f'<item name="R&amp;amp;D & Co"/>{comments}')))
    assert sql("SELECT title, comments FROM games") == [("R&amp;D & Co", "Q&A &copy\nend")]


def test_joined_pages_may_overlap_and_a_shortfall_is_told(bring):
    said = bring(page(play(1), play(2), total=5) + page(play(2), play(3), total=5) + page(total=5))
    assert "3 new, 0 updated, 0 unchanged, 1 skipped" in said
    assert "counts 5 plays, and these pages hold 3" in said


def test_an_error_reply_is_one_sentence_and_changes_nothing(bring, archive):
    said = bring('<div class="messagebox error">Invalid object or user</div>', code=1)
    assert said.endswith("BoardGameGeek sent an error instead of plays: Invalid object or user\n")
    assert not archive.folder.exists()


LAUGHS = '<!DOCTYPE plays [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><plays>&b;</plays>'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (LAUGHS, "entities"),
        (f"<!--{' ' * 200_000}-->{LAUGHS}", "not valid XML"),
        ("<plays>" + "<a>" * 100_000, "nested"),
        (TWO[:-30], "cut off"),
        (TWO + "<errors><error><message>Rate limit</message></error></errors>", "Rate limit"),
        ("<items/>", "its root is <items>"),
        ("<!DOCTYPE html><html></html>", "web page"),
        ("Unauthorized. See the terms of use.", "server's error"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_its_cause(understood, text, said):
    with pytest.raises(IstanbulError, match=said):
        understood(text)


def test_characters_that_strict_xml_refuses_are_read(understood):
    item = '<item name="Caf&eacute;&nbsp;R&D; &amp; Co <3 &#55357;&#56832;&#8;"/>'
    xml = f'<plays><play id="1" date="2024-01-05">{item}</play></plays>'
    assert understood(xml) == ["2024-01-05 Café R&D; & Co <3 😀"]


def test_of_two_variants_with_one_number_a_play_joins_the_one_of_its_name(bring, sql):
    for number, name in enumerate(["Azul: Solo", "Azul"]):
        game = {"id": 1, "uuid": f"g{number}", "name": name, "bggId": 7}
        bring({"games": [game], "plays": [{"uuid": f"p{number}", "gameRefId": 1}]})
    item = '<play id="{}"><item name="{}" objectid="7"/></play>'
    bring(page(item.format(1, "Azul"), item.format(2, "Azul: Solo")))
    assert sql("SELECT count(*) FROM games GROUP BY title_id") == [(2,), (2,)]
