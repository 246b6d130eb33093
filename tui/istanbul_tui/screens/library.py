"""The list of games. It is read a page at a time, so its size does not matter."""

import asyncio
import calendar
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, ClassVar

import duckdb
from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Static
from textual.worker import get_current_worker

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.query import cache
from istanbul.query.listing import Filter, Listed, count_games, list_games
from istanbul.text import plural, printable
from istanbul_tui.dialogs import Ask
from istanbul_tui.navigation import Back, Open
from istanbul_tui.page import KeyBar, Page, TitleBar
from istanbul_tui.panel import fit, joined, plain
from istanbul_tui.row_list import RowList

_PAGE = 100
_WIDE = 120
_TYPING_PAUSE_SECONDS = 0.12
_CHECK_UNNOTICED_SECONDS = 0.5
# A long check of the logs leaves the list that is showing free to be used.
_CHECK_AWAITED_SECONDS = 2
_TABLES = ("cache.files", "cache.listing", "cache.mentions")
_STATUSES = (None, "playing", "finished", "abandoned")
_FIELD = re.compile(r'(player|title|status|since|until):(?:"([^"]*)"?|(\S*))', re.IGNORECASE)
_NO_MATCH = """\
No game matches. Esc clears the search.

Besides words, it takes since:, until:, status:, and whole names after player: and title:."""
_EMPTY = """\
There are no games here yet.

  l   log a play that is over
  n   keep the score of a game as it is played
  i   import a spreadsheet, or a backup of BG Stats

Or, from the command line:

  istanbul log Azul Ann=54 Ben=52      note a finished game of any title
  istanbul import BGStatsExport.json   bring in your history
  istanbul demo                        look at some sample games

Games are kept in {folder}"""


def parse_search(text: str) -> Filter:
    """Words, and fields such as player:Ann or since:2024-06. A half-typed field is ignored."""
    fields: dict[str, Any] = {}
    for name, quoted, bare in _FIELD.findall(text):
        name, value = name.lower(), quoted or bare
        if name in ("since", "until"):
            fields[name] = _day(value, last=name == "until")
        elif name == "status":
            fields[name] = next((s for s in _STATUSES if value and s and s.startswith(value)), None)
        else:
            fields[name] = value or None
    return Filter(search=_FIELD.sub(" ", text).strip(), **fields)


def _day(text: str, last: bool) -> date | None:
    """The first or last day of a year or a month, or a whole date."""
    match = re.fullmatch(r"([0-9]{4})(?:-([0-9]{1,2}))?(?:-([0-9]{1,2}))?-?", text)
    if not match:
        return None
    year, month = int(match[1]), int(match[2] or (12 if last else 1))
    try:
        return date(
            year, month, int(match[3] or (calendar.monthrange(year, month)[1] if last else 1))
        )
    except ValueError:
        return None


_Listing = tuple[list[Listed], int]


@dataclass(frozen=True, eq=False)
class _Request:
    wanted: Filter
    limit: int
    goes_to_end: bool = False

    def answer(self, tables: duckdb.DuckDBPyConnection) -> _Listing:
        return list_games(tables, self.wanted, self.limit), count_games(tables, self.wanted)


