"""The archive: a folder with one log for each game."""

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from istanbul.engine.options import resolve_options
from istanbul.engine.protocol import AnyRuleset
from istanbul.errors import ConflictError, IstanbulError, NotFoundError, UnreadableLogError
from istanbul.game import seating
from istanbul.game.draft import Draft
from istanbul.game.game import Game
from istanbul.log import disk, latest
from istanbul.log.details import Details
from istanbul.log.file import SUFFIX
from istanbul.people import Names, names_in
from istanbul.text import listing, suggestion

if TYPE_CHECKING:
    from istanbul.titles.cards import Card
    from istanbul.titles.plays import Plays

_LOGS_IN_A_GROUP = 64
_ID = re.compile(r"\w[\w.-]{0,99}(?<!\.)")
# "last" means something else to us, and the others are devices on Windows.
_RESERVED = re.compile(r"last|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def default_folder() -> Path:
    if folder := os.environ.get("ISTANBUL_ARCHIVE"):
        return Path(folder)
    from platformdirs import user_data_path  # slow to import, and often not needed

    return user_data_path("istanbul", appauthor=False)


class Archive:
    """The folder need not exist until something is written to it."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = (default_folder() if folder is None else Path(folder)).expanduser()
        if self.folder.is_file():
            raise IstanbulError(f"the archive must be a folder, but {self.folder} is a file")

    def logs(self) -> dict[str, "os.DirEntry[str]"]:
        """Every log, by the id in its file name."""
        try:
            with os.scandir(self.folder) as entries:
                return {
                    entry.name[: -len(SUFFIX)]: entry
                    for entry in entries
                    if entry.name.endswith(SUFFIX) and entry.name[0] != "." and entry.is_file()
                }
        except FileNotFoundError:
            return {}

    def names(self) -> Names:
        """The names in force, after every rename and merge."""
        return names_in(self.folder)

    @staticmethod
    def is_id(id: str) -> bool:
        return bool(_ID.fullmatch(id)) and not _RESERVED.fullmatch(id) and len(id.encode()) <= 200

    def path_of(self, id: str) -> Path:
        """Where the game with exactly this id is or would be. It is never outside the folder."""
        if not self.is_id(id):
            raise IstanbulError(
                f"'{id}' cannot be a game's id; use up to 100 letters, digits, '-', '_' and '.', "
                "and not a reserved name such as 'last'"
            )
        return self.folder / f"{id}{SUFFIX}"

    def newest_first(self) -> list[Path]:
        logs = sorted(self.logs().values(), key=lambda log: log.stat().st_mtime_ns, reverse=True)
        return [Path(log.path) for log in logs]

    def _newest(self) -> Path:
        newest = max(self.logs().values(), key=lambda log: log.stat().st_mtime_ns, default=None)
        if newest is None:
            raise NotFoundError(f"{self.folder} has no games yet; `istanbul new` starts one")
        return Path(newest.path)

    def find(self, game: str) -> Path:
        """The log for an id, a unique prefix, 'last' or a path."""
        if game == "last":
            return latest.find(self.folder, self._newest)
        if _ID.fullmatch(game) and (path := self.folder / f"{game}{SUFFIX}").is_file():
            return _as_spelt_on_disk(path)
        if game.endswith(SUFFIX) or Path(game).name != game:
            for path in (Path(game), self.folder / Path(game).name):
                if path.is_file() and (path == Path(game) or path.name == game):
                    return _as_spelt_on_disk(path)
            raise NotFoundError(f"there is no log file at {game}")
        logs = self.logs()
        matches = sorted(id for id in logs if game and id.casefold().startswith(game.casefold()))
        if len(matches) == 1:
            return Path(logs[matches[0]].path)
        if matches:
            some = [*matches[:5], f"{len(matches) - 5} more"] if len(matches) > 6 else matches
            raise NotFoundError(f"'{game}' could be {listing(some, 'or')}; type more of the id")
        hint = suggestion(game, logs) or "; `istanbul list` shows the ids"
        raise NotFoundError(f"there is no game '{game}' in {self.folder}{hint}")

    def open(self, game: str) -> Game:
        return Game(self.find(game))

    def open_listed(self, path: Path, as_recorded: bool = False) -> Game:
        """Open a log found in the folder, refusing a stray copy so that no game counts twice."""
        game = Game(path, as_recorded)
        if game.id != path.name.removesuffix(SUFFIX):
            raise UnreadableLogError(
                f"{path} holds the game {game.id}, and belongs in {game.id}{SUFFIX}; "
                "`istanbul repair` sorts that out"
            )
        return game

    def private_path(self, name: str) -> Path:
        """Where something in `private_folder` is or would be. Nothing is created."""
        return self.folder / latest.PRIVATE_FOLDER / name

    def private_folder(self) -> Path:
        """The folder for locks and caches. Deleting it loses nothing."""
        folder = self.folder / latest.PRIVATE_FOLDER
        ignore = folder / ".gitignore"
        # A kill or a full disk can leave it empty.
        if not ignore.exists() or not ignore.stat().st_size:
            folder.mkdir(parents=True, exist_ok=True)
            ignore.write_text("*\n", encoding="utf-8")
        return folder

    @contextmanager
    def lock(self, purpose: str) -> Iterator[None]:
        """Take turns with other processes that have the same purpose."""
        path = self.private_folder() / f"{purpose}.lock"
        path.touch()
        with disk.locked(path):
            yield

    def draft(
        self,
        ruleset: str,
        players: Sequence[str],
        *,
        id: str | None = None,
        title: str | None = None,
        options: Mapping[str, Any] | None = None,
        declared: seating.Declared | None = None,
        **details: Any,
    ) -> Draft:
        """A new game from what a user types. It is not in the archive until it is stored."""
        from istanbul.titles import starting  # `istanbul add` has no use for it

        plays, people = self.plays(besides=id), self.names()
        rules, title = starting.rules_and_title(plays, ruleset, title)
        seats = seating.typed_seats(rules, players, people)
        seats = declared.applied_to(seats) if declared else seats
        named, is_over = seating.typed_title(title, people), bool(details.get("status"))
        settings = self._remembered(rules) | dict(options or {})
        start = starting.start(plays, rules, named, seats, settings, is_over)
        if details.get("played_on") is None:
            now = datetime.now()
            details["played_on"] = now.date()
            if not is_over:
                details["started_at"] = now.time().replace(microsecond=0)
        described = Details(
            title=start.title,
            seats=seats,
            options=resolve_options(rules, start.settings, len(seats), self.folder),
            team_order=declared.team_order(seats) if declared and rules.definition else (),
            definition=rules.definition,
            **details,
        )
        draft = Draft(rules.name, described, id=id)
        draft.notices = [*seating.scores_kept_as_text(seats), *start.notices]
        draft.other_ways = start.other_ways
        return draft

    def cards(self) -> list["Card"]:
        """What each readable log is of, found without folding it."""
        from istanbul.titles import cards

        return cards.cards(self.folder, self.logs(), self.private_folder)

    def plays(self, besides: str | None = None) -> "Plays":
        """Leaving out the game `besides` gives a repeated request the first one's notices."""
        from istanbul.titles.plays import Plays

        return Plays(self.folder, lambda: [card for card in self.cards() if card.id != besides])

    def _remembered(self, rules: AnyRuleset) -> dict[str, Any]:
        remember = rules.setup.remember
        previous = self.latest(rules.name) if remember else None
        return remember(previous.replay.state) if remember and previous else {}

    def latest(self, ruleset: str | None = None) -> Game | None:
        """The game that people recorded here most recently, if there is one."""
        marker = f'"ruleset":"{ruleset}"'.encode() if ruleset else b""
        for path in self.newest_first():
            try:
                with path.open("rb") as file:
                    header = file.readline(65_536)
                # Folding thousands of simulated or imported games to pass them over takes seconds.
                if marker not in header or b'"simulated":true' in header or b'"source":{' in header:
                    continue
                game = self.open_listed(path)
            except (IstanbulError, OSError):
                continue
            replay = game.replay
            if not (replay.header.simulated or replay.history.voided or replay.details.trial):
                return game
        return None

    def store(self, draft: Draft) -> Game:
        """Write a new game durably, and open it."""
        with self.storing_many() as batch:
            path = batch.write(draft.replay.id, draft.encode())
        return Game(path)

    @contextmanager
    def storing_many(self, dry_run: bool = False) -> Iterator["Batch"]:
        """Write many games. Each is whole or absent, and all are durable once the block ends."""
        batch = Batch(self, dry_run)
        with ExitStack() as afterwards:
            afterwards.callback(batch.make_durable)
            afterwards.callback(batch.flush)
            yield batch

    def new(self, ruleset: str, players: Sequence[str], **arguments: Any) -> Game:
        """Start a game. The arguments are those of `draft`."""
        return self.store(self.draft(ruleset, players, **arguments))


class Batch:
    """Logs reach the folder in groups, which takes the disk a fraction of the time."""

    def __init__(self, archive: Archive, dry_run: bool) -> None:
        self._has_written = False
        self._archive = archive
        self._dry_run = dry_run
        self._waiting: dict[Path, bytes] = {}
        # Some file systems ignore case, and archives move between them.
        self._taken = {id.casefold() for id in archive.logs()}

    def __contains__(self, id: str) -> bool:
        return id.casefold() in self._taken

    def write(self, id: str, log: bytes) -> Path:
        """The log is at the path only after `flush`, or once the batch ends."""
        path = self._archive.path_of(id)
        if id in self:
            raise _taken(id)
        if len(self._waiting) >= _LOGS_IN_A_GROUP:
            self.flush()
        self._taken.add(id.casefold())
        if not self._dry_run:
            self._waiting[path] = log
        return path

    def flush(self) -> None:
        logs, self._waiting = self._waiting, {}
        if not logs:
            return
        with self._archive.lock("create"):
            free = {path: log for path, log in logs.items() if not path.exists()}
            self._has_written = True
            disk.write_each_whole(free)
        if lost := logs.keys() - free.keys():
            raise _taken(min(lost).stem)

    def make_durable(self) -> None:
        if self._has_written:
            disk.sync_folder(self._archive.folder)
            latest.forget(self._archive.folder)
            self._has_written = False


def _as_spelt_on_disk(path: Path) -> Path:
    """A disk that ignores case, or how an accent is encoded, finds a file under other names too."""
    other = path.with_name(path.name.swapcase())
    if not other.exists() or not other.samefile(path):
        return path
    names = [name for name in os.listdir(path.parent) if _loosely(name) == _loosely(path.name)]  # noqa: PTH208
    return path if path.name in names or not names else path.with_name(names[0])


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _taken(id: str) -> ConflictError:
    return ConflictError(f"there is already a game '{id}'; choose another id")
