import json
from copy import deepcopy

import pytest

from istanbul.archive import Archive
from istanbul.shelf.book import shelf_in

CSV = """\
objectname,objectid,own,wishlist,wanttobuy,collid,minplayers,maxplayers,playingtime,itemtype
Azul,230802,1,0,0,901,2,4,45,standalone
"=Prêt, ""à"" porter",87890,0,0,1,77,2,4,90,standalone
Dominion: Prosperity,66690,1,0,0,78,2,4,30,expansion
"""
XML = """<?xml version="1.0" encoding="utf-8" standalone="yes"?>
<items totalitems="4" pubdate="Sun, 26 Jan 2025 08:41:09 +0000">
<item objecttype="thing" objectid="230802" subtype="boardgame" collid="901">
 <name sortindex="1">Azul</name><stats minplayers="2"\t\tmaxplayers="4" playingtime="45"/>
 <status own="1" wishlist="0" wanttobuy="0"/></item>
<item objectid="87890" subtype="boardgame" collid="77"><name>=Pr&#234;t, &amp;quot;à" porter</name>
 <stats minplayers="2" maxplayers="4" maxplaytime="90"/><status own="0" wanttobuy="1"/></item>
<item objectid="66690" subtype="boardgameexpansion" collid="78"><name>Dominion: Prosperity</name>
 <stats minplayers="2" maxplayers="4" playingtime="30"/><status own="1" wishlist="0"/></item>
<item objectid="5" subtype="boardgameaccessory" collid="79"><name>Sleeves</name></item>
</items>"""


def held(archive):
    boxes = shelf_in(archive.folder).boxes.values()
    return {
        name: (
            *map(bool, (f.owned, f.wished, f.expansion)),
            f.min_players,
            f.max_players,
            f.minutes,
        )
        for name, f in ((box.title.name, box.facts) for box in boxes if box.is_shelved)
    }


def everything(archive):
    shelf = shelf_in(archive.folder)
    tags = {
        (tag.kind, tag.name): sorted(shelf.in_force(tag.kind, x[0]).name for x in tag.on.values())
        for tag in shelf.tags.values()
    }
    goals = [
        (
            each.name,
            each.goal,
            each.count,
            each.times,
            each.since,
            each.until,
            each.only_listed,
            [x.name for x in (*each.titles, *each.players)],
            each.without_games,
        )
        for each in shelf.challenges.values()
    ]
    return held(archive), tags, sorted(goals)


def log_of(archive):
    return (archive.folder / "shelf.log").read_bytes()


@pytest.mark.parametrize("text", [CSV, XML, "Mine\r\n" + CSV.replace(",1,0,0,", ",TRUE,,,")])
def test_a_collection_comes_in_once_and_goes_out_in_both_forms(cli, bring, archive, tmp_path, text):
    assert "3 new, 0 updated" in bring(text, "collection").out
    assert held(archive) == {
        "Azul": (True, False, False, 2, 4, 45),
        '=Prêt, "à" porter': (False, True, False, 2, 4, 90),
        "Dominion: Prosperity": (True, False, True, 2, 4, 30),
    }
    before = log_of(archive)
    assert "0 new, 0 updated, 3 unchanged" in bring(text, "collection").out
    for format in ("collection-csv", "collection-xml", "bgstats"):
        cli("export", "--format", format, "-o", tmp_path / "out")
        cli("import", tmp_path / "out")
        cli("import", tmp_path / "out", "--archive", tmp_path / format)
        assert held(Archive(tmp_path / format)) == held(archive)
        assert log_of(archive) == before
    assert "'=Prêt" in cli("export", "--format", "collection-csv").out
    cli("unimport", "collection", "--yes")
    assert held(archive) == {}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CSV.replace("230802,1", "230802,maybe"), "row 2: own is 'maybe'"),
        (CSV.replace(",45,", ",long,"), "row 2: playingtime is 'long'"),
        (XML[:-200], "cut off"),
        ('<items><item type="boardgame" id="13"/></items>', "nobody's collection"),
        ("<message>Your request has been accepted. Please try again later.</message>", "try again"),
    ],
)
def test_a_bad_collection_is_refused_with_its_cause(bring, archive, text, said):
    assert said in bring(text, "collection", code=1).err
    assert not (archive.folder / "shelf.log").exists()


def test_a_spreadsheet_s_grouped_thousands_are_whole_numbers(bring, archive):
    bring("objectname;objectid;own;yearpublished\nAzul;230.802;1;2.017\n", "collection")
    box = shelf_in(archive.folder).boxes["azul"]
    assert (box.title.ids, box.facts.year) == ({"bgg": "230802"}, 2017)


