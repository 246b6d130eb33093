"""The contract that every ruleset keeps, as checks that its author can run.

`python -m istanbul.conformance NAME` runs them all. Each takes a ruleset or its name, and raises
AssertionError with the case.
"""

import traceback
from collections.abc import Callable

from istanbul.conformance.legal_play import (
    components_are_conserved,
    descriptions_have_their_types,
    drawings_are_sound,
    keys_mean_their_choices,
    offered_choices_are_legal,
    scores_fit_the_sides,
    the_flow_goes_on,
)
from istanbul.conformance.mishaps import corrections_hold, nonsense_never_raises
from istanbul.conformance.round_trips import (
    encoding_round_trips,
    hash_seeds_change_nothing,
    notation_round_trips,
    text_round_trips,
)
from istanbul.conformance.trials import Subject
from istanbul.engine import registry
from istanbul.errors import IstanbulError

CHECKS: tuple[Callable[[Subject], None], ...] = (
    offered_choices_are_legal,
    keys_mean_their_choices,
    the_flow_goes_on,
    scores_fit_the_sides,
    notation_round_trips,
    encoding_round_trips,
    text_round_trips,
    components_are_conserved,
    descriptions_have_their_types,
    drawings_are_sound,
    nonsense_never_raises,
    corrections_hold,
    hash_seeds_change_nothing,
)

__all__ = [
    "CHECKS",
    "components_are_conserved",
    "corrections_hold",
    "descriptions_have_their_types",
    "drawings_are_sound",
    "encoding_round_trips",
    "hash_seeds_change_nothing",
    "keys_mean_their_choices",
    "main",
    "nonsense_never_raises",
    "notation_round_trips",
    "offered_choices_are_legal",
    "scores_fit_the_sides",
    "text_round_trips",
    "the_flow_goes_on",
]


def main(names: list[str]) -> int:
    failures = 0
    for name in names or registry.installed():
        try:
            registry.find(name)
        except IstanbulError as error:
            print(f"FAIL  {error}")
            if error.__cause__:
                traceback.print_exception(error.__cause__)
            failures += 1
            continue
        for check in CHECKS:
            try:
                check(name)
                print(f"ok    {name}: {check.__name__}")
            except Exception as error:
                print(f"FAIL  {name}: {check.__name__}: {error}")
                if not isinstance(error, AssertionError | IstanbulError):
                    traceback.print_exc()
                failures += 1
    return int(failures > 0)
