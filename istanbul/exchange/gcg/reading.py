"""From a GCG file to a game. The file's scores and totals count, whatever ours would be."""

import re
from functools import partial
from hashlib import blake2b

from msgspec.structs import replace

from istanbul import limits
from istanbul.engine import lines
from istanbul.engine.core_events import Adjusted, Resumed
from istanbul.engine.model import Event
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError
from istanbul.exchange.gcg import equipment
from istanbul.exchange.gcg.document import Document, Pragma, lines_of, parse
from istanbul.exchange.gcg.kinship import kinship
from istanbul.exchange.gcg.passport import passport_in
from istanbul.exchange.plays import Hints, Oddities, Reading, game_id
from istanbul.game import seating
from istanbul.game.draft import Draft
from istanbul.game.replay import Played, Replay
from istanbul.log.details import Details, Source
from istanbul.rulesets.scrabble import RULES
from istanbul.rulesets.scrabble import events as e
from istanbul.text import name_key, plural

KIND = "gcg"
_FLAGS_TOLD = 5


def recognises(text: str) -> bool:
    start = text[: limits.MEGABYTE].replace("\r", "\n")
    has_player = re.search(r"(?im)^[ \t\ufeff]{0,80}#player1[ \t]", start)
    has_event = start.lstrip().startswith(("#", ">")) and re.search(
        r"(?m)^>[^\s:]{1,200}:.{1,200}\s[+-][0-9]+\s+-?[0-9]", start
    )
    return bool(has_player or has_event)


def read(text: str, hints: Hints) -> Reading:
    document = parse(text)
    details, warnings = _details(document)
    passport = passport_in(document)
    details = passport.laid_over(details) if passport else details
    draft = Draft(RULES.name, details, simulated=bool(passport and passport.simulated))
    oddities = Oddities()
    records = _play(draft, document, oddities)
    for number in document.strays:
        oddities.add(f"line {number}", "text that is not GCG is passed over, and kept for export")
    content = " ".join(" ".join(lines_of(text)).split())
    ids = {KIND: blake2b(content.encode(errors="replace"), digest_size=10).hexdigest()}
    ids |= passport.ids if passport else {}
    source = Source(KIND, ids, "", raw={"text": text, "records": records})
    id = passport.game if passport else _id_from_opening(draft.replay, document)
    draft.records[0] = replace(draft.replay.header, game=id, source=source)
    return Reading(
        KIND,
        drafts=[draft],
        understood=[f"a game of Scrabble, of {plural(draft.replay.turn, 'turn')}"],
        warnings=[*([] if passport else warnings), *oddities.messages(), *_remarks(draft.replay)],
        kinship=partial(kinship, is_named=passport is not None),
    )


def _details(document: Document) -> tuple[Details, list[str]]:
    names = [player.name for player in document.players]
    if len(names) not in RULES.seats:
        raise IstanbulError(f"it has {plural(len(names), 'player')}, and Scrabble takes 2 to 4")
    if len(set(map(name_key, names))) < len(names):
        names = [f"{player.name} ({player.nick})" for player in document.players]
    options, warnings = equipment.options_of(document)
    title, seats = seating.typed_title(RULES.title), seating.typed_seats(RULES, names)
    return Details(title, seats, options, comments=document.comments), warnings


def _play(draft: Draft, document: Document, oddities: Oddities) -> list[int | None]:
    """For each line that is added, the index of its record. Ours have none."""

    def add(event: Event, index: int | None) -> Played:
        indexes.append(index)
        is_aside = lines.is_aside(RULES, draft.replay.state, event)
        return draft.add_move(Move(event.seat, (event,), is_aside))

    def note(pragmas: list[Pragma], line: Played | None) -> None:
        for pragma in pragmas:
            if pragma.is_note:
                draft.note(pragma.text, line)

    indexes: list[int | None] = []
    note(document.head, None)
    for index, record in enumerate(document.records):
        seat, state = record.event.seat, draft.replay.state
        is_first = not state.clock.turn and isinstance(record.event, e.Turn)
        if is_first and seat != state.clock.next_seat:
            add(Resumed(seat, 1), None)
        line = add(record.event, index)
        note(record.pragmas, line)
        if record.total is not None and (off := record.total - line.after.scores[seat - 1]):
            add(Adjusted(seat, "score", off, relative=True), None)
            what = "a total is not the sum of its scores, so an adjustment makes it the file's"
            oddities.add(f"line {record.number}", what)
    return indexes


def _id_from_opening(replay: Replay, document: Document) -> str:
    """A file that was saved again, later in the game or with more notes, starts the same."""
    opening = [repr(record.event) for record in document.records[:2]]
    return game_id(KIND, repr(([name_key(name) for name in replay.names], opening)))


def _remarks(replay: Replay) -> list[str]:
    flags = replay.flags
    remarks = [f"turn {flag.turn} is flagged: {flag.message}" for flag in flags[:_FLAGS_TOLD]]
    if len(flags) > _FLAGS_TOLD:
        remarks.append(f"it has {plural(len(flags) - _FLAGS_TOLD, 'more flag')}")
    if replay.status == "playing":
        remarks.append("it stops before the last racks; `istanbul finish` ends it as it stands")
    return remarks
