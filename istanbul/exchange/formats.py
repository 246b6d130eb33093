"""The table of file formats. A format's modules are imported only when it is used."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from types import ModuleType


@dataclass(frozen=True)
class Format:
    """`reader` and `writer` name modules of this package.

    A reader has `recognises(text)` and `read(text, hints)`. It may have `particulars(raw)`, for
    what its records tell other formats. A writer has `write(selection)`, which gives bytes.
    Of two sources of one play, the one with more `richness` has the say; a sheet has none.
    A format without a writer holds the SQL tables, and `query.dump` writes it.
    """

    name: str
    endings: tuple[str, ...] = ()
    reader: str | None = None
    writer: str | None = None
    richness: int = 0


# Readers are tried in this order. What none of them recognises is taken for somebody's sheet.
FORMATS = {
    each.name: each
    for each in (
        Format("csv", (".csv",), "sheets.exported", "sheets.writing"),
        Format("bgstats", (".json", ".bgsplay"), "bgstats.reading", "bgstats.writing", 2),
        Format("collection-xml", (), "collection.as_xml", "collection.as_xml"),
        Format("collection-csv", (), "collection.as_csv", "collection.as_csv"),
        Format("bgg", (".xml",), "bgg.reading", "bgg.writing", 1),
        Format("text", (".txt",), "gametext.reading", "gametext.writing"),
        Format("gcg", (".gcg",), "gcg.reading", "gcg.writing"),
        Format("link", writer="bgstats.link"),
        Format("parquet"),
        Format("duckdb", (".duckdb",)),
    )
}


def module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}")


def readers() -> Iterator[ModuleType]:
    return (module(each.reader) for each in FORMATS.values() if each.reader)


def by_ending(path: PurePath) -> Format | None:
    return next((each for each in FORMATS.values() if path.suffix.lower() in each.endings), None)
