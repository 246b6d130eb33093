"""Notes, declared results, details, and hiding a game."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import typer

from istanbul.archive import Archive
from istanbul.game import corrections, edits, log_narration, narration, seating
from istanbul.game.game import Change
from istanbul.game.replay import Replay
from istanbul.points import tidy
from istanbul.text import one_line, printable
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import tell
from istanbul_cli.spelling import Spelling


def note(
    context: typer.Context,
    game: p.GameArgument,
    words: Annotated[
        list[str],
        typer.Argument(metavar="[TURN] TEXT", help="The note in quotes, after its turn if any."),
    ],
    turn: Annotated[
        str | None,
        typer.Option("--turn", "-t", help="The turn; 0 is the whole game. Default: the last."),
    ] = None,
) -> None:
    """Write a note on a turn, or on the game."""
    p.refuse_unknown_options([game, *words])
    if turn is None and len(words) > 1 and words[0].replace(".", "", 1).isdecimal():
        turn, *words = words
    after = p.open_game(context, game).correct(corrections.note(" ".join(words), turn)).after
    target = after.history.notes[-1].target
    line = next((line for line in after.lines if line.entry.id == target), None)
    tell(f"Noted on turn {line.address}." if line else "Noted on the game.")


def finish(
    context: typer.Context,
    game: p.GameArgument,
    final_scores: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME=SCORE]...", help="Final scores, if not those recorded."),
    ] = None,
    winners: p.Winners = None,
    all_won: p.AllWon = None,
    abandoned: Annotated[
        bool, typer.Option("--abandoned", "--abandon", help="It stopped without a result.")
    ] = False,
) -> None:
    """Declare a game over. Unless you name the winners, the position decides."""
    declared = seating.Declared(
        seating.listed_scores(final_scores or ()), winners or (), all_won=all_won
    )
    change = p.open_game(context, game).correct(edits.finish(declared, abandoned))
    for line in (*narration.team_advice(change.after), narration.verdict(change.after)):
        tell(line)


def edit(
    context: typer.Context,
    game: p.GameArgument,
    title: p.TitleOption = None,
    date: p.DateOption = None,
    location: p.Location = None,
    minutes: p.Minutes = None,
    comments: p.Comments = None,
    variant: Annotated[str | None, typer.Option(help="The map, scenario or variant.")] = None,
    quantity: Annotated[int | None, typer.Option(min=0, help="How many plays this is.")] = None,
    counted: Annotated[
        bool | None, typer.Option("--counted/--ignored", help="In or out of the statistics.")
    ] = None,
    status: Annotated[
        Literal["playing", "finished", "abandoned"] | None,
        typer.Option(help="'playing' reopens a game that was declared over."),
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="NAME,NAME",
            help="Who sat in seats 1, 2, 3...",
            autocompletion=completion.players,
        ),
    ] = None,
    scores: p.Scores = None,
    winners: p.Winners = None,
    all_won: p.AllWon = None,
    teams: p.Teams = None,
    roles: p.Roles = None,
    expansions: p.Expansions = None,
    lowest_wins: p.LowestWins = None,
    cooperative: p.Cooperative = None,
    settings: p.Settings = None,
    keep: Annotated[bool, typer.Option("--keep", help="Put a what-if in the library.")] = False,
) -> None:
    """Change a game's details. Only what you name changes; an empty text clears a field."""
    if players is not None and not seating.split_names(players):
        raise typer.BadParameter("--players takes names, such as Ann,Ben")
    opened = p.open_game(context, game)
    if keep and opened.replay.header.parent is None:
        raise typer.BadParameter(f"--keep is for what-ifs, and {opened.id} is none")
    names = seating.split_names(players or "")
    meant = Spelling(p.archive_of(context), title, names, location)
    declared = seating.Declared(scores or (), winners or (), teams or (), roles or (), all_won)
    title = title and meant.of("title", title)
    given: dict[str, Any] = {
        "title": None if title is None else seating.typed_title(title),
        "played_on": date and p.date_of_play(date),
        "location": location and one_line(meant.of("place", location)),
        "variant": variant and one_line(variant),
        "comments": comments and printable(comments),
        "minutes": minutes,
        "quantity": quantity,
        "counted": counted,
        "trial": False if keep or (counted and opened.replay.details.trial) else None,
        "status": status,
        "expansions": expansions and [seating.typed_title(name) for name in expansions if name],
    }
    plan = edits.edit(
        {
            name: None if value == "" else value
            for name, value in given.items()
            if value is not None
        },
        players=meant.players(names),
        settings=p.options_of(settings, lowest_wins, cooperative),
        declared=meant.declared(declared),
    )
    change = opened.correct(plan)
    meant.warn(opened.id)
    for line in log_narration.consequences(change):
        tell(line)
    for line in _not_as_it_seems(change, any(winners or ()) or all_won is not None):
        tell(line)
    if title is not None:
        _point_out_how_won(p.archive_of(context), change.after)


def _not_as_it_seems(change: Change, has_winners: bool) -> Iterator[str]:
    after = change.after
    if has_winners and after.status == "playing":
        yield f"The winners count once the game is over; `istanbul finish {after.id}` ends it."
    declared = {seat.name for seat in change.before.details.seats if seat.score is not None}
    for seat, standing in zip(after.details.seats, after.standings, strict=True):
        if seat.name in declared and seat.score is None and standing.score is not None:
            yield (
                f"{seat.name} is back at the {tidy(standing.score)} of the recorded turns; "
                "`istanbul fix` changes those."
            )


def _point_out_how_won(archive: Archive, replay: Replay) -> None:
    """A game keeps its own scoring under a new title, as `edit` changes only what is named."""
    title, options = replay.details.title.name, replay.details.options
    ways = archive.plays().how_won(title)
    if missing := {name: True for name in ways if options.get(name) is False}:
        command = p.command_for_ways(replay.id, missing)
        tell(f"{title} was won in another way last time; `{command}` applies that here.")


def void(context: typer.Context, game: p.GameArgument) -> None:
    """Hide a game from lists and queries. Its log stays."""
    opened = p.open_game(context, game)
    opened.correct(corrections.void)
    tell(f"Voided. `istanbul restore {opened.id}` brings it back.")


def restore(context: typer.Context, game: p.GameArgument) -> None:
    """Bring a voided game back. `istanbul list --voided` shows them."""
    p.open_game(context, game).correct(corrections.restore)
    tell("Restored.")
