from datetime import date

import pytest
from msgspec.structs import replace

from istanbul import play_form
from istanbul.errors import IstanbulError
from istanbul.play_form import Person, Play
from istanbul.query import cache, completion

TEAMS = Play(
    title="Codenames",
    players=(
        Person("Mary Ann", team="Red", role="spymaster", started=True, won=True),
        Person("Łukasz", team="Red", won=True),
        Person("Cy, Jr.", team="Blue"),
        Person("Guest", team="Blue"),
        Person("Guest 2", team="Blue"),
    ),
    played_on=date(2024, 3, 1),
    location="Café Zoë",
    minutes=25,
    lowest_wins=False,
    cooperative=False,
    expansions=("Pictures",),
    comments="close",
)


def log(archive, play):
    return archive.store(play_form.finished(archive, play))


def test_a_play_comes_back_as_it_was_logged(archive):
    replay = log(archive, TEAMS).replay
    assert play_form.play_of(replay) == TEAMS
    assert replay.winners == ["Mary Ann", "Łukasz"]
    assert [seat.player for seat in replay.details.seats[3:]] == [None, None]


def test_a_lost_cooperative_game_can_be_made_a_won_one_and_then_a_contest(archive):
    people = Person("Ann", "3"), Person("Ben", "5")
    game = log(archive, Play(title="Pandemic", players=people, all_won=False))
    assert [seat.won for seat in game.replay.standings] == [False, False]
    game.correct(play_form.revised(replace(play_form.play_of(game.replay), all_won=True)))
    assert game.replay.winners == ["Ann", "Ben"]
    contest = replace(play_form.play_of(game.replay), cooperative=False, lowest_wins=True)
    game.correct(play_form.revised(contest))
    assert game.replay.winners == ["Ann"]


def test_an_edit_writes_only_what_differs(archive):
    game = log(archive, TEAMS)
    with pytest.raises(IstanbulError, match="nothing was changed"):
        game.correct(play_form.revised(TEAMS))
    record = game.correct(play_form.revised(replace(TEAMS, location=""))).record
    assert (record.fields, record.seats) == ({"location": None}, ())


@pytest.mark.parametrize("recorded", [False, True])
def test_scores_stay_with_their_people_when_the_seats_change(archive, recorded):
    if recorded:
        game = archive.new("scores", ["Ann", "Ben"], title="Azul")
        game.add("1 2")
    else:
        game = log(archive, Play(title="Azul", players=(Person("Ann", "1"), Person("Ben", "2"))))
    play = play_form.play_of(game.replay)
    game.correct(play_form.revised(replace(play, players=(Person("Cy", "9"), *play.players[::-1]))))
    assert game.replay.names == ["Cy", "Ben", "Ann"]
    assert [seat.score for seat in game.replay.standings] == [9, 2, 1]


def test_a_new_play_has_tonights_people_and_its_own_titles_ways(archive):
    old = Play(title="Skyjo", players=(Person("Di", "1"),), lowest_wins=True, expansions=("X",))
    log(archive, replace(old, played_on=date(2020, 1, 1)))
    log(archive, TEAMS)
    assert play_form.defaults(archive, "skyjo").players == (Person("Di"),)
    assert play_form.defaults(archive, "Hive").location == "Café Zoë"
    log(archive, replace(TEAMS, played_on=date.today()))
    skyjo = play_form.defaults(archive, "skyjo")
    assert (skyjo.lowest_wins, skyjo.expansions, skyjo.location) == (True, ("X",), "Café Zoë")
    assert skyjo.players[:2] == (Person("Mary Ann"), Person("Łukasz"))
    assert play_form.defaults(archive, "Codenames").players[0] == Person("Mary Ann", team="Red")


def test_completion_has_recent_names_first_and_knows_each_titles_pad(archive):
    log(archive, Play(title="Wizard", players=(Person("Luke"),), played_on=date(2020, 1, 1)))
    log(archive, TEAMS)

    def offered(kind, typed):
        known = cache.run(archive, lambda tables: completion.known(tables, archive.folder, kind))
        return [(each.name, each.ruleset) for each in completion.matching(known, typed)]

    assert offered("title", "")[:2] == [("Codenames", "codenames"), ("Wizard", "wizard")]
    assert offered("title", "yahtz")[0] == ("Yahtzee", "yahtzee")
    assert offered("person", "luk") == [("Łukasz", ""), ("Luke", "")]
    assert offered("place", "zoe cafe") == [("Café Zoë", "")]
    assert (offered("role", "spy"), offered("expansion", "p")) == (
        [("spymaster", "")],
        [("Pictures", "")],
    )


def test_the_form_for_a_first_play_has_the_ways_of_the_pad(archive):
    assert play_form.defaults(archive, "Hearts").lowest_wins
    log(archive, Play(title="Hearts", players=(Person("Ann"),), lowest_wins=False))
    assert not play_form.defaults(archive, "Hearts").lowest_wins
