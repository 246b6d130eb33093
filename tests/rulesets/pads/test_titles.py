"""The pads that ship."""

import pytest

from istanbul.pad_tools.trial import check_example
from istanbul.rulesets.pads import files

SHIPPED = files.at_hand(None)


@pytest.mark.parametrize("id", SHIPPED)
def test_a_pad_has_worked_examples_that_come_out_as_they_say(id):
    examples = SHIPPED[id].definition().examples
    assert examples and all(each.winners is not None for each in examples)
    for example in examples:
        check_example(SHIPPED[id].ruleset(), example)
