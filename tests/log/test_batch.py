import pytest

from istanbul.errors import ConflictError


def log_of(archive, id):
    return archive.draft("scores", ["Ann"], id=id).encode()


def test_a_batch_that_is_interrupted_keeps_what_it_was_given(archive):
    with pytest.raises(KeyboardInterrupt), archive.storing_many() as batch:
        for number in range(70):
            batch.write(f"g{number}", log_of(archive, f"g{number}"))
        raise KeyboardInterrupt
    assert len(archive.logs()) == len(list(archive.folder.iterdir())) - 1 == 70


def test_a_batch_never_writes_over_a_game_that_came_meanwhile(archive):
    with pytest.raises(ConflictError, match="'one'"), archive.storing_many() as batch:
        for id in ("one", "two"):
            batch.write(id, log_of(archive, id))
        archive.new("scores", ["Ben"], id="one")
    assert [archive.open(id).replay.names for id in ("one", "two")] == [["Ben"], ["Ann"]]
