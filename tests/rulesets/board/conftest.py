import pytest

from istanbul.rulesets.istanbul.board import components
from tabletop import Table


@pytest.fixture
def beside():
    """A game in which Ann stands next to a place, and has what is stated."""

    def start(place, has="", *setup, **options):
        table = Table("board", *setup, **options)
        taken = {*table.state.neutrals, components.FOUNTAIN, components.POLICE}
        at = next(each for each in table.state.within(place, 1, 2) if each not in taken)
        return table.play(f"Ann: adjust at {at} {has}")

    return start
