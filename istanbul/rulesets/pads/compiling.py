"""From a pad's definition to a pad that can run. Every mistake is found here, before a game."""

from collections.abc import Iterator

from msgspec.structs import replace

from istanbul import limits
from istanbul.engine.core_events import is_common_word
from istanbul.points import tidy
from istanbul.rulesets.pads import definition as d
from istanbul.rulesets.pads import scope
from istanbul.rulesets.pads.formulas import Formula, Message, Value
from istanbul.rulesets.pads.functions import Lookup
from istanbul.rulesets.pads.mistakes import PadError
from istanbul.rulesets.pads.namespace import Namespace
from istanbul.rulesets.pads.pad import (
    Field,
    Kind,
    Level,
    Option,
    Pad,
    Rule,
    Running,
    Section,
    Statement,
    as_name,
)
from istanbul.rulesets.pads.parsing import BELONGS_AT_THE_TOP, example_of, parse
from istanbul.text import fold, one_line

_SECTIONS: tuple[Section, ...] = ("fields", "boxes", "categories")
_FOR_NUMBERS = ("min", "max", "step", "values", "never", "decimals", "dice")
# TOML takes a line below a section for part of it, and these would pass for formulas there.
_TOP_KEYS = {"ends", "round_ends", "sudden_win", "lowest_wins"}
_BLANKS: dict[Kind, Value] = {"number": 0, "choice": "", "yes-no": False, "pick": False}
_PLAIN_FIELD = d.FieldDefinition()
_ROUNDS = Option(0, "The game ends after so many rounds; 0 leaves it to the rules", (), 0, 10_000)


def compiled(id: str, text: str) -> Pad:
    source = parse(text)
    fewest, most = _span("players", source.players)
    names = Namespace(most)
    declared = [*_field_definitions(source)]
    _require_shape(source, fewest, most)
    options = _declare(source, declared, names)
    fields = {as_name(label): _field(source, names, s, label, each) for s, label, each in declared}

    def rules(section: str) -> dict[str, Rule]:
        formulas: dict[str, Value] = getattr(source, section)
        return {
            "" if label == "points" else _label(label): names.rule(f"{section}.{label}", formula)
            for label, formula in formulas.items()
        }

    def ending(key: str) -> Rule | None:
        rule = names.optional_rule(key, getattr(source, key))
        if rule and not rule.formula.names:
            raise PadError(key, f"this would never change; write a condition{example_of(key)}")
        return rule

    def in_section(*sections: Section) -> tuple[Field, ...]:
        return tuple(field for field in fields.values() if field.section in sections)

    return Pad(
        id=id,
        text=text,
        definition=source,
        seats=range(max(fewest, source.teams or 1), most + 1),
        fields=fields,
        in_play=in_section("fields", "boxes"),
        boxes=in_section("boxes"),
        at_end=in_section("categories"),
        options=options,
        cooperative=names.fixed_rule("cooperative", source.cooperative),
        lowest_wins=names.fixed_rule("lowest_wins", source.lowest_wins),
        has_turns=bool(source.turns or source.boxes),
        mover=names.rule("turns", source.turns) if isinstance(source.turns, str) else None,
        has_dealer=bool(source.dealer),
        rounds=None if source.rounds is None else names.fixed_rule("rounds", source.rounds),
        round_ends=ending("round_ends"),
        ends=ending("ends"),
        wins=names.optional_rule("wins", source.wins),
        sudden_win=ending("sudden_win"),
        ties=tuple(names.rule("ties", tie) for tie in source.ties),
        score=rules("score"),
        running={as_name(name): _running(names, name, v) for name, v in source.running.items()},
        bonuses=rules("bonuses"),
        checks=tuple(
            _statement(names, f"checks[{n}]", "holds", each.holds, each.message, each.id or str(n))
            for n, each in enumerate(source.checks, 1)
        ),
        remarks=tuple(
            _statement(names, f"remarks[{n}]", "when", each.when or True, each.message)
            for n, each in enumerate(source.remarks, 1)
        ),
        readers=names.readers,
        steps=names.steps + len(fields),
    )


def _label(name: str) -> str:
    return one_line(name.replace("_", " "))


def _span(key: str, span: int | tuple[int, ...]) -> tuple[int, int]:
    fewest, most = (span, span) if isinstance(span, int) else span
    if fewest > most:
        raise PadError(key, f"put the smaller number first: [{most}, {fewest}]")
    return fewest, most


