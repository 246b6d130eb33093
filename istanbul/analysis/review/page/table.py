"""What lies on the table, as HTML: boards, facts and the score table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from xml.etree.ElementTree import Element

from istanbul.engine.drawing import Board, Cell
from istanbul.presentation.boards import Fact
from istanbul.presentation.markup import piece, tag, text
from istanbul.presentation.score_table import ScoreTable, TableCell, TableRow

_FIT_A_PHONE = 6


def on_the_table(boards: Sequence[Board], facts: Sequence[Fact]) -> Iterator[Element]:
    """A grid of places shows the facts by itself, and the facts say what cards would."""
    if not any(board.style == "places" for board in boards):
        yield tag("div.facts", *(_fact(fact.label, fact.text) for fact in facts))
    for board in boards:
        if board.style == "cards" and facts:
            continue
        if board.title:
            yield tag("p.muted", board.title)
        yield _STYLES[board.style](board)
        if board.style == "squares" and board.legend:
            yield tag("p.legend", *map(_sign, board.legend))


def _fact(label: str, value: str) -> Element:
    return tag("div.wide" if len(value) > 24 else "div", tag("small", label), tag("b", value))


def _text(cell: Cell) -> Element:
    return tag("span.text", *(tag(f"span.tone-{span.tone}", span.text) for span in cell.text))


def _sign(sample: Cell) -> Element:
    return tag("span", tag("b", sample.short) if sample.short else _text(sample), sample.name)


def _places(board: Board) -> Element:
    def place(cell: Cell) -> Element:
        top, name = tag("small", tag("b", cell.key), _text(cell)), cell.short or cell.name
        pieces = tag("p", *map(piece, cell.pieces))
        return tag(f"div.site.{cell.mark}", top, tag("span.name", name), pieces)

    return tag("div.board", *(tag("div", *map(place, row)) for row in board.rows))


def _squares(board: Board) -> Element:
    def square(cell: Cell) -> Element:
        shown = (
            [tag("b", cell.short)] if cell.short else [*map(piece, cell.pieces)] or [_text(cell)]
        )
        return tag(f"td.tone-{cell.tone}.{cell.mark}", *shown, title=cell.name)

    labels = dict(enumerate(board.row_labels))
    rows = [
        tag("tr", tag("th", labels.get(index, "")), *map(square, row))
        for index, row in enumerate(board.rows)
    ]
    heads = (tag("th", label) for label in ("", *board.column_labels))
    return tag("table.squares", tag("tr", *heads), *rows)


def _tokens(board: Board) -> Element:
    def token(cell: Cell) -> Element:
        return tag(f"span.token.tone-{cell.tone}", cell.name or cell.short, _text(cell))

    captions = dict(enumerate(board.row_labels))
    groups = (
        tag("div", tag("p", *map(token, row)), tag("small", captions.get(index, "")))
        for index, row in enumerate(board.rows)
    )
    return tag("div.tokens", *groups)


def _cards(board: Board) -> Element:
    cells = (cell for row in board.rows for cell in row)
    cards = (tag("div", tag("small", f"{each.key} {each.name}"), _text(each)) for each in cells)
    return tag("div.facts", *cards)


_STYLES = {"places": _places, "squares": _squares, "tokens": _tokens, "cards": _cards}


def score_sheet(table: ScoreTable) -> Element:
    """Each heading of a player or team has a column of its own."""
    headings = _headings(table)

    def values(labels: Sequence[str], cells: Sequence[TableCell]) -> Iterator[Element]:
        by_label = {cell.label: cell for cell in cells}
        for label in labels:
            cell = by_label.get(label)
            made = tag(f"td.{cell.role}", cell.shown) if cell else tag("td")
            yield _starting(made) if label == labels[0] else made

    def rows(shown: TableRow) -> Iterator[Element]:
        cells = chain.from_iterable(map(values, headings, shown.cells))
        yield tag(f"tr.{shown.kind}", tag("th", text(shown.label), scope="row"), *cells)
        if shown.told:
            facts = tag("td", text(shown.told), colspan=str(sum(map(len, headings))))
            yield tag("tr.told", tag("td"), facts)

    def across(kind: str, texts: Iterable[Element | str]) -> Iterator[Element]:
        for labels, each in zip(headings, texts, strict=True):
            yield _starting(tag(kind, each, colspan=str(len(labels))))

    head = [tag("tr", tag("td"), *across("th", (text(each.name) for each in table.columns)))]
    if any(len(labels) > 1 for labels in headings):
        labels = (tag("th", tag("small", label)) for label in chain.from_iterable(headings))
        head.append(tag("tr", tag("td"), *labels))
    totals = across("td", (column.total + " ★" * column.won for column in table.columns))
    earlier = tag("tr", tag("th.muted", f"(to turn {table.earlier} not shown)"))
    parts = [
        tag("thead", *head),
        tag("tbody", *[earlier] * bool(table.earlier), *chain.from_iterable(map(rows, table.rows))),
        tag("tfoot", tag("tr", tag("th", "Total", scope="row"), *totals)),
    ]
    return tag("div.sheet", tag("table", *parts))


def _headings(table: ScoreTable) -> list[Sequence[str]]:
    """On a crowded sheet, the points that follow from the totals give way."""
    every: list[Sequence[str]] = [column.headings or ("",) for column in table.columns]
    if sum(map(len, every)) <= _FIT_A_PHONE:
        return every
    cells = [cell for row in table.rows for cell in row.every_cell]
    spare = {cell.label for cell in cells if cell.role == "points"}
    spare -= {cell.label for cell in cells if cell.control}
    return [[each for each in labels if each not in spare or len(labels) < 3] for labels in every]


def _starting(cell: Element) -> Element:
    """The first of a player's cells, which has a line before it."""
    cell.set("class", f"{cell.get('class', '')} first".strip())
    return cell
