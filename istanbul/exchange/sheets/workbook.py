"""The sheets of an xlsx workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from typing import Any
from zipfile import ZipFile

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange.sheets.grid import Grid, filled
from istanbul.points import tidy

_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_SMALL = 4 * limits.MEGABYTE


def recognises(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def grids(data: bytes) -> list[Grid]:
    """Each visible sheet."""
    try:
        with ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            uncalculated = _inspect(archive)
            return _grids(data, archive, uncalculated)
    except IstanbulError:
        raise
    except Exception as error:  # A damaged workbook fails in any of a dozen ways.
        raise IstanbulError(
            f"it is not a readable workbook ({error}); save it again as xlsx or CSV"
        ) from None


def _inspect(archive: ZipFile) -> bool:
    """Refuse a hostile file unread, and say whether it has formulas without values."""
    parts = archive.infolist()
    if not any(part.filename.endswith("workbook.xml") for part in parts):
        raise IstanbulError(
            "it is a zip file, but not an xlsx workbook; unpack it, or save it as xlsx or CSV"
        )
    size, packed = (sum(p.file_size for p in parts), sum(p.compress_size for p in parts))
    if size > min(limits.WORKBOOK_BYTES, max(_SMALL, packed * limits.WORKBOOK_RATIO)):
        raise IstanbulError(
            f"it unpacks to {size // limits.MEGABYTE} MB, past the limit of "
            f"{limits.WORKBOOK_BYTES // limits.MEGABYTE} MB or {limits.WORKBOOK_RATIO} times "
            "its size, as a zip bomb does; save the sheet as CSV"
        )
    uncalculated = False
    for part in parts:
        if part.filename.endswith((".xml", ".rels")):
            with archive.open(part) as file:
                content = file.read(part.file_size)  # bounded, even if the stated size is a lie
            if b"<!DOCTYPE" in content or b"<!ENTITY" in content:
                raise IstanbulError("it declares XML entities, which no spreadsheet program does")
            uncalculated |= _UNCALCULATED.search(content) is not None
    return uncalculated


def _grids(data: bytes, archive: ZipFile, uncalculated: bool) -> list[Grid]:
    from openpyxl import load_workbook  # slow to import

    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    written = load_workbook(io.BytesIO(data), read_only=True) if uncalculated else None
    found = []
    for sheet in values.worksheets:
        if sheet.sheet_state == "visible":
            grid = Grid(sheet.title, [], merged=_merged(sheet, archive))
            rows = _rows(sheet)
            if written:
                rows = _with_sums(rows, _rows(written[sheet.title]), grid)
            grid.rows += filled(rows)
            found.append(grid)
    return found


def _merged(sheet: Any, archive: ZipFile) -> list[tuple[int, range]]:
    """openpyxl tells of merged cells only if it loads the whole workbook, which is slow."""
    from openpyxl.utils import column_index_from_string

    return [
        (column_index_from_string(letters.decode()) - 1, range(int(first), int(last) + 1))
        for letters, first, last in _MERGED.findall(archive.read(sheet._worksheet_path))
        if first != last
    ]


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    return ([_text(value) for value in row] for row in sheet.iter_rows(values_only=True))


def _with_sums(
    rows: Iterator[list[str]], formulas: Iterator[list[str]], grid: Grid
) -> Iterator[list[str]]:
    """A script can write formulas without their values. Plain sums need no spreadsheet."""
    for number, (row, written) in enumerate(zip(rows, formulas, strict=True), 1):
        for column, formula in enumerate(written):
            if not row[column] and re.fullmatch(r"=[\d+. ]+", formula):
                row[column] = formula
            elif not row[column] and formula and not grid.warnings:
                grid.warnings.append(
                    f"formulas without a value count as empty, the first in row {number}; "
                    "if they should have one, open the workbook and save it"
                )
        yield row


def _text(value: object) -> str:
    if isinstance(value, datetime):
        value += timedelta(microseconds=500_000)
        return f"{value:%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00")
    if isinstance(value, time):
        return f"{value:%H:%M:%S}"
    if isinstance(value, timedelta):
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, float) and abs(value) < 1e15:
        text = str(tidy(value))
        # One more digit keeps 1.234 from being taken for thousands.
        return text + "0" * (len(text.partition(".")[2]) == 3)
    return "" if value is None else str(value)
