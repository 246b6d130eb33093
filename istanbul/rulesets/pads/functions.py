"""All that a formula can do: arithmetic within bounds, a few functions, and looking up."""

import ast
import math
import operator
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from istanbul import limits

_LARGEST = 10**15
_HIGHEST_POWER = 60


class FormulaError(Exception):
    """A formula has no value for these entries."""


def as_number(value: Any) -> Any:
    if not isinstance(value, int | float):
        what = f"the word '{value}'" if isinstance(value, str) else "a list"
        raise FormulaError(f"it calculates with {what}, which is not a number")
    if not abs(value) < _LARGEST:
        raise FormulaError("a number gets too large")
    return value


def _as_list(value: Any) -> Any:
    if isinstance(value, int | float):
        raise FormulaError("it has one number where a list belongs, such as everyone.NAME")
    return value


def _arithmetic(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda left, right: as_number(operation(as_number(left), as_number(right)))


def _power(base: float, exponent: float) -> Any:
    if abs(exponent) > _HIGHEST_POWER:
        raise FormulaError("a number gets too large")
    return base**exponent


def _extreme(pick: Callable[..., Any]) -> Callable[..., Any]:
    """Of nobody, as `others` is in a solo game, the most and the least are 0."""
    return lambda *items: pick(_as_list(items[0]) if len(items) == 1 else items, default=0)


def _range(*bounds: int) -> tuple[int, ...]:
    numbers = range(*bounds)
    if len(numbers) > limits.PAD_RANGE:
        raise FormulaError(f"a range can have at most {limits.PAD_RANGE} numbers")
    return tuple(numbers)


def _count(items: Sequence[Any], *wanted: Any) -> int:
    return sum(item in wanted if wanted else bool(item) for item in _as_list(items))


OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: _arithmetic(operator.add),
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _arithmetic(operator.mul),
    ast.Div: _arithmetic(operator.truediv),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
    ast.Pow: _arithmetic(_power),
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "all": lambda items: all(_as_list(items)),
    "any": lambda items: any(_as_list(items)),
    "ceil": math.ceil,
    "count": _count,
    "digits": lambda number: tuple(map(int, str(abs(int(as_number(number)))))),
    "floor": math.floor,
    "len": len,
    "max": _extreme(max),
    "min": _extreme(min),
    "range": _range,
    "rank": lambda value, items: 1 + sum(item > value for item in _as_list(items)),
    "sum": lambda items: as_number(sum(map(as_number, _as_list(items)))),
}


class Lookup:
    """One of a pad's tables. A list counts from 0, and keys that are numbers are thresholds."""

    # Python would otherwise loop over it by index, and the last threshold holds for ever.
    __iter__ = None

    def __init__(self, name: str, entries: Sequence[Any] | Mapping[str, Any]) -> None:
        self.name = name
        self.entries: dict[Any, Any] = (
            dict(entries) if isinstance(entries, Mapping) else dict(enumerate(entries))
        )
        self.thresholds: list[int] = []
        if isinstance(entries, Mapping) and all(map(_is_threshold, entries)):
            self.entries = {int(key): value for key, value in entries.items()}
            self.thresholds = sorted(self.entries)

    def __getitem__(self, key: Any) -> Any:
        if self.thresholds and (reached := bisect_right(self.thresholds, as_number(key))):
            key = self.thresholds[reached - 1]
        if key not in self.entries:
            raise FormulaError(f"the table {self.name} has no entry for {key!r}")
        return self.entries[key]

    def __contains__(self, key: Any) -> bool:
        return key in self.entries


def _is_threshold(key: str) -> bool:
    return key.removeprefix("-").isdecimal() and len(key) < 10
