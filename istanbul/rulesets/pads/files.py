"""The pads at hand: those that ship with the program, and the files in the archive's `pads/`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from msgspec import Struct

from istanbul import limits
from istanbul.errors import IstanbulError, NotFoundError, explain
from istanbul.rulesets import Ruleset
from istanbul.rulesets.built_in import MODULES
from istanbul.rulesets.pads.definition import Definition
from istanbul.rulesets.pads.mistakes import PadError
from istanbul.rulesets.pads.pad import as_name
from istanbul.rulesets.pads.parsing import parse
from istanbul.rulesets.pads.ruleset import ruleset_of
from istanbul.rulesets.pads.state import Sheet
from istanbul.text import decode, printable, suggestion, title_key

FOLDER = "pads"
SUFFIX = ".toml"
SHIPPED = Path(__file__).parent / "titles"
_MOST_WORDS = 8


def id_for(title: str) -> str:
    return as_name(title.replace("'", "")).replace("_", "-")


@dataclass(frozen=True)
class PadFile:
    path: Path

    @cached_property
    def id(self) -> str:
        return printable(self.path.stem).lower()

    @cached_property
    def is_shipped(self) -> bool:
        return self.path.parent == SHIPPED

    def text(self) -> str:
        """As a log keeps it: with plain spaces and line ends, and no spaces before those."""
        with self.path.open("rb") as file:
            text = decode(file.read(4 * limits.PAD_CHARACTERS + 4)).replace("\N{NBSP}", " ")
        return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n").expandtabs(4)

    def definition(self) -> Definition:
        text = self.text()
        try:
            return parse(text)
        except PadError as error:
            raise error.located(str(self.path), text) from None

    def ruleset(self) -> Ruleset[Sheet]:
        text = self.text()
        try:
            return ruleset_of(self.id, text)
        except PadError as error:
            raise error.located(str(self.path), text) from None


def at_hand(archive: Path | None) -> dict[str, PadFile]:
    """Every pad by its id. One of the user's own takes the place of a shipped one."""
    own = _in_folder(archive / FOLDER) if archive else {}
    return dict(sorted((_shipped() | own).items()))


def _in_folder(folder: Path) -> dict[str, PadFile]:
    files = (
        PadFile(path)
        for path in (sorted(folder.iterdir()) if folder.is_dir() else ())
        if path.suffix.lower() == SUFFIX and path.name[0] != "." and path.is_file()
    )
    return {file.id: file for file in files}


@cache
def _shipped() -> dict[str, PadFile]:
    return _in_folder(SHIPPED)


@cache
def _shipped_definition(file: PadFile) -> Definition:
    return file.definition()


def readable(
    archive: Path | None, problems: list[str] | None = None
) -> Iterator[tuple[PadFile, Definition]]:
    """The pads that work, the user's own first. Others' mistakes go to `problems`."""
    for file in sorted(at_hand(archive).values(), key=lambda file: (file.is_shipped, len(file.id))):
        try:
            if not file.is_shipped:
                file.ruleset()
            if file.id in MODULES:
                raise IstanbulError(
                    f"{file.path}: {file.id} is the name of a ruleset; rename the file"
                )
            yield file, _shipped_definition(file) if file.is_shipped else file.definition()
        except (IstanbulError, OSError) as error:
            if problems is not None:
                problems.append(explain(error))


class ListedPad(Struct, frozen=True):
    """`players` are the fewest and the most. An `own` pad is a file in the archive."""

    id: str
    name: str
    also_called: tuple[str, ...]
    bgg: int | None
    players: tuple[int, ...]
    own: bool


def listed(archive: Path | None, problems: list[str] | None = None) -> list[ListedPad]:
    pads = (
        ListedPad(
            file.id,
            pad.name,
            pad.also_called,
            pad.bgg,
            (pad.players,) * 2 if isinstance(pad.players, int) else pad.players,
            not file.is_shipped,
        )
        for file, pad in readable(archive, problems)
    )
    return sorted(pads, key=lambda pad: pad.id)


def names(archive: Path | None) -> list[str]:
    """Every id, and every other name of a title, from which to suggest one."""
    others = (name.lower() for _, pad in readable(archive) for name in pad.also_called)
    return [*at_hand(archive), *others]


def require(name: str, archive: Path | None) -> PadFile:
    if file := find(name.removesuffix(SUFFIX), archive):
        return file
    hint = _misnamed(name, archive) or suggestion(name, names(archive))
    hint = hint or "; `istanbul pads` lists them"
    raise NotFoundError(f"there is no pad '{name}'{hint}")


def _misnamed(name: str, archive: Path | None) -> str:
    """Notepad and TextEdit like to add an ending of their own."""
    for path in sorted((archive / FOLDER).glob("*.*")) if archive else ():
        stem = path.name.partition(".")[0]
        if stem.lower() == name.lower():
            return f"; save {path} as plain text, with the name {stem}{SUFFIX}"
    return ""


def find(name: str, archive: Path | None) -> PadFile | None:
    """The pad with this id, or else the one for a title under any of its names."""
    return with_id(name, archive) or by_title(archive).get(title_key(name))


def with_id(name: str, archive: Path | None) -> PadFile | None:
    """The pad whose id is this name, however it is spelt. This is quick, as no pad is read."""
    files, key = at_hand(archive), title_key(name)
    alike = (file for file in files.values() if key and title_key(file.id) == key)
    return files.get(name.lower()) or next(alike, None)


def words_of_title(words: Sequence[str], archive: Path | None) -> int:
    """How many of the first words spell a pad's id, as in `sushi go Ann Ben`; 1 if none do."""
    ids, keys = {*map(title_key, at_hand(archive))}, [*map(title_key, words[:_MOST_WORDS])]
    counts = (n for n, key in enumerate(keys, 1) if key and "".join(keys[:n]) in ids)
    return max(counts, default=1)


def by_title(archive: Path | None) -> dict[str, PadFile]:
    """The pads by the `title_key` of each of their names. Of two for a name, the first has it."""
    found: dict[str, PadFile] = {}
    for file, pad in readable(archive):
        for key in filter(None, map(title_key, (pad.name, *pad.also_called))):
            found.setdefault(key, file)
    return found
