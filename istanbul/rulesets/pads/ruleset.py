"""A pad as a ruleset, so that the rest of the program treats it like any other game."""

from collections.abc import Sequence
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, defstruct
from msgspec.structs import replace

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.rulesets import (
    Adjustments,
    Bots,
    Counter,
    Description,
    Drawing,
    Flow,
    Notation,
    Ruleset,
    Scoring,
    Settings,
    Setup,
    Sql,
    Teams,
    Turns,
)
from istanbul.rulesets.pads import checks, narration, reading, rows, scoring, spelling
from istanbul.rulesets.pads.compiling import compiled
from istanbul.rulesets.pads.formulas import Value
from istanbul.rulesets.pads.pad import Option, Pad, Rule
from istanbul.rulesets.pads.state import Entered, Picked, Sheet
from istanbul.text import one_line

pad_of = lru_cache(maxsize=256)(compiled)


@lru_cache(maxsize=256)
def ruleset_of(id: str, text: str) -> Ruleset[Sheet]:
    pad = pad_of(id, text)
    source = pad.definition
    return Ruleset(
        name=id,
        title=one_line(source.name),
        also_called=tuple(map(one_line, source.also_called)),
        bgg_id=source.bgg,
        about=one_line(source.about),
        definition=text,
        seats=pad.seats,
        events=(Entered, Picked),
        options=_options_struct(pad),
        start=partial(scoring.start, pad),
        apply=_apply,
        check=lambda sheet, event: (),
        ending=lambda sheet: "now" if sheet.phase == "over" else None,
        standing=scoring.standing,
        scoring=lambda s: Scoring(s.terms.lowest_wins, s.terms.cooperative, s.winners),
        flow=_flow(pad),
        notation=Notation(
            read=partial(reading.read, pad),
            spell_line=partial(spelling.spell_line, pad),
            prompt=partial(narration.prompt, pad),
            words=[*pad.fields],
            examples={
                narration.example(pad, f): narration.meaning(pad, f) for f in pad.fields.values()
            },
            has_labels=True,
        ),
        description=Description(
            holdings=partial(narration.holdings, pad),
            narrate_line=partial(narration.narrate_line, pad),
            next_up=partial(narration.next_up, pad),
            advice=partial(narration.remarks, pad),
        ),
        drawing=Drawing(
            sheet=lambda sheet, lines: _on_use("drawing").sheet_rows(pad, sheet, lines),
            sheet_line=partial(spelling.sheet_line, pad),
            needs_every_line=True,
        ),
        setup=Setup(
            teams=Teams(source.teams, not source.uneven_teams) if source.teams else None,
            prepare=partial(_with_defaults, pad),
        ),
        turns=Turns(end=partial(scoring.end_turn, pad), check_end=partial(checks.check_line, pad)),
        adjustments=Adjustments(
            counters=partial(_counters, pad), adjust=partial(scoring.adjusted, pad)
        ),
        sql=Sql(game_rows=lambda start, lines: _on_use("sql_rows").game_rows(pad, start, lines)),
        course=lambda sheets: _on_use("course").course(pad, sheets),
        bots=Bots(make_up=lambda sheet, random: _on_use("made_up").make_up(pad, sheet, random)),
    )


def _on_use(module: str) -> Any:
    return import_module(f"{__package__}.{module}")


def _apply(sheet: Sheet, event: Any) -> Sheet:
    # No line that can be typed is so long. A longer one would cost the square of its length.
    if len(sheet.line) >= limits.LINE_CHARACTERS:
        return sheet
    return replace(sheet, line=(*sheet.line, event))


def _flow(pad: Pad) -> Flow[Sheet]:
    def due(sheet: Sheet) -> Sequence[int]:
        mover = rows.next_mover(pad, sheet, sheet.clock.last_mover)
        return (mover,) if mover else ()

    def round(sheet: Sheet) -> int:
        return sheet.round

    return Flow("named", due, round) if pad.has_turns else Flow.table(round)


def _default(option: Option, seats: int) -> Value:
    if not isinstance(option.default, Rule):
        return option.default
    value = option.default.formula({"players": seats})
    return int(value) if isinstance(value, int | float) else 0


def _options_struct(pad: Pad) -> type[Struct]:
    fields = []
    for name, option in pad.options.items():
        default = _default(option, pad.seats[0])
        kind: Any = Annotated[int, Meta(ge=option.lowest, le=option.highest)]
        if option.choices or isinstance(default, bool):
            kind = Literal[option.choices] if option.choices else bool
        fields.append((name, Annotated[kind, Meta(description=option.help)], default))
    return defstruct("Options", fields, frozen=True)


def _with_defaults(pad: Pad, settings: Settings, seats: int, folder: Path) -> Settings:
    dealer = str(settings.get("first_dealer", ""))
    if dealer.isdecimal() and float(dealer) > seats:
        raise IstanbulError(f"first_dealer is a seat from 1 to {seats}, not {dealer}")
    return {name: _default(option, seats) for name, option in pad.options.items()} | settings


def _counters(pad: Pad, sheet: Sheet, seat: int) -> dict[str, Counter]:
    if scoring.is_too_long(pad, sheet):
        return {}
    numbers = {"score": sheet.totals[seat]} if seat else {}
    for name, running in pad.running.items():
        value = sheet.running[name][seat]
        if bool(running.next.level) == bool(seat) and type(value) is int:
            numbers[name] = value
    return {name: Counter.of_score(value) for name, value in numbers.items()}
