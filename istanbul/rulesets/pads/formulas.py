"""A pad's formulas. They are data: `simpleeval` runs a small part of Python's expressions.

A stranger's log can carry them, so the work that each can ask for is known before it runs.
"""

import ast
import re
import warnings
from collections.abc import Callable, Mapping
from operator import itemgetter
from threading import Lock
from typing import Any

from msgspec import Struct
from simpleeval import EvalWithCompoundTypes, InvalidExpression

from istanbul import limits
from istanbul.points import tidy, written
from istanbul.rulesets.pads.functions import FUNCTIONS, OPERATORS, FormulaError, as_number
from istanbul.rulesets.pads.mistakes import PadError
from istanbul.text import fold, listing, one_line

Value = float | bool | str
GROUPS = ("everyone", "others", "team", "rivals")
GIVEN = "given"
CONSTANTS = {"yes": True, "true": True, "no": False, "false": False}

_PLAIN = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.List, ast.Tuple)
_PLAIN_PARTS = (*OPERATORS, ast.And, ast.Or, ast.Load, ast.Subscript)
_REMEMBERED_RESULTS = 2_000
_TIMES = "to multiply, write *, as in 2 * (cards + 1)"


class _Evaluator(EvalWithCompoundTypes):  # type: ignore[misc]
    def _check_disallowed_items(self, item: Any) -> None:
        """The library searches each result for code, so a list is searched again by all around it.

        That work would be in no count of steps, and `_Reader` leaves no way to name any code.
        """


_EVALUATOR = _Evaluator(OPERATORS, dict(FUNCTIONS))
_ONE_AT_A_TIME = Lock()


class Failure(Struct, frozen=True):
    """In place of a value. It fails a further formula only if that really comes to read it."""

    key: str
    reason: str


class _FailedInputError(Exception):
    pass


