"""What a program written against a release relies on."""

import pytest

import make_reference as reference
import pin_interface


@pytest.fixture(scope="module")
def current():
    return pin_interface.current()


def test_nothing_that_was_released_has_gone(current):
    assert sorted(pin_interface.pinned() - current) == []


def test_everything_public_is_pinned(current):
    assert sorted(current - pin_interface.pinned()) == [], "run: python scripts/pin_interface.py"


def test_the_reference_is_that_of_the_program_and_its_database():
    page = reference.PAGE.read_text(encoding="utf-8")
    assert page == reference.generate(), "run: python scripts/make_reference.py"


def test_every_command_and_parameter_has_help():
    for name, command in reference.commands().items():
        assert command.help and [p.name for p in command.params if not p.help] == [], name
