"""One go at a sheet: complete what the user has said to a recipe, run it, and list the doubts."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec.structs import replace

from istanbul.errors import IstanbulError
from istanbul.exchange import days
from istanbul.exchange.plays import ContentKeys, Hints, Reading
from istanbul.exchange.sheets import account, memory, options, proposal, query, results
from istanbul.exchange.sheets import recipe as recipes
from istanbul.exchange.sheets.background import Background
from istanbul.exchange.sheets.book import Book, SheetFile
from istanbul.exchange.sheets.checks import people
from istanbul.exchange.sheets.doubts import Answer, Doubt
from istanbul.exchange.sheets.grid import Grid
from istanbul.exchange.sheets.guesser import tables
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter.details import UNNAMED
from istanbul.exchange.sheets.interpreter.run import Run, run
from istanbul.exchange.sheets.interpreter.table import Table, locate
from istanbul.exchange.sheets.recipe import Recipe
from istanbul.text import listing


@dataclass
class Attempt:
    """The `reading` may be imported only if there are no `doubts`. A tab has one of `runs`."""

    book: Book
    reading: Reading
    runs: list[Run] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def attempt(file: SheetFile, hints: Hints, background: Background) -> Attempt:
    """The options count first, then a recipe file or else remembered answers, then guesses."""
    if hints.recipe:
        return _Reader(file, hints, background, recipes.load(hints.recipe)[0]).attempt()
    notes: list[str] = []
    recalled = background.archive and memory.recall(background.archive, file, notes)
    is_set_aside = hints.sql or hints.no_header or hints.sideways
    if recalled and not is_set_aside and not (recalled.recipe.sql and hints.columns):
        with suppress(IstanbulError):  # The sheet has changed too much for the answers.
            found = _Reader(file, hints, background, recalled.recipe).attempt()
            found.doubts += _year_has_turned(found) if not hints.year else []
            whose = "it" if recalled.is_same_sheet else "a sheet with these headings"
            found.reading.warnings[:0] = [f"your answers about {whose} are used: {recalled.path}"]
            return found
    found = _Reader(file, hints, background, Recipe()).attempt()
    found.reading.warnings += notes
    return found


class _Reader:
    def __init__(self, file: SheetFile, hints: Hints, background: Background, base: Recipe) -> None:
        self.file, self.hints, self.background, self.base = file, hints, background, base
        self.said = options.as_recipe(hints)
        self.recipe = base.plus(self.said)
        # A recipe that the user names is run as it is.
        self.may_guess = not hints.recipe and self.recipe.sql is None
        self.book = file.book(self.recipe.encoding, self.recipe.separator)
        if self.may_guess and not file.is_workbook and not self.recipe.separator:
            self.recipe = replace(self.recipe, separator=tables.separator(self.book.grids[0]))
            self.book = file.book(self.recipe.encoding, self.recipe.separator)
        reading = Reading(self.book.kind, understood=[self.book.form], path=file.path)
        self.found = Attempt(self.book, reading)

    def attempt(self) -> Attempt:
        found, reading, keys = self.found, self.found.reading, ContentKeys()
        sources = self._run_query() if self.recipe.sql is not None else self._run_tabs()
        for each in found.runs:
            tab = self._name(each.table.grid)
            told = list(account.understood(each))
            reading.understood += [tab] * bool(tab) + told
            how = "; ".join(told).removeprefix("layout: ")
            reading.warnings.append(f"{tab} is read as {how}" if tab else f"read as {how}")
            results.add(reading, each, keys, self.background)
            reading.warnings += account.warnings(each, self.background)
            reading.skipped += (f"{tab}, {why}" if tab else why for why in each.findings.skipped)
            for doubt in [*_lacking_a_title(each), *each.findings.doubts]:
                self._ask(doubt, tab * (len(found.runs) > 1))
        reading.warnings += self.book.warnings
        recipe = self._whole_recipe()
        reading.recipe = recipes.as_toml(recipe)
        if self.hints != Hints() and (recipe != self.base or self.hints.recipe):
            reading.to_remember = memory.written(recipe, self.file, sources)
        return found

    def _name(self, grid: Grid) -> str:
        return f"the sheet '{grid.name}'" if self.book.grids[1:] and not self.recipe.sql else ""

    def _ask(self, doubt: Doubt, tab: str = "") -> None:
        """Not if an earlier doubt has all its answers."""
        for other in self.found.doubts:
            if doubt.typed == other.typed and all(a in other.answers for a in doubt.answers):
                return
        question = f"in {tab}, {doubt.question}" if tab else doubt.question
        self.found.doubts.append(doubt._replace(question=question))

    def _run_query(self) -> list[Table]:
        book, recipe = self.book, self.recipe
        if self.hints.columns:
            raise IstanbulError("--column does not go with a query, which names its own columns")
        grids = dict.fromkeys([*map(book.tab, recipe.sheets), *book.grids])
        plain = Recipe(header=recipe.header, sideways=recipe.sideways)
        sources = [locate(book, grid, plain) for grid in grids]
        table, columns = query.answer(recipe.sql or "", sources)
        self.found.runs.append(run(table, replace(recipe, columns=columns)))
        return sources

    def _run_tabs(self) -> list[Table]:
        book, recipe, found = self.book, self.recipe, self.found
        if self.may_guess:
            chosen, found.doubts = tables.tabs(book, recipe)
        else:
            names = recipe.sheets or recipe.tabs or [book.grids[0].name]
            chosen = {book.tab(name): Recipe() for name in names}
        for grid, guessed in chosen.items():
            own = guessed.plus(recipe.for_tab(grid.name)).plus(self.said)
            found.runs.append(self._run_tab(grid, own, is_one_of_many=len(chosen) > 1))
        if self.may_guess and not recipe.sheets and _repeat(found.runs):
            self._ask(tables.which(list(chosen)))
        linked = {book.tab(link.sheet) for each in found.runs for link in each.recipe.links}
        if others := [g for g in book.grids if g not in chosen and g not in linked]:
            shown = listing([f"'{grid.name}'" for grid in others])
            found.reading.warnings.append(f"sheets left out (--sheet picks one): {shown}")
            is_unasked = self.may_guess and not recipe.sheets and "no-players" not in recipe.accept
            if is_unasked and not any(play.seats for each in found.runs for play in each.details):
                self._ask(proposal.players_elsewhere(others))
        return [each.table for each in found.runs]

    def _run_tab(self, grid: Grid, recipe: Recipe, is_one_of_many: bool) -> Run:
        hints = self.hints
        if self.may_guess:
            named = [text for texts in hints.columns.values() for text in texts]
            recipe = tables.with_header(grid, recipe, named)
        table = locate(self.book, grid, recipe)
        said = options.meanings(table, hints, table.meanings(recipe), is_one_of_many)
        if self.may_guess:
            survey = Survey(table, recipe, said, self.background.is_player)
            more_people = hints.columns.keys().isdisjoint(options.PEOPLE_FIELDS)
            found, doubts = proposal.tried(survey, more_people)
        else:
            columns = {table.key(column): str(meaning) for column, meaning in said.items()}
            found = run(table, replace(recipe, columns=columns))
            doubts = [*filter(None, [people.newcomers(Survey(table, recipe, said), found)])]
        for doubt in doubts:
            self._ask(doubt, self._name(grid) * is_one_of_many)
        return found

    def _whole_recipe(self) -> Recipe:
        """With the keys of each tab, if there is more than one to choose from."""
        runs, shared = self.found.runs, replace(self.recipe, tabs={})
        if shared.sql is not None:
            return shared
        if len(self.book.grids) == 1:
            return replace(runs[0].recipe, sheets=())
        tabs = {each.table.grid.name: each.recipe.beyond(shared) for each in runs}
        return replace(shared, tabs=tabs)


def _lacking_a_title(found: Run) -> Iterator[Doubt]:
    lacking = next((play for play in found.plays if play.details.title is UNNAMED), None)
    if lacking and "title" in found.layout.fields:
        yield Doubt(f"{lacking.record.place} names no game", typed="title")
    elif lacking:
        yield Doubt("it has no column that names the game", proposal.titles(found), "title")


def _year_has_turned(found: Attempt) -> list[Doubt]:
    """A remembered year cannot hold for dates without one that have gone on into the next."""
    for each in found.runs:
        column = each.layout.fields.get("date")
        if each.recipe.year and any(days.lacks_year(row[column]) for row in each.table.rows):
            dates = [play.played_on for play in each.details if play.played_on]
            if any(abs((new - old).days) > 180 for old, new in pairwise(dates)):
                year = each.recipe.year
                question = f"its dates go past the end of {year}; write the year beside new ones"
                return [Doubt(question, [Answer(f"if all are of {year}", Hints(year=year))])]
    return []


def _repeat(runs: Sequence[Run]) -> bool:
    """Whether a tab is mostly the others over again, as a sorted or filtered copy is."""
    earlier: set[object] = set()
    for each in runs:
        plays = {(play.played_on, play.title.id) for play in each.details}
        if 2 * len(earlier & plays) > min(len(earlier), len(plays)):
            return True
        earlier |= plays
    return False
