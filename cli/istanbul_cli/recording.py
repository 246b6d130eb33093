"""Starting a game and adding to it."""

import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Annotated, Any

import typer

from istanbul import limits
from istanbul.archive import Archive
from istanbul.engine.lines import is_blank
from istanbul.engine.model import refusals
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.errors import IstanbulError, NotationError
from istanbul.game import narration, seating
from istanbul.game.draft import branch
from istanbul.game.game import Game, RuleError
from istanbul.points import evaluate
from istanbul.text import decode, listing, one_line, plural, printable
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import say, tell


def _details(date: str | None, expansions: Sequence[str] | None) -> dict[str, Any]:
    return {
        "played_on": p.date_of_play(date),
        "expansions": tuple(map(seating.typed_title, expansions or ())),
    }


def _start(
    context: typer.Context,
    ruleset: str,
    players: Sequence[str],
    title: str | None,
    location: str | None,
    declared: seating.Declared,
    **arguments: Any,
) -> Game:
    from istanbul_cli.spelling import Spelling  # `add` has no use for it

    archive = p.archive_of(context)
    meant = Spelling(archive, title, players, location)
    draft = archive.draft(
        ruleset,
        meant.players(players),
        title=title and meant.of("title", title),
        location=one_line(meant.of("place", location or "")) or None,
        declared=meant.declared(declared),
        **arguments,
    )
    game = archive.store(draft)
    say(game.id)
    meant.warn(game.id)
    for notice in draft.notices:
        tell(notice)
    if ways := draft.other_ways:
        doubt = "holds here" if any(ways.values()) else "is wrong"
        tell(f"If that {doubt}, run `{p.command_for_ways(game.id, ways)}`.")
    return game


def _tell_of_pad(archive: Archive, title: str) -> None:
    """Said once, to somebody who starts a plain sheet and may not know of the title's pad."""
    from istanbul.rulesets.pads import files

    if (pad := files.with_id(title, archive.folder)) and len(archive.plays().of(title)) == 1:
        command = f"istanbul new {pad.id} PLAYER…"
        tell(f"This sheet only adds up. `{command}` knows how {title} is scored.")


def _whole_title(context: typer.Context, first: str, rest: Sequence[str]) -> tuple[str, list[str]]:
    """A pad's title needs no quotes, or `new codenames duet Ann Ben` would seat a Duet."""
    words, count = [first, *rest], 1
    if rest and "=" not in rest[0]:
        from istanbul.rulesets.pads import files

        count = files.words_of_title(words, p.archive_of(context).folder)
    title = " ".join(words[:count])
    if count > 1:
        tell(f"'{one_line(title)}' is taken as the title.")
    return title, words[count:]


def _names_and_scores(title: str, words: Sequence[str]) -> tuple[list[str], dict[int, str]]:
    """What `log` is given, with the slips refused that would put a score into a name."""
    seats = seating.listed_scores(words)
    pairs = [seat.rpartition("=") for seat in seats]
    scores = {number: rest for number, (name, _, rest) in enumerate(pairs, 1) if name}
    if "=" in title and scores:
        raise IstanbulError(f"the title comes first, as in: istanbul log Azul {title} …")
    apart = [*pairwise(seats), *(seat.rpartition(":")[::2] for seat in seats)]
    for name, following in apart:
        is_name = name and "=" not in name + following and evaluate(name) is None
        if is_name and evaluate(following) is not None:
            raise IstanbulError(f"join a name and its score, as in {name.rstrip(':')}={following}")
    return [name or equals + rest for name, equals, rest in pairs], scores


def new(
    context: typer.Context,
    ruleset: Annotated[
        str,
        typer.Argument(
            help="A pad such as wizard, a ruleset such as board, or scores for any title.",
            autocompletion=completion.rulesets,
        ),
    ],
    players: Annotated[
        list[str],
        typer.Argument(
            metavar="PLAYER...",
            help="Names in seat order; 'guest' is anonymous.",
            autocompletion=completion.players,
        ),
    ],
    id: p.GameId = None,
    title: p.TitleOption = None,
    date: p.DateOption = None,
    settings: p.Settings = None,
    location: p.Location = None,
    expansions: p.Expansions = None,
    teams: p.Teams = None,
    roles: p.Roles = None,
    lowest_wins: p.LowestWins = None,
    cooperative: p.Cooperative = None,
) -> None:
    """Start a game, and print its id."""
    ruleset, players = _whole_title(context, ruleset, players)
    game = _start(
        context,
        ruleset.lower(),
        seating.listed_names(players),
        id=id,
        title=title,
        options=p.options_of(settings, lowest_wins, cooperative),
        declared=seating.Declared(teams=teams or (), roles=roles or ()),
        location=location,
        **_details(date, expansions),
    )
    replay = game.replay
    if title and replay.rules.name == PLAIN_SHEET:
        _tell_of_pad(p.archive_of(context), title)
    if (next_up := replay.rules.description.next_up) and next_up(replay.state):
        if teams_at_table := replay.state.clock.teams:
            tell(f"The teams, in order: {', '.join(team.name for team in teams_at_table)}.")
        hint = replay.rules.notation.prompt(replay.state).hint
        tell(f"{narration.verdict(replay)} A line looks like: {hint}")
    for advice in game.replay.rules.description.advice(game.replay.state):
        tell(advice)


