"""Each screen as text, which holds all that it says, since nothing is told by colour alone.

After a change that is meant, run `pytest tests/tui/test_snapshots.py --snapshot-update` and read
the diff.
"""

import re

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from keyboard import in_event_loop, shown
from tour import stock, tour


class TextFile(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.mark.parametrize("size", [(80, 24), (160, 50)], ids=["80x24", "160x50"])
@in_event_loop
async def test_screens(tui, archive, snapshot, size):
    stock(archive)
    async with tui(size=size) as pilot:
        async for name in tour(pilot):
            text = "".join(f"{row.rstrip()}\n" for row in shown(pilot.app).splitlines())
            untimed = re.sub(r"in \d\.\d\d s", "in 0.00 s", text)
            assert untimed == snapshot(name=name, extension_class=TextFile)
