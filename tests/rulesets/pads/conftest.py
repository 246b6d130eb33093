from textwrap import dedent

import pytest

from tabletop import NAMES, Table


@pytest.fixture
def write_pad(archive):
    def write(text, id="mine"):
        path = archive.folder / "pads" / f"{id}.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        return path

    return write


@pytest.fixture
def own(archive, write_pad):
    """A game on a pad of one's own, given without its name."""

    def start(text, *lines, players=3, declared=None, **options):
        write_pad(f'name = "Mine"\n{dedent(text)}')
        table = Table("scores")
        table.draft = archive.draft("mine", NAMES[:players], options=options, declared=declared)
        table.replay = table.draft.replay
        return table.play(*lines)

    return start