def _require_shape(source: d.Definition, fewest: int, most: int) -> None:
    for section in ("fields", "categories", "values", "score", "bonuses", "options"):
        entries = getattr(source, section)
        for key in _TOP_KEYS.intersection(entries) if isinstance(entries, dict) else ():
            if isinstance(entries[key], str):
                raise PadError(f"{section}.{key}", BELONGS_AT_THE_TOP)
    if not (source.fields or source.boxes or source.categories):
        raise PadError("", 'there is nothing to write down; add categories = ["first", "second"]')
    for key in ("score", "running", "turns", "dealer", "round_ends", "ends", "rounds"):
        if getattr(source, key) and not (source.fields or source.boxes):
            cure = "give a category its own points, or use [bonuses]"
            cure = cure if key == "score" else "move what is written each round to [fields]"
            raise PadError(key, f"this is about rounds, but the pad has only categories; {cure}")
    if source.teams and not source.uneven_teams and most // source.teams * source.teams < fewest:
        raise PadError("teams", "these players make no equal teams; add uneven_teams = true")
    if source.teams and (source.teams > most or source.teams < 2 or source.cooperative):
        raise PadError(
            "teams", "there are at least 2, no more than players, and none if cooperative"
        )


def _field_definitions(source: d.Definition) -> Iterator[tuple[Section, str, d.FieldDefinition]]:
    """Every field in its long form. One that is only listed takes any number."""
    for section in _SECTIONS:
        entries: d.Fields = getattr(source, section)
        if not isinstance(entries, dict):
            yield from ((section, label, d.FieldDefinition(decimals=True)) for label in entries)
            continue
        for label, each in entries.items():
            if not isinstance(each, d.FieldDefinition):
                each = d.FieldDefinition(points=each)
            yield section, label, each


def _kind(key: str, field: d.FieldDefinition) -> Kind:
    said: dict[Kind, object] = {
        "yes-no": field.yes_no,
        "choice": field.choices,
        "pick": field.picks,
    }
    kinds = [kind for kind, value in said.items() if value]
    if len(kinds) > 1:
        raise PadError(key, "give only one of yes_no, choices and picks")
    for name in _FOR_NUMBERS if kinds else ():
        if getattr(field, name) != getattr(_PLAIN_FIELD, name):
            raise PadError(f"{key}.{name}", "this is only for a number; take it out")
    return kinds[0] if kinds else "number"


def _level(field: d.FieldDefinition) -> Level:
    return Level.PLAYER if field.picks and field.of == "table" else Level[field.of.upper()]


def _words(key: str, choices: tuple[str, ...]) -> tuple[str, ...]:
    words = tuple(one_line(fold(choice)) for choice in choices)
    if len({*map(as_name, words)} - {""}) < len(words) or any(set(w) & set(";:=#") for w in words):
        raise PadError(f"{key}.choices", "each is a different word, with no ; : = or # in it")
    return words


def _blank(key: str, field: d.FieldDefinition) -> Value:
    kind, default = _kind(key, field), field.default
    if default is None:
        return _BLANKS[kind]
    if kind == "number" and isinstance(default, float):
        return tidy(default)
    if kind == "choice" and default in field.choices:
        return one_line(fold(str(default)))
    if kind == "yes-no" and isinstance(default, bool):
        return default
    raise PadError(f"{key}.default", "it must be a value that the field can have")


def _declare(
    source: d.Definition, fields: list[tuple[Section, str, d.FieldDefinition]], names: Namespace
) -> dict[str, Option]:
    for section, label, field in fields:
        key, level, is_box = f"{section}.{label}", _level(field), section == "boxes"
        if is_common_word(name := as_name(label)):
            raise PadError(key, f"a line that starts with '{name}' means something else; rename it")
        reader = scope.field_reader(name, level, _blank(key, field), is_box)
        names.declare(label, key, level, reader, reads={name: False})
        names.declare_given(name, Level.TABLE if field.picks else level, is_box)
        names.words.update(_words(key, field.choices))
    for label, entries in source.tables.items():
        table = Lookup(label, _folded(entries))
        reader = scope.constant_reader(table)
        names.declare(label, f"tables.{label}", Level.TABLE, reader, is_fixed=True)
        names.words.update(w for w in (*table.entries, *table.entries.values()) if type(w) is str)
    options = dict(_options(source, names))
    values = [names.declare_value(name, f"values.{name}", v) for name, v in source.values.items()]
    if isinstance(source.dealer, str):
        values.append(names.declare_value("dealer", "dealer", source.dealer))
    elif source.dealer:
        names.declare("dealer", "dealer", Level.PLAYER, scope.deals_in_rotation)
    _declare_running(source, names)
    for name in values:
        names.resolve(name)
    return options


def _folded(entries: d.Table) -> list[Value] | dict[str, Value]:
    def folded(value: float | str) -> Value:
        return one_line(fold(value)) if isinstance(value, str) else tidy(value)

    if isinstance(entries, dict):
        return {one_line(fold(key)): folded(value) for key, value in entries.items()}
    return [*map(folded, entries)]


