"""The tabs of an xlsx, xls or ods workbook, which python-calamine reads."""

import io
import re
from datetime import datetime, time, timedelta
from functools import reduce
from zipfile import ZipFile

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange.sheets.grid import Grid, filled, past_the_limit
from istanbul.points import tidy

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SMALL = 4 * limits.MEGABYTE
_FILLED_CELL = re.compile(rb'[<:]c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
# The library gives an empty cell for #REF! and for a sum that a script wrote without its value,
# and an empty cell means that a player was not there. So these are made text beforehand.
_AS_TEXT = {
    re.compile(rb'(<c [^<>]{0,80})t="e"'): rb'\1t="str"',
    re.compile(rb'(<c r="\w+")(?: s="\d+")?><f>([\d+. ]+)</f>(?:<v ?/>|<v></v>)?</c>'): (
        rb'\1 t="str"><v>=\2</v></c>'
    ),
    re.compile(rb'office:string-value=""(?= calcext:value-type="error")'): b"",
}


def recognises(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def grids(data: bytes) -> tuple[list[Grid], list[str]]:
    """Each visible tab, and warnings."""
    try:
        data, warnings = _prepared(data) if data.startswith(_ZIP) else (data, [])
        return _tabs(data), warnings
    except (IstanbulError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A damaged file fails in a dozen ways, Rust's panic among them.
        raise IstanbulError(
            f"it is not a readable workbook ({error}); save it again as xlsx or CSV, "
            "without a password"
        ) from None


def _tabs(data: bytes) -> list[Grid]:
    from python_calamine import (
        CalamineWorkbook,
        MergedCellsNotSupported,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    book, found = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
    for tab in book.sheets_metadata:
        if (tab.visible, tab.typ) == (SheetVisibleEnum.Visible, SheetTypeEnum.WorkSheet):
            try:
                sheet = book.get_sheet_by_name(tab.name, load_merged_cells=True)
                ranges = sheet.merged_cell_ranges or []
            except MergedCellsNotSupported:  # in ods
                sheet, ranges = book.get_sheet_by_name(tab.name, load_merged_cells=False), []
            if sheet.total_height * sheet.total_width > limits.SHEET_CELLS:
                raise past_the_limit()
            rows = (list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False))
            merged = [
                (column, range(first + 1, last + 2))
                for (first, column), (last, _) in ranges
                if first != last
            ]
            found.append(Grid(tab.name, list(filled(rows)), merged=merged))
    return found


def _prepared(data: bytes) -> tuple[bytes, list[str]]:
    """The zip file without its pictures, once it is known to be within the limits."""
    packed, warnings = io.BytesIO(), set()
    with ZipFile(io.BytesIO(data)) as archive, ZipFile(packed, "w") as copy:
        _check_size(archive)
        for part in archive.infolist():
            if not part.filename.endswith((".xml", ".rels", "mimetype")):
                continue
            with archive.open(part) as file:
                content = file.read(part.file_size)  # bounded, even if the stated size is a lie
            if b"<!ENTITY" in content:
                raise IstanbulError("it declares XML entities, which no spreadsheet program does")
            _check_extent(content)
            for pattern, text in _AS_TEXT.items():
                content = pattern.sub(text, content)
            if _UNCALCULATED.search(content):
                warnings.add(
                    "formulas without a value count as empty; "
                    "if they should have one, open the workbook and save it"
                )
            copy.writestr(part.filename, content)
    return packed.getvalue(), list(warnings)


def _check_size(archive: ZipFile) -> None:
    parts = archive.infolist()
    if not any(part.filename.endswith(("workbook.xml", "content.xml")) for part in parts):
        raise IstanbulError(
            "it is a zip file, but not an xlsx or ods workbook; unpack it, or save it as one"
        )
    size, packed = (sum(p.file_size for p in parts), sum(p.compress_size for p in parts))
    if size > min(limits.WORKBOOK_BYTES, max(_SMALL, packed * limits.WORKBOOK_RATIO)):
        raise IstanbulError(
            f"it unpacks to {size // limits.MEGABYTE} MB, past the limit of "
            f"{limits.WORKBOOK_BYTES // limits.MEGABYTE} MB or {limits.WORKBOOK_RATIO} times "
            "its size, as a zip bomb does; save the sheet as CSV"
        )


def _check_extent(content: bytes) -> None:
    """The library sets memory aside for every cell up to the furthest, filled or not."""
    letters, height = set(), 0
    for cell in _FILLED_CELL.finditer(content):
        letters.add(cell[1])
        height = max(height, int(cell[2]))
    widths = (reduce(lambda n, letter: 26 * n + letter - 64, each, 0) for each in letters)
    if height * max(widths, default=0) > limits.SHEET_CELLS:
        raise past_the_limit()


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
    return str(value)