class _Inputs(dict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        value = super().__getitem__(name)
        if isinstance(value, Failure):
            raise _FailedInputError(value)
        return value


class Formula:
    """`names` are those that it reads, such as 'bid', 'everyone.tricks' and 'given.road'.

    `words` are those that it quotes. `steps` is the most work that it can be at the largest table.
    """

    def __init__(self, key: str, source: Value, seats: int) -> None:
        self.key = key
        text = written(source) if isinstance(source, float) else str(source)
        reader = _Reader(key, seats)
        self._tree = reader.read(_parsed(key, text), frozenset(), 1, 0)
        self.names, self.words, self.steps = tuple(reader.names), reader.words, reader.steps
        self._inputs: Callable[[Mapping[str, Any]], Any] = (
            itemgetter(*self.names) if self.names else lambda scope: ()
        )
        self._results: dict[Any, Value | Failure] = {}

    def __call__(self, scope: Mapping[str, Any]) -> Value | Failure:
        # The same bids and tricks come up again and again, and walking the tree is slow.
        inputs = self._inputs(scope)
        result = self._results.get(inputs)
        if result is None:
            if len(self._results) >= _REMEMBERED_RESULTS:
                self._results.clear()
            result = self._results[inputs] = self._evaluate(scope)
        return result

    def _evaluate(self, scope: Mapping[str, Any]) -> Value | Failure:
        inputs = _Inputs({name: scope[name] for name in self.names})
        try:
            with _ONE_AT_A_TIME:
                _EVALUATOR.names = inputs
                result = _EVALUATOR.eval("", self._tree)
            if isinstance(result, bool | str):
                return result
            return tidy(as_number(result))
        except _FailedInputError as error:
            failure: Failure = error.args[0]
            return failure
        except FormulaError as error:
            return Failure(self.key, str(error))
        except ZeroDivisionError:
            return Failure(self.key, "it divides by zero")
        except OverflowError:
            return Failure(self.key, "a number gets too large")
        except LookupError:
            return Failure(self.key, "it looks for something that the list does not have")
        except (TypeError, ValueError, InvalidExpression):
            return Failure(self.key, "it mixes up numbers, words and lists")


def _parsed(key: str, text: str) -> ast.expr:
    if len(text) > limits.FORMULA_CHARACTERS:
        most = f"{limits.FORMULA_CHARACTERS:,} characters"
        raise PadError(key, f"a formula can have at most {most}; name its steps under [values]")
    text = " ".join(fold(text).replace("×", "*").replace("÷", "/").split())
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        tree = None
    if tree is None or isinstance(tree, ast.Tuple):
        raise PadError(key, f"cannot read the formula '{text}'; {_cure(text)}")
    return tree


def _cure(text: str) -> str:
    if re.search(r"\bif\b", text) and (re.match(r"\W*if", text) or "else" not in text):
        return "a choice is written: 10 if bid == tricks else 0"
    if text.startswith("="):
        return "leave out the = at its start"
    if re.search("=>|=<|<>", text):
        return "write >= for at least, <= for at most, and != for not equal"
    if re.search("(?<![=!<>])=(?!=)", text):
        return "to compare two things, write =="
    if text.count("(") != text.count(")"):
        return "a bracket is not closed"
    if re.search(r"[\w)] x [\w(]", text):
        return _TIMES
    if re.search(r"\d,\d", text):
        return "write a number without commas, as in 5000 or 0.5"
    return "put + - * or / between its parts, and write a name such as 'bonus cards' as bonus_cards"


class _Reader:
    """Refuses all that a formula may not hold, and turns `everyone.bid` into one name."""

    def __init__(self, key: str, seats: int) -> None:
        self.key, self.seats = key, seats
        self.names: dict[str, None] = {}
        self.words: set[str] = set()
        self.steps = 0

    def read(self, node: Any, local: frozenset[str], times: int, depth: int) -> Any:
        self.steps += times * isinstance(node, ast.expr)
        if depth > limits.FORMULA_DEPTH:
            raise PadError(self.key, "the formula is nested too deeply; name its steps as [values]")

        def inner(child: Any) -> Any:
            return self.read(child, local, times, depth + 1)

        match node:
            case ast.Constant(str() as word):
                self.words.add(word)
            case ast.Constant(int() | float() as number) if abs(number) <= limits.PAD_NUMBER:
                pass
            case ast.Name(name) if name in CONSTANTS and name not in local:
                return ast.Constant(CONSTANTS[name])
            case ast.Name(name):
                return node if name in local else self._name(name)
            case ast.Attribute(ast.Name(group), name) if group in GROUPS:
                self.steps += times * self.seats
                return self._name(f"{group}.{name}")
            case ast.Attribute():
                raise PadError(self.key, f"only {listing(GROUPS)} can stand before a dot")
            case ast.Call(ast.Name("given"), [ast.Name(name)], []):
                return self._name(f"{GIVEN}.{name}")
            case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS:
                node.args = [*map(inner, arguments)]
            case ast.Call(ast.Name(name), _, []):
                known = sorted([*FUNCTIONS, GIVEN])
                what = f"there is no such function as {ast.unparse(node)}"
                raise PadError(self.key, f"{what}; there are {listing(known)}")
            case ast.Call(ast.BinOp() | ast.Constant()):
                raise PadError(self.key, _TIMES)
            case ast.GeneratorExp() | ast.ListComp():
                self._read_loops(node, local, times, depth + 1)
            case ast.AST() if isinstance(node, _PLAIN + _PLAIN_PARTS):
                for field, child in ast.iter_fields(node):
                    many = isinstance(child, list)
                    setattr(node, field, [*map(inner, child)] if many else inner(child))
            case ast.BitXor():
                raise PadError(self.key, "a power is written **, as in 2 ** 3")
            case _:
                what = f"'{ast.unparse(node)}'" if isinstance(node, ast.expr) else "that sign"
                raise PadError(
                    self.key, f"a formula cannot hold {what}; docs/writing-pads.md says what it can"
                )
        return node

    def _name(self, name: str) -> ast.Name:
        self.names[name] = None
        return ast.Name(name, ast.Load())

    def _read_loops(self, node: Any, local: frozenset[str], times: int, depth: int) -> None:
        for loop in node.generators:
            match loop:
                case ast.comprehension(ast.Name(name), ast.Call(ast.Name("range"))):
                    length = limits.PAD_RANGE
                case ast.comprehension(ast.Name(name), ast.Attribute()):
                    length = self.seats
                case _:
                    raise PadError(self.key, "'for' goes over a range, or a list such as team.bid")
            loop.iter = self.read(loop.iter, local, times, depth)
            local, times, depth = local | {name}, times * length, depth + 1
            loop.ifs = [self.read(condition, local, times, depth) for condition in loop.ifs]
        node.elt = self.read(node.elt, local, times, depth)


class Message:
    """A sentence with {formulas} in it."""

    def __init__(self, text: str, compile: Callable[[str], Formula]) -> None:
        pieces = re.split(r"\{([^{}]*)\}", one_line(text))
        self._texts, self.formulas = pieces[::2], [*map(compile, pieces[1::2])]

    def __call__(self, scope: Mapping[str, Any]) -> str:
        values = [*(shown(formula(scope)) for formula in self.formulas), ""]
        return "".join(text + value for text, value in zip(self._texts, values, strict=True))


def shown(value: Value | Failure) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Failure):
        return "?"
    return one_line(value) if isinstance(value, str) else written(value)
