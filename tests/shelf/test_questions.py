from istanbul.text import width


def titles(cli, *options):
    return [each["title"] for each in cli("shelf", *options, "--json").json]


def test_what_fits_comes_with_the_longest_waiting_first(cli, bring, backup, sql):
    bring(backup)
    assert titles(cli) == ["Azul", "Citadels", "Coup", "Coup: Reformation"]
    assert titles(cli, "--players", "4") == ["Citadels", "Azul", "Coup"]
    assert titles(cli, "--players", "5", "--minutes", "59") == ["Coup"]
    assert titles(cli, "--wished") == ["Root"] and titles(cli, "--tag", "quick") == ["Coup"]
    found = cli("shelf", "--with", "ann,Cy", "--with", "Di", "--json")
    assert [each["new_to"] for each in found.json] == [["Ann", "Cy", "Di"], ["Di"], ["Cy", "Di"]]
    assert "Di has no plays" in found.err
    row = "SELECT owned, min_players, max_players, minutes, plays, last_played::TEXT FROM shelf"
    assert sql(f"{row} WHERE title = 'Azul'") == [(True, 2, 4, 45, 2, "2024-02-02")]


def test_tonight_s_people_are_known_and_long_names_fit(cli, bring, backup, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    bring(backup)
    long = "Sherlock Holmes Consulting Detective: The Thames Murders & Other Cases, 2nd edition"
    cli("shelf", "add", long, "宝石の煌き" * 4)
    cli("log", "Azul", "Ann=1", "Cy=2")
    shown = cli("shelf")
    assert max(map(width, (shown.out + shown.err).splitlines())) <= 80
    assert long in " ".join(shown.out.split())
    assert next(line for line in shown.out.splitlines() if line.startswith("Coup ")).endswith("Cy")
    assert "No player count or length is known for Sherlock" in cli("shelf", "--players", "2").err


def test_renames_and_merges_are_followed(cli, bring, backup, sql):
    bring(backup)
    cli("log", "Zitadellen", "Ann=1", "Ben=2", "--date", "2024-04-01")
    cli("titles", "merge", "Citadels", "Zitadellen")
    cli("titles", "rename", "Coup", "Putsch")
    query = "SELECT title, max_players, plays, tags FROM shelf WHERE max_players IN (6, 8)"
    assert sorted(sql(query)) == [("Putsch", 6, 2, ["Quick"]), ("Zitadellen", 8, 1, [])]
    cli("shelf", "remove", "Zitadellen")
    assert "Zitadellen" not in titles(cli)
    cli("shelf", "undo")
    cli("titles", "undo")
    cli("titles", "undo")
    assert sorted(sql(query)) == [("Citadels", 8, 0, []), ("Coup", 6, 2, ["Quick"])]
    assert "no edit" in cli("shelf", "undo", code=1).err


def test_challenges_count_what_they_ask_for(cli, bring, backup):
    bring(backup)
    cli("log", "Azul", "Ann=1", "Cy=2", "--date", "2023-12-31")
    for name, *options in (
        ("5x1", "--new"),
        ("10 plays", "--player", "Cy"),
        ("allx2", "--owned"),
        ("listed", "--goal", "allx1", "--title", "Coup", "--title", "Root"),
    ):
        cli("challenges", "add", name, "--period", "2024", *options)
    cli("challenges", "add", "daily", "--period", "2024-03")
    assert {
        each["name"]: (each["done"], each["needed"]) for each in cli("challenges", "--json").json
    } == {
        "Two by two": (3, 4),
        "Hours": (None, None),
        "5x1": (1, 5),
        "10 plays": (1, 10),
        "allx2": (4, 6),
        "listed": (1, 2),
        "daily": (2, 31),
    }


def test_a_tag_on_plays_is_a_league_or_a_campaign(cli, bring, backup, sql):
    bring(backup)
    cli("log", "Azul", "Ben=7", "Cy=7", "--date", "2024-02-09")
    cli("tags", "add", "league", "last")
    league = cli("tags", "show", "League", "--json").json
    table = [(1, "Ben", 3, 2, 2.5, 107), (2, "Ann", 2, 1, 2, 70), (3, "Cy", 2, 1, 0.5, 37)]
    assert [tuple(each.values()) for each in league["standings"]] == table
    columns = "rank, player, plays, wins, points, score"
    assert sql(f"SELECT {columns} FROM tag_standings ORDER BY rank") == table
    assert [each["leaders"] for each in league["games"]] == [["Ann"], ["Ann", "Ben"], ["Ben"]]
    for outcome in ("--won", "--lost", "--lost"):
        cli("log", "Pandemic", "Ann", "Ben", "--coop", outcome, "--date", "2024-05-01")
    cli("tags", "add", "Legacy", "--title", "Pandemic", "--since", "2024-01-01")
    assert "Legacy: 3 plays, 1 won and 2 lost" in cli("tags", "show", "legacy").out


def test_a_slip_is_refused_or_named(cli, bring, backup, archive):
    assert "empty" in cli("shelf").err
    bring(backup)
    before = (archive.folder / "shelf.log").read_bytes()
    for said, code, *command in (
        ("did you mean 'Azul'", 1, "shelf", "remove", "Azull"),
        ("span such as 2-4", 1, "shelf", "edit", "Azul", "--players", "4-2"),
        ("one number", 1, "shelf", "--players", "0"),
        ("takes no --wished", 2, "shelf", "add", "Azul", "--wished"),
        ("no tag 'Leage'", 1, "tags", "remove", "Leage", "last"),
        ("as a goal", 1, "challenges", "add", "More"),
        ("only 1 title", 1, "challenges", "add", "2x2", "--title", "Azul"),
        ("so already", 0, "shelf", "add", "azul"),
    ):
        assert said in cli(*command, code=code).err
    assert (archive.folder / "shelf.log").read_bytes() == before
    assert "did you mean 'Citadels'" in cli("shelf", "add", "Citadel").err