class LibraryScreen(Page):
    HELP = (
        "Your games: those in progress first, then the newest. Enter opens one. The search finds "
        "any part of a name, title, place or date. It also takes player:Ann and title:Azul with "
        "whole names, status:playing, since:2024 and until:2024-06."
    )
    AUTO_FOCUS = "RowList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "log", "Log a play", tooltip="Log a play that is over", priority=True),
        Binding("n", "new_game", "New game", tooltip="Keep the score of a game as it is played"),
        Binding("e", "edit", "Edit", tooltip="Change this play's people, scores or details"),
        Binding("p", "shelf", "Shelf", tooltip="Pick what to play, from the shelf"),
        Binding("r", "recap", "Recap", tooltip="The last game night, to send to the group"),
        Binding("a", "again", "Again", tooltip="Log another play like this one"),
        Binding("slash", "search", "Search", key_display="/"),
        Binding("f", "next_status", "Status", tooltip="Show only games in progress, or finished"),
        Binding(
            "w", "names", "Who", tooltip="People and titles: their pages, renaming and merging"
        ),
        Binding("s", "statistics", "Statistics"),
        Binding("colon", "sql", "SQL", key_display=":", tooltip="Query the games with SQL"),
        Binding("i", "bring_in", "Import", tooltip="Import a spreadsheet, or another app's file"),
        Binding("down", "to_games", "", show=False),
        Binding("escape", "back", "Clear", tooltip="Clear the search"),
        Binding("escape", "leave", "Back"),
    ]

    def __init__(
        self, archive: Archive, games: tuple[str, ...] | None = None, heading: str = "istanbul"
    ) -> None:
        """With `games`, it lists only those, and Escape leads back."""
        super().__init__(archive)
        self._only, self._heading = games, heading
        self._games: list[Listed] = []
        self._total = 0
        self._status: str | None = None
        self._reported: set[str] = set()
        self._asked, self._listed = _Request(Filter(), _PAGE), _Request(Filter(), 0)
        self._checking_since: float | None = time.monotonic()
        self._first_check, self._was_left = asyncio.Event(), False

    def compose(self) -> ComposeResult:
        yield TitleBar()
        hint = "/ to search: a name, title or date, or player:Ann since:2024"
        yield Input(placeholder=hint, id="search", compact=True, max_length=200)
        yield RowList()
        yield Static(id="empty", markup=False)
        yield KeyBar()

    async def on_mount(self) -> None:
        """Nothing is drawn until this ends, so after a quick check the first frame has the list."""
        self.query_one(TitleBar).show(self._heading, "reading your games…")
        self._check()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._first_check.wait(), _CHECK_UNNOTICED_SECONDS)

    def on_screen_suspend(self) -> None:
        self._was_left = True

    def on_screen_resume(self) -> None:
        if self._was_left:
            self._check()

    def _check(self) -> None:
        self._checking_since = time.monotonic()
        self._asked = _Request(self._wanted(), self._asked.limit)
        self._check_logs(self._asked)
        self.set_timer(_CHECK_UNNOTICED_SECONDS, self._list_meanwhile)

    def _list_meanwhile(self) -> None:
        if self._listed is not self._asked:
            self._fetch(self._asked, complete=self._checking_since is None)

    def on_resize(self) -> None:
        self._fill()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("back", "leave") and self.is_mounted:
            return self._is_searching if action == "back" else self._only is not None
        return True

    @property
    def _is_searching(self) -> bool:
        search = self.query_one(Input)
        return bool(self._status or search.value or search.has_focus)

    def is_behind_for(self, key: str) -> bool:
        since = self._checking_since
        checking = since is not None and time.monotonic() - since < _CHECK_AWAITED_SECONDS
        outdated = self._listed is not self._asked or self._asked.wanted != self._wanted()
        needs_row = key in ("e", "a") and not self.query_one(Input).has_focus
        return (checking or outdated) and (needs_row or self.goes_to(key, self.query_one(RowList)))

    def _wanted(self) -> Filter:
        wanted = parse_search(printable(self.query_one(Input).value))
        return replace(wanted, status=wanted.status or self._status, ids=self._only)

    def _load(self, limit: int, goes_to_end: bool = False) -> None:
        self._asked = _Request(self._wanted(), limit, goes_to_end)
        self._fetch(self._asked, complete=self._checking_since is None)

    @work(thread=True, exclusive=True, group="page")
    def _fetch(self, request: _Request, complete: bool) -> None:
        """From the cache as it was left, which is at once however many games there are."""
        try:
            connection = cache.connect_as_cached(self.archive)
            if connection is None and not complete:
                return
            with connection or cache.connect(self.archive) as tables:
                page = request.answer(tables)
        except duckdb.Error:
            return  # `_check_logs` rebuilds a damaged cache, and asks again
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(self._show, request, *page)

    @work(thread=True, exclusive=True, group="logs")
    def _check_logs(self, request: _Request) -> None:
        worker, title = get_current_worker(), self.query_one(TitleBar)

        def progress(done: int, total: int) -> None:
            if worker.is_cancelled:
                raise IstanbulError("interrupted")
            self.app.call_from_thread(self.remove_class, "empty")
            self.app.call_from_thread(title.show, self._heading, f"reading {done} of {total} logs…")

        def read(tables: duckdb.DuckDBPyConnection) -> tuple[list[str], _Listing | None]:
            return cache.problems(tables), request.answer(tables)

        try:
            problems, page = cache.run(self.archive, read, progress, reads=_TABLES)
        except (IstanbulError, OSError) as error:
            problems, page = [str(error)], None
        if not worker.is_cancelled:
            self.app.call_from_thread(self._checked, problems, request, page)

    def _checked(self, problems: list[str], request: _Request, page: _Listing | None) -> None:
        for problem in [each for each in problems if each not in self._reported][:3]:
            self.complain(IstanbulError(problem))
        self._reported.update(problems)
        self._checking_since = None
        self._first_check.set()
        if page and request is self._asked:
            # Under a new request, so that a late answer from the older cache is dropped.
            self._asked = replace(request)
            self._show(self._asked, *page)
        else:
            self._load(self._asked.limit)

    def _show(self, request: _Request, games: list[Listed], total: int) -> None:
        if request is not self._asked:
            return
        table = self.query_one(RowList)
        # Below the top of the same list, the cursor stays on its game when others come or go.
        is_another = request.wanted != self._listed.wanted
        row = 0 if is_another else table.cursor
        if row:
            ids, chosen = [game.id for game in games], self._games[row].id
            row = ids.index(chosen) if chosen in ids else row
        self._listed = request
        status = f" {self._status}" if self._status else ""
        if self._checking_since is not None:
            status += ", checking for changes…"
        self.query_one(TitleBar).show(self._heading, plural(total, "game") + status)
        empty = _EMPTY.format(folder=printable(str(self.archive.folder)))
        self.query_one("#empty", Static).update(empty if request.wanted == Filter() else _NO_MATCH)
        self.set_class(not games, "empty")
        if (games, total) != (self._games, self._total):
            self._games, self._total = games, total
            self._fill()
        row = total if request.goes_to_end else row
        if row != table.cursor or is_another:  # Otherwise the mouse may have scrolled away from it.
            table.move_to(row)

    def _fill(self) -> None:
        width, games = self.app.size.width, self._games
        widths = {"date": 10, "title": min((width - 17) * 7 // 20, 44)}
        if width >= _WIDE:
            widths |= {"place": 16, "turns": 5}
        widths["result"] = width - 4 - sum(each + 2 for each in widths.values())
        heading = _in_columns({label: Text(label) for label in widths}, widths, right="")
        self.query_one(RowList).show(
            heading, len(games), lambda row: _in_columns(_cells(games[row]), widths, right="turns")
        )

    @on(RowList.NearEnd)
    def _read_on(self) -> None:
        if len(self._games) < self._total and self._listed is self._asked:
            self._load(len(self._games) * 2)

    @on(RowList.WentToEnd)
    def _read_all(self) -> None:
        if len(self._games) < self._total:
            self._load(self._total, goes_to_end=True)

    @on(RowList.Chosen)
    def _open(self) -> None:
        self.post_message(Open("game", game=self._chosen.id))

    @on(Input.Changed)
    def _search(self) -> None:
        self.refresh_bindings()
        self.run_worker(self._search_after_a_pause(), group="typing", exclusive=True)

    async def _search_after_a_pause(self) -> None:
        """A query for every letter would hold up the typing."""
        await asyncio.sleep(_TYPING_PAUSE_SECONDS)
        self._follow_search()

    def _follow_search(self) -> None:
        if self._asked.wanted != self._wanted():
            self._load(_PAGE)

    @on(Input.Submitted)
    def _leave_search(self) -> None:
        self.query_one(RowList).focus()
        self._follow_search()
        for field in _FIELD.finditer(printable(self.query_one(Input).value)):
            if parse_search(field[0]) == Filter():
                self.complain(IstanbulError(f"'{field[0]}' is not understood, and is left out"))

    def action_search(self) -> None:
        self.query_one(Input).focus()

    def action_to_games(self) -> None:
        self._leave_search()

    def action_next_status(self) -> None:
        self._status = _STATUSES[(_STATUSES.index(self._status) + 1) % len(_STATUSES)]
        self.refresh_bindings()
        self._load(_PAGE)

    def action_new_game(self) -> None:
        self.post_message(Open("new game"))

    def action_log(self) -> None:
        self.post_message(Open("play"))

    def action_edit(self) -> None:
        if self._games:
            self.post_message(Open("play", game=self._chosen.id))

    def action_again(self) -> None:
        if self._games:
            self.post_message(Open("play", again=self._chosen.id))

    @property
    def _chosen(self) -> Listed:
        return self._games[self.query_one(RowList).cursor]

    def action_shelf(self) -> None:
        self.post_message(Open("shelf"))

    def action_recap(self) -> None:
        self.post_message(Open("recap"))

    def action_names(self) -> None:
        self.post_message(Open("names"))

    def action_leave(self) -> None:
        self.post_message(Back())

    def action_statistics(self) -> None:
        self.post_message(Open("statistics"))

    def action_bring_in(self) -> None:
        def typed(path: str | None) -> None:
            if path:
                self.post_message(Open("import", path=path))

        self.app.push_screen(Ask("Which file?", hint="such as ~/Downloads/scores.xlsx"), typed)

    def action_sql(self) -> None:
        self.post_message(Open("sql"))

    def action_back(self) -> None:
        self._status, self.query_one(Input).value = None, ""
        self.refresh_bindings()
        self._leave_search()


def _in_columns(cells: dict[str, Text], widths: dict[str, int], right: str) -> Text:
    fitted = (fit(cells[label], width, label == right) for label, width in widths.items())
    return joined(*_between("  ", fitted))


def _between(gap: str, texts: Iterable[Text]) -> list[Text | str]:
    return [part for text in texts for part in (gap, text)][1:]


def _cells(game: Listed) -> dict[str, Text]:
    marks = " ".join(filter(None, (game.outcome, f"⚑{game.flags}" * bool(game.flags))))
    seats = (plain(each, "bold" * each.startswith("★")) for each in game.line_up)
    return {
        "date": Text("simulated" if game.simulated else str(game.played_on or "")),
        "title": plain(game.title),
        "place": plain(game.location or ""),
        "turns": Text(str(game.turns or "")),
        "result": joined(Text(marks and f"{marks}  ", "bold"), *_between(", ", seats)),
    }
