"""The names that a pad defines, and the formulas that read them."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from istanbul import limits
from istanbul.rulesets.pads import scope
from istanbul.rulesets.pads.formulas import CONSTANTS, GIVEN, Formula, Value
from istanbul.rulesets.pads.mistakes import PadError
from istanbul.rulesets.pads.pad import Level, Rule, as_name
from istanbul.text import listing, suggestion

_STEPS_TO_START = 10
_LEVEL_OF_GROUP = {
    "everyone": Level.TABLE,
    "team": Level.TEAM,
    "rivals": Level.TEAM,
    "others": Level.PLAYER,
}


class _Name(Struct):
    """`is_fixed` if it is known before the first line. A `formula` is not yet resolved."""

    key: str
    level: Level
    is_fixed: bool = False
    reads: Mapping[str, bool] = {}
    formula: Formula | None = None
    depth: int = 0


class Namespace:
    """First every name is declared, and then formulas are turned into rules."""

    def __init__(self, seats: int) -> None:
        self.readers: dict[str, scope.Reader] = {}
        self.words: set[str] = {""}
        self.steps = 0
        self._seats = seats
        self._names: dict[str, _Name] = {}
        self._resolving: list[str] = []
        for name, (level, reader) in scope.BUILT_IN.items():
            self.declare(name, "", level, reader, is_fixed=name == "players")

    def declare(self, label: str, key: str, level: Level, reader: Any, **facts: Any) -> str:
        name = as_name(label)
        if not name:
            raise PadError(key, "a name needs a letter or a digit")
        if name in self._names or (name in CONSTANTS and key):
            other = self._names[name].key if name in self._names else ""
            meaning = f"is already the name of {other}" if other else "has a meaning in formulas"
            raise PadError(key, f"'{name}' {meaning}; choose another name")
        if sum("." not in each for each in self._names) >= limits.PAD_NAMES:
            raise PadError(key, f"a pad can define at most {limits.PAD_NAMES} names")
        self._names[name] = _Name(key, level, **facts)
        self.readers[name] = reader
        return name

    def declare_given(self, name: str, level: Level, is_box: bool) -> None:
        given = f"{GIVEN}.{name}"
        self._names[given] = _Name("", level, reads={name: False})
        self.readers[given] = scope.given_reader(name, level, is_box)

    def declare_value(self, label: str, key: str, source: Value) -> str:
        return self.declare(label, key, Level.TABLE, None, formula=self._formula(key, source))

    def resolve(self, name: str) -> None:
        self._lookup(name, "")

    def level_of(self, formula: Formula) -> Level:
        """The level so far. Running values may read each other, and rise until they agree."""
        return self._level_of(formula, set())

    def _level_of(self, formula: Formula, seen: set[str]) -> Level:
        levels = [Level.TABLE]
        for name in set(formula.names) - seen:
            seen.add(name)
            known = self._names.get(name)
            if known is None:
                levels.append(_LEVEL_OF_GROUP.get(name.partition(".")[0], Level.TABLE))
            else:
                levels.append(self._level_of(known.formula, seen) if known.formula else known.level)
        return max(levels)

    def raise_level(self, name: str, level: Level) -> bool:
        is_higher = level > self._names[name].level
        self._names[name].level = max(level, self._names[name].level)
        return is_higher

    def rule(self, key: str, source: Value) -> Rule:
        return self._rule(self._formula(key, source))

    def optional_rule(self, key: str, source: Value | None) -> Rule | None:
        return None if source is None else self.rule(key, source)

    def fixed_rule(self, key: str, source: Value, only: str = "") -> Rule:
        """A rule that is worked out before the first line, and reads `only` that name if given."""
        rule = self.rule(key, source)
        for name in rule.formula.names:
            if name != only if only else not self._lookup(name, key).is_fixed:
                allowed = only or "options, tables and players"
                raise PadError(
                    key, f"this is settled at the start: it can read {allowed}, not {name}"
                )
        return rule

    def _formula(self, key: str, source: Value) -> Formula:
        formula = Formula(key, source, self._seats)
        self.charge(key, formula.steps + _STEPS_TO_START)
        return formula

    def charge(self, key: str, steps: int) -> None:
        self.steps += steps
        if self.steps > limits.PAD_STEPS:
            cure = "use fewer formulas, or fewer 'for' loops"
            raise PadError(key, f"the pad asks for too much work; {cure}")

    def _rule(self, formula: Formula) -> Rule:
        for word in sorted(formula.words - self.words):
            hint = suggestion(word, self.words) or "; a name is written without quotes"
            raise PadError(formula.key, f"no choice or table has the word '{word}'{hint}")
        names = [self._lookup(name, formula.key) for name in formula.names]
        reads: dict[str, bool] = {}
        for name in names:
            reads |= {each: wide or reads.get(each, False) for each, wide in name.reads.items()}
        return Rule(formula, max((name.level for name in names), default=Level.TABLE), reads)

    def _lookup(self, name: str, key: str) -> _Name:
        group, dot, member = name.partition(".")
        if name not in self._names and dot and group != GIVEN:
            inner = self._lookup(member, key)
            self.readers[name] = scope.group_reader(group, member, inner.level)
            return _Name(
                "",
                _LEVEL_OF_GROUP[group],
                reads=dict.fromkeys(inner.reads, True),
                depth=inner.depth,
            )
        if name not in self._names:
            known = sorted(each for each in self._names if "." not in each)
            hint = suggestion(member or name, known) or f"; the names are {listing(known)}"
            what = "field" if dot else "field, option, table or value"
            raise PadError(key, f"there is no {what} called '{member or name}'{hint}")
        found = self._names[name]
        if found.formula:
            self._resolve_value(name, found, found.formula)
        return found

    def _resolve_value(self, name: str, value: _Name, formula: Formula) -> None:
        if name in self._resolving:
            circle = " → ".join([*self._resolving[self._resolving.index(name) :], name])
            raise PadError(value.key, f"it needs itself ({circle}); use [running] to carry it over")
        self._resolving.append(name)
        rule = self._rule(formula)
        self._resolving.pop()
        value.is_fixed = all(self._lookup(each, "").is_fixed for each in formula.names)
        value.depth = 1 + max((self._lookup(each, "").depth for each in formula.names), default=0)
        if max(value.depth, len(self._resolving)) > limits.FORMULA_DEPTH:
            raise PadError(
                value.key, f"at most {limits.FORMULA_DEPTH} values can build on each other"
            )
        value.level, value.reads, value.formula = rule.level, rule.reads, None
        self.readers[name] = scope.value_reader(formula, rule.level)
