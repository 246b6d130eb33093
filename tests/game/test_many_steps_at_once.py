import pytest

from istanbul.log import disk


@pytest.fixture
def sheet(cli):
    cli("new", "scores", "Ann", "Ben", "--id", "g", "--set", "rounds=3")
    cli("add", "g", "1 2", "3 4", "9 0")


def test_the_steps_go_out_in_one_write_and_the_result_follows(cli, sheet, monkeypatch):
    writes, append = [], disk.append_at
    monkeypatch.setattr(disk, "append_at", lambda *given: writes.append(1) or append(*given))
    assert cli("undo", "g", "-n", 3).err.startswith("Undone: 9 0\nUndone: 3 4\nUndone: 1 2\n")
    assert cli("show", "g", "--json").json["status"] == "playing"
    assert cli("redo", "g", "-n", 3).err.endswith("Ann wins.\n")
    assert len(writes) == 2
    cli("verify")


def test_a_failing_disk_or_too_many_steps_change_nothing(cli, archive, sheet, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    before = archive.path_of("g").read_bytes()
    assert "only 3 steps" in cli("undo", "g", "-n", 10**30, code=1).err
    monkeypatch.setattr(disk, "_sync", fail)
    cli("undo", "g", "-n", 2, code=1)
    assert archive.path_of("g").read_bytes() == before