def test_a_backup_brings_its_shelf_and_edits_go_back_to_the_app(
    cli, bring, backup, archive, tmp_path
):
    assert "4 owned titles" in bring(backup, "backup.json", "--dry-run").out
    assert not archive.folder.exists()
    bring(backup)
    assert everything(archive)[1] == {
        ("title", "Quick"): ["Coup"],
        ("play", "League"): ["Azul", "Azul"],
        ("player", "Family"): [],
    }
    assert cli("export", "--format", "bgstats").json.items() >= backup.items()
    for edit in (
        ("shelf", "remove", "Azul"),
        ("shelf", "add", "Root", "Hive", "--players", "2", "--minutes", "20"),
        ("tags", "rename", "Quick", "Filler"),
        ("tags", "add", "Family", "--player", "Cy"),
        ("tags", "add", "Spring", "--since", "2024-03-01"),
        ("tags", "remove", "League", "--until", "2024-01-31"),
        ("challenges", "remove", "Hours"),
        ("challenges", "edit", "Two by two", "--goal", "3x2"),
        ("challenges", "add", "Hard", "--goal", "allx3", "--title", "Hive", "--player", "Cy"),
        ("titles", "rename", "Citadels", "Ohne Furcht und Adel"),
    ):
        cli(*edit)
    edited = everything(archive)
    assert edited[0]["Root"] == (True, False, False, 2, 2, 20) and "Azul" not in edited[0]
    assert edited[1]["play", "League"] == ["Azul"] and ("title", "Quick") not in edited[1]
    cli("export", "-o", tmp_path / "out.json")
    cli("import", tmp_path / "out.json", "--archive", tmp_path / "other")
    assert everything(Archive(tmp_path / "other")) == edited
    bring(backup)
    cli("import", tmp_path / "out.json")
    assert everything(archive) == edited


def test_the_later_backup_wins_in_either_order_and_can_be_taken_back(cli, bring, backup, archive):
    later = deepcopy(backup)
    later["userInfo"]["exportDate"] = "2025-01-01 10:00:00"
    later["games"][0]["copies"] = []
    later["games"][1]["tags"] = []
    bring(backup)
    first = everything(archive)
    bring(later, "later.json")
    second = everything(archive)
    assert "Azul" not in second[0] and second[1]["title", "Quick"] == []
    bring(backup)
    assert everything(archive) == second
    assert "shelf" in cli("unimport", "later.json", "--yes").out
    assert everything(archive) == first
    cli("shelf", "add", "Hive")
    cli("unimport", "backup.json", "--yes")
    assert everything(archive) == ({"Hive": (True, False, False, None, None, None)}, {}, [])
    bring(later, "later.json")
    bring(backup)
    assert "Azul" not in held(archive) and "Coup" in held(archive)


def test_an_edit_stands_until_the_source_changes_that_very_fact(cli, bring, backup, archive):
    bring(backup)
    cli("shelf", "edit", "Azul", "--minutes", "30", "--players", "2-3")
    backup["games"][0]["maxPlayerCount"] = 5
    bring(backup)
    assert held(archive)["Azul"][3:] == (2, 5, 30)


def test_one_box_in_two_sources_is_one_title_and_the_newer_word_counts(bring, backup, archive):
    bring(backup)
    bring(XML.replace(">Azul<", ">AZUL (2017)<").replace('own="1"', 'own="0"', 1), "sold.xml")
    assert not any("azul" in name.lower() for name in held(archive))


def test_shared_plays_put_nothing_on_the_shelf(cli, bring, backup, archive, tmp_path):
    bring(backup)
    cli("export", "--title", "Azul", "-o", tmp_path / "two.bgsplay")
    cli("import", tmp_path / "two.bgsplay", "--archive", tmp_path / "friend")
    assert everything(Archive(tmp_path / "friend")) == ({}, {("play", "League"): ["Azul"] * 2}, [])


@pytest.mark.parametrize("format", ["csv", "text", "bgstats"])
def test_a_tag_on_a_play_goes_with_it(cli, tmp_path, format):
    cli("log", "Azul", "Ann=1", "Ben=2")
    cli("tags", "add", "Winter; 24", "last")
    cli("export", "--format", format, "-o", tmp_path / "out")
    cli("import", tmp_path / "out", "--archive", tmp_path / "other")
    assert everything(Archive(tmp_path / "other"))[1] == {("play", "Winter; 24"): ["Azul"]}


def test_an_archive_without_a_shelf_gains_it_by_importing_again(cli, bring, backup, archive):
    bring(backup)
    whole = everything(archive)
    (archive.folder / "shelf.log").unlink()
    assert "0 new, 0 updated, 4 unchanged" in bring(backup).out
    assert everything(archive) == whole


def test_a_real_backup_s_counts_are_its_own_and_survive_a_round_trip(
    cli, real_files, archive, tmp_path
):
    document = json.loads((real_files / "plays" / "bgstats_sums.json").read_bytes())
    document["plays"] = document["plays"][:20]
    (tmp_path / "in.json").write_text(json.dumps(document))
    cli("import", tmp_path / "in.json")
    boxes, tags, goals = everything(archive)
    owned = [g for g in document["games"] if any(c["statusOwned"] for c in g["copies"])]
    assert sum(each[0] for each in boxes.values()) == len(owned) == 146
    assert (len(tags), len(goals)) == (len(document["tags"]), len(document["challenges"]))
    tagged = [each for key in ("games", "players", "locations") for each in document[key]]
    assert sum(map(len, tags.values())) == sum(len(each.get("tags", ())) for each in tagged)
    cli("export", "-o", tmp_path / "out.json")
    cli("import", tmp_path / "out.json", "--archive", tmp_path / "other")
    assert everything(Archive(tmp_path / "other")) == (boxes, tags, goals)
