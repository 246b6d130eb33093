"""Checks on the arguments of every command."""

import os
from collections import Counter
from typing import Any

import typer
from typer.core import TyperCommand

from istanbul.text import printable

# `unimport` takes the name of a file that may be long gone.
_TAKE_ANY_NAME = ("unimport",)


class StrictCommand(TyperCommand):
    """Refuses what would otherwise be dropped or garbled without a word."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            values, _, given = self.make_parser(ctx).parse_args(list(args))
            for parameter, count in Counter(given).items():
                if count > 1 and _takes_one_value(parameter):
                    raise typer.BadParameter("give it only once", ctx, parameter)
                if parameter.type.name != "path" and self.name not in _TAKE_ANY_NAME:
                    _refuse_garbled(values.get(parameter.name or ""), ctx, parameter)
        return super().parse_args(ctx, args)


def _takes_one_value(option: Any) -> bool:
    return not option.multiple and bool(not option.is_flag or option.secondary_opts)


def _refuse_garbled(value: object, context: Any, parameter: Any) -> None:
    """A file's name can be any bytes, but text must be text."""
    for text in value if isinstance(value, list | tuple) else [value]:
        if not isinstance(text, str) or text == text.encode(errors="replace").decode():
            continue
        if not any(map(os.path.exists, (text, text.partition("=")[2]))):
            message = f"'{printable(text)}' is not UTF-8; set your terminal or script to UTF-8"
            raise typer.BadParameter(message, context, parameter)