def _options(source: d.Definition, names: Namespace) -> Iterator[tuple[str, Option]]:
    for label, each in source.options.items():
        key, name = f"options.{label}", as_name(label)
        if name in ("rounds", "first_dealer") or not name.isidentifier():
            raise PadError(key, "choose another name: every pad has this one, or it has no letter")
        if isinstance(each, tuple):
            each = d.OptionDefinition(choices=each)
        elif not isinstance(each, d.OptionDefinition):
            each = d.OptionDefinition(default=each)
        if isinstance(each.default, int):
            each = replace(each, min=min(each.min, each.default), max=max(each.max, each.default))
        names.declare(label, key, Level.TABLE, scope.option_reader(name), is_fixed=True)
        names.words.update(choices := _words(key, each.choices))
        default: Value | Rule
        if choices and each.default in (None, *each.choices):
            default = choices[each.choices.index(str(each.default)) if each.default else 0]
        elif choices or each.default is None:
            raise PadError(key, "give it a default, which is one of its choices if it has any")
        elif isinstance(each.default, str):
            default = names.fixed_rule(f"{key}.default", each.default, only="players")
        else:
            default = each.default
        yield (
            name,
            Option(default, one_line(each.help) or _label(label), choices, each.min, each.max),
        )
    if source.fields and not source.boxes:
        yield "rounds", _ROUNDS
    if source.dealer is True:
        yield "first_dealer", Option(1, "The seat that deals first", (), 1, limits.PAD_SEATS)


def _declare_running(source: d.Definition, names: Namespace) -> None:
    formulas = {}
    for label, each in source.running.items():
        reader = scope.running_reader(as_name(label))
        name = names.declare(label, f"running.{label}", Level.TABLE, reader)
        formulas[name] = Formula(f"running.{label}.next", each.next, 1)
    while sum(names.raise_level(name, names.level_of(each)) for name, each in formulas.items()):
        pass


def _running(names: Namespace, name: str, running: d.RunningDefinition) -> Running:
    start = names.fixed_rule(f"running.{name}.start", running.start)
    return Running(one_line(running.label), start, names.rule(f"running.{name}.next", running.next))


def _field(
    source: d.Definition, names: Namespace, section: Section, label: str, field: d.FieldDefinition
) -> Field:
    key = f"{section}.{label}"
    kind, level = _kind(key, field), _level(field)
    if section == "boxes" and (kind != "number" or level is not Level.PLAYER):
        raise PadError(key, "a box is one player's number; put anything else under [fields]")
    if kind == "choice" and isinstance(field.points, float) and field.points:
        raise PadError(
            f"{key}.points", "a word cannot be multiplied; look its points up in a table"
        )
    when = names.optional_rule(f"{key}.when", field.when)
    if when and when.level > (Level.TABLE if field.picks else level):
        raise PadError(f"{key}.when", "it differs from player to player, but the field does not")
    is_added_up = (
        kind == "number"
        and not (section == "fields" and (source.score or source.boxes))
        and bool(level or source.cooperative)
    )
    points = int(is_added_up) if field.points is None else field.points
    picks = field.picks or 1
    return Field(
        name=as_name(label),
        label=one_line(field.label) or _label(label),
        help=one_line(field.help),
        section=section,
        kind=kind,
        level=level,
        required=not field.optional and field.default is None and section != "boxes",
        blank=_blank(key, field),
        choices=_words(key, field.choices),
        picks=(0, limits.PAD_SEATS) if picks == "any" else _span(f"{key}.picks", picks),
        lowest=names.optional_rule(f"{key}.min", field.min),
        highest=names.optional_rule(f"{key}.max", field.max),
        step=field.step,
        values=field.values,
        never=field.never,
        decimals=field.decimals,
        when=when,
        offer=names.optional_rule(f"{key}.offer", field.offer),
        points=names.rule(f"{key}.points", points) if isinstance(points, str) else tidy(points),
        made=names.optional_rule(f"{key}.made", field.made),
        dice=field.dice,
    )


def _statement(
    names: Namespace, key: str, verb: str, condition: Value, text: str, id: str = ""
) -> Statement:
    rule, quoted = names.rule(f"{key}.{verb}", condition), []

    def quote(formula: str) -> Rule:
        quoted.append(names.rule(f"{key}.message", formula))
        return quoted[-1]

    names.charge(key, len(rule.reads))
    message = Message(text, lambda formula: quote(formula).formula)
    level = max(each.level for each in (rule, *quoted))
    return Statement(id, Rule(rule.formula, level, rule.reads), message)