def what_if(
    context: typer.Context,
    game: p.GameArgument,
    lines: Annotated[
        list[str] | None, typer.Argument(metavar="[LINE]...", help="Turns to play from there.")
    ] = None,
    turn: p.AtTurn = None,
    id: p.GameId = None,
    best: Annotated[bool, typer.Option("--best", help="Name the best move from there.")] = False,
    keep: Annotated[bool, typer.Option("--keep", help="Put it in the library.")] = False,
) -> None:
    """Branch a game after a turn into a new one, and print its id.

    The original is left alone, and the branch stays out of the statistics. It is not listed
    unless it is kept, now or with `edit --keep`.
    """
    replay = p.open_game(context, game).replay
    draft = branch(replay, replay.turn if turn is None else turn, id, keep)
    for line in lines or ():
        if broken := refusals(draft.add(line).violations):
            raise RuleError(broken)
    from istanbul.analysis.review.what_if import best_move

    suggested = best_move(draft.replay) if best else None
    stored = p.archive_of(context).store(draft)
    say(stored.id)
    _tell_chances(context, stored)
    if suggested:
        line, is_whole = suggested
        tell(f"Best move: {line}{'' if is_whole else ' … and then chance decides'}")


def _tell_chances(context: typer.Context, what_if: Game) -> None:
    from istanbul.analysis.review.what_if import Comparison  # `add` to a real game stays quick

    if told := Comparison(p.archive_of(context), what_if.replay).told(what_if.replay):
        tell(told)


def log(
    context: typer.Context,
    title: Annotated[
        str, typer.Argument(help="What was played.", autocompletion=completion.titles)
    ],
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME[=SCORE]...",
            help="A score may be a sum. 'guest' is anonymous.",
            autocompletion=completion.players,
        ),
    ] = None,
    date: p.DateOption = None,
    winners: p.Winners = None,
    lowest_wins: p.LowestWins = None,
    cooperative: p.Cooperative = None,
    all_won: p.AllWon = None,
    teams: p.Teams = None,
    roles: p.Roles = None,
    expansions: p.Expansions = None,
    location: p.Location = None,
    minutes: p.Minutes = None,
    comments: p.Comments = None,
    id: p.GameId = None,
) -> None:
    """Note a finished game of any title in one go, and print its id.

    Example: istanbul log Azul Ann=54 Ben=20+16+16
    """
    title, seats = _whole_title(context, title, seats or ())
    names, scores = _names_and_scores(title, seats)
    if cooperative is False and all_won is not None:
        raise IstanbulError("--won and --lost are for cooperative games; name a --winner instead")
    game = _start(
        context,
        PLAIN_SHEET,
        names,
        id=id,
        title=title,
        options=p.options_of((), lowest_wins, cooperative if all_won is None else True),
        declared=seating.Declared((), winners or (), teams or (), roles or (), all_won, scores),
        status="finished",
        minutes=minutes,
        comments=printable(comments) if comments else None,
        location=location,
        **_details(date, expansions),
    )
    if unscored := names[: min(scores, default=1) - 1]:
        tell(
            f"Players without a score: {listing(unscored)}. If that is the rest of the title, "
            f"run `istanbul void {game.id}` and put the title in quotes."
        )
    for advice in narration.team_advice(game.replay):
        tell(advice)
    tell(narration.verdict(game.replay))


def add(
    context: typer.Context,
    game: p.GameArgument,
    lines: Annotated[
        list[str] | None,
        typer.Argument(metavar="[LINE]...", help="Lines of notation, each in quotes."),
    ] = None,
    force: p.Force = False,
) -> None:
    """Record lines of notation, from stdin if none is given.

    Each line is on disk when it is confirmed. The first one that is refused stops the rest.

    Example: istanbul add last "roll rrrrl; ruby red; lira"
    """
    p.refuse_unknown_options([game, *(lines or ())])
    opened = p.open_game(context, game)
    typing = not lines and sys.stdin.isatty()
    if typing:
        tell(f"{narration.verdict(opened.replay)} Type a line for each turn; Ctrl+D ends.")
    given = [part for line in lines for part in line.splitlines() or [""]] if lines else _stdin()
    unquoted = len(lines or ()) > 1 and not any(" " in line for line in lines or ())
    recorded = 0
    for number, text in enumerate(given, 1):
        if is_blank(text):
            continue
        try:
            _add_line(opened, text, force)
            recorded += 1
            if opened.replay.header.parent:
                _tell_chances(context, opened)
        except (RuleError, NotationError) as error:
            message = _refusal(error, number, text, recorded, unquoted)
            if not typing:
                raise IstanbulError(message) from None
            tell(message)
    if not recorded and not typing:
        raise IstanbulError("there was no line to record; give one in quotes, or on stdin")
    for advice in narration.advice(opened.replay, opened.replay.state):
        tell(advice)
    tell(narration.verdict(opened.replay))


def _stdin() -> Iterator[str]:
    """Lines as they arrive, so that each is recorded before the next is typed."""
    longest = 4 * limits.LINE_CHARACTERS + 8
    while data := sys.stdin.buffer.readline(longest):
        if b"\0" in data:  # UTF-16, which cannot be split before it is decoded
            data += sys.stdin.buffer.read(limits.LOG_BYTES)
        yield from [line[:longest] for line in decode(data).splitlines()] or [""]


def _add_line(game: Game, text: str, force: bool) -> None:
    played = game.add(text, force=force)
    tell(f"{played.address}. {narration.sentence(game.replay, played)}")
    for violation in played.violations:
        tell(f"   flagged: {violation.message} [{violation.rule}]")


def _refusal(error: IstanbulError, number: int, text: str, recorded: int, unquoted: bool) -> str:
    shown = one_line(text)
    message = f"line {number} ('{shown[:80]}{'…' * (len(shown) > 80)}'): {error}"
    if isinstance(error, RuleError):
        message += "\nIf it was played that way, --force keeps it and flags it."
    if unquoted:
        message += "\nEach argument is a line of its own: put quotes around one that has spaces."
    if recorded:
        message += f"\nRecorded before it: {plural(recorded, 'line')}. Nothing after it was read."
    return message
