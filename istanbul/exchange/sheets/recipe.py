"""A recipe: how one sheet becomes plays. `docs/sheets.md` describes each key."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from istanbul import limits
from istanbul.errors import IstanbulError, NotationError
from istanbul.exchange.cells import Mark
from istanbul.exchange.days import Order
from istanbul.exchange.plays import Accepted, RowsAre, ZeroIs
from istanbul.text import decode, read_limited, suggestion
from istanbul.toml import read_toml

RowNumber = Annotated[int, Meta(ge=0, le=limits.SHEET_ROWS)]
Name = Annotated[str, Meta(pattern=r"\S", max_length=limits.NAME_CHARACTERS)]
Separator = Annotated[str, Meta(pattern=r'^[^\r\n"\x00]{1,10}\Z')]


class Link(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`column` holds ids, which stand in the column `key` of the tab `sheet`.

    With `show`, each id is replaced by that column of its row. Otherwise the row is joined on.
    """

    column: str
    sheet: str
    key: str
    show: str | None = None


class Recipe(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is left at its default is not said. Each of `tabs` adds to the rest, for one tab."""

    # Where the table is.
    encoding: Name | None = None
    separator: Separator | None = None
    sheets: tuple[str, ...] = ()
    header: RowNumber | None = None
    upper_header: RowNumber | None = None
    blocks: bool = False
    date_rows: bool = False
    sideways: bool = False
    sql: str | None = None
    # How its cells are read.
    title: Name | None = None
    date_order: Order | None = None
    year: Annotated[int, Meta(ge=1900, le=2999)] | None = None
    decimal: Mark | None = None
    wins: Literal["highest", "lowest"] | None = None
    rows: RowsAre | None = None
    zero: ZeroIs | None = None
    seats_are: Literal["places", "teams", "roles"] | None = None
    first_seat: Name | None = None
    between_names: Annotated[str, Meta(max_length=10)] | None = None
    between_sides: Separator | None = None
    places_from_zero: bool = False
    accept: tuple[Accepted, ...] = ()
    # What each column means.
    columns: dict[str, str] = {}
    links: Annotated[tuple[Link, ...], Meta(max_length=limits.RECIPE_LINKS)] = ()
    tabs: "dict[str, Recipe]" = {}

    @property
    def said(self) -> dict[str, Any]:
        unsaid = asdict(Recipe())
        return {key: value for key, value in asdict(self).items() if value != unsaid[key]}

    def plus(self, later: "Recipe") -> "Recipe":
        """This recipe, with what the later one says in place of its own."""
        columns, accept = self.columns | later.columns, dict.fromkeys(self.accept + later.accept)
        return replace(self, **later.said | {"columns": columns, "accept": tuple(accept)})

    def beyond(self, shared: "Recipe") -> "Recipe":
        return Recipe(**{k: v for k, v in self.said.items() if shared.said.get(k) != v})

    def for_tab(self, name: str) -> "Recipe":
        return replace(self.plus(self.tabs.get(name, Recipe())), tabs={})


def as_toml(recipe: Recipe, **more: Any) -> str:
    import tomli_w

    return tomli_w.dumps(msgspec.to_builtins(recipe) | more, multiline_strings=True)


def load(path: Path) -> tuple[Recipe, dict[str, Any]]:
    """The recipe in a file, and its table `seen`, which a remembered one has."""
    text = decode(read_limited(path, limits.SETTINGS_BYTES))
    try:
        keys = read_toml(text)
        seen = msgspec.convert(keys.pop("seen", {}), dict[str, Any])
        return msgspec.convert(keys, Recipe), seen
    except (NotationError, ValueError, RecursionError) as error:
        unknown = str(error).partition("unknown field `")[2].partition("`")[0]
        hint = suggestion(unknown, Recipe.__struct_fields__) if unknown else ""
        raise IstanbulError(f"{path} is not a recipe: {error}{hint}") from None
