"""Arguments and options that several commands share."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Annotated, Any, Literal

import typer

from istanbul.archive import Archive
from istanbul.dates import typed_date, typed_minutes
from istanbul.engine.options import parse_settings
from istanbul.errors import IstanbulError
from istanbul.game.game import Game
from istanbul.text import listing
from istanbul_cli import completion
from istanbul_cli.console import tell

_FLAGS_OF_WAYS = {
    "lowest_wins": {True: "--lowest-wins", False: "--highest-wins"},
    "cooperative": {True: "--coop", False: "--competitive"},
}


def archive_of(context: typer.Context) -> Archive:
    return Archive(context.find_root().obj)


def refuse_idle(command: str, options: Mapping[str, object]) -> None:
    """An option that would have no effect is a mistake."""
    if given := [name for name, value in options.items() if value]:
        raise typer.BadParameter(f"`istanbul {command}` takes no {listing(given, 'or')}")


def open_game(context: typer.Context, game: str) -> Game:
    return archive_of(context).open(game)


def optional_date(text: str | None) -> date | None:
    return None if text is None else typed_date(text)


def date_of_play(text: str | None) -> date | None:
    day = optional_date(text)
    if day and day > date.today():
        tell(f"warning: {day} lies in the future")
    return day


def _minutes(text: str) -> int:
    try:
        return typed_minutes(text)
    except IstanbulError as error:
        raise typer.BadParameter(str(error)) from None


def options_of(
    settings: Iterable[str] | None, lowest_wins: bool | None, cooperative: bool | None
) -> dict[str, Any]:
    """The options that --set gives, with those that have flags of their own."""
    flags = {"lowest_wins": lowest_wins, "cooperative": cooperative}
    pairs = [f"{name}={'yes' if on else 'no'}" for name, on in flags.items() if on is not None]
    return parse_settings([*pairs, *(settings or ())])


def command_for_ways(game: str, ways: Mapping[str, bool]) -> str:
    flags = (_FLAGS_OF_WAYS[name][holds] for name, holds in ways.items())
    return f"istanbul edit {game} {' '.join(flags)}"


def refuse_unknown_options(words: Iterable[str | None]) -> None:
    """For commands whose arguments may start with one minus sign."""
    for word in words:
        if word and word.startswith("--") and " " not in word:
            raise typer.BadParameter(f"no such option: {word}")


GameArgument = Annotated[
    str,
    typer.Argument(
        metavar="GAME",
        help="An id, a unique prefix of one, 'last', or the path of a log.",
        autocompletion=completion.games,
    ),
]
TurnArgument = Annotated[
    str,
    typer.Argument(
        metavar="TURN", help="A turn's number; 12.1 is the first line between turns 12 and 13."
    ),
]
Force = Annotated[
    bool, typer.Option("--force", "-f", help="Keep a line that breaks a rule, and flag it.")
]
AtTurn = Annotated[
    int | None, typer.Option("--turn", "-t", metavar="N", help="After this turn; 0 is the setup.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
GameId = Annotated[str | None, typer.Option("--id", help="The game's id. Default: a random one.")]
TitleOption = Annotated[
    str | None, typer.Option("--title", help="What was played.", autocompletion=completion.titles)
]
DateOption = Annotated[
    str | None, typer.Option("--date", help="YYYY-MM-DD, today or yesterday.", metavar="DATE")
]
Location = Annotated[
    str | None,
    typer.Option(
        "--location", "--place", help="Where it was played.", autocompletion=completion.places
    ),
]
Minutes = Annotated[
    int | None,
    typer.Option(
        "--minutes",
        "--length",
        parser=_minutes,
        metavar="LENGTH",
        help="How long it took: 90 or 1:30.",
    ),
]
Expansions = Annotated[
    list[str] | None,
    typer.Option(
        "--expansion",
        metavar="NAME",
        help="An expansion; repeatable.",
        autocompletion=completion.expansions,
    ),
]
Comments = Annotated[str | None, typer.Option("--comments", help="Comments on the whole game.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="An option; `istanbul rules` lists them."),
]
Winners = Annotated[
    list[str] | None,
    typer.Option(
        "--winner",
        metavar="NAME",
        help="A winning player or team, whatever the scores; repeatable.",
        autocompletion=completion.players,
    ),
]
Teams = Annotated[
    list[str] | None,
    typer.Option(
        "--team",
        metavar="[TEAM=]NAME,NAME",
        help="A team's members; repeatable.",
        autocompletion=completion.players,
    ),
]
Roles = Annotated[
    list[str] | None,
    typer.Option(
        "--role",
        metavar="NAME=ROLE",
        help="A colour, faction or character; repeatable.",
        autocompletion=completion.roles,
    ),
]
Scores = Annotated[
    list[str] | None,
    typer.Option(
        "--score",
        metavar="NAME=SCORE",
        help="A final score; repeatable.",
        autocompletion=completion.players,
    ),
]
AllWon = Annotated[
    bool | None, typer.Option("--won/--lost", help="How a cooperative or solo game ended.")
]
LowestWins = Annotated[
    bool | None,
    typer.Option(
        "--lowest-wins/--highest-wins",
        help="Which score wins. A title remembers it.",
        show_default=False,
    ),
]
Cooperative = Annotated[
    bool | None,
    typer.Option(
        "--coop/--competitive",
        help="Whether the players win or lose together. A title remembers it.",
        show_default=False,
    ),
]
PlayerFilter = Annotated[
    str | None,
    typer.Option("--player", help="Only with this player.", autocompletion=completion.players),
]
TitleFilter = Annotated[
    str | None,
    typer.Option(
        "--title", help="Only titles that hold this text.", autocompletion=completion.titles
    ),
]
RulesetFilter = Annotated[str | None, typer.Option("--ruleset", help="Only games of this ruleset.")]
StatusFilter = Annotated[
    Literal["playing", "finished", "abandoned"] | None,
    typer.Option("--status", help="Only such games."),
]
Since = Annotated[str | None, typer.Option("--since", metavar="DATE", help="From this day on.")]
Until = Annotated[str | None, typer.Option("--until", metavar="DATE", help="Up to this day.")]
