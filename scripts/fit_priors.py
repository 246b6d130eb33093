"""Refit the swings that ship with the review, from real records.

ISTANBUL_REAL_FILES=… uv run python scripts/fit_priors.py

The fit draws nothing at random, so the same records always give the same file.
tests/bench/chances_quality.py measures it on games that it leaves out.
"""

from collections.abc import Sequence
from pathlib import Path
from statistics import mode
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from istanbul.analysis.review.running.prior import PATH, Prior
from istanbul.analysis.review.running.swing import as_prior, is_usable, learned
from istanbul.analysis.review.running.tally import Tally, tally_of
from real_records import TITLES, Records, replays


def fitted(records: Records, tallies: Sequence[Tally]) -> Prior:
    swing = learned(tallies, mode(tally.sides for tally in tallies))
    kind = replace(tallies[0].kind, words=records.options)
    return Prior(kind, list(records.sheets), len(tallies), records.source, as_prior(swing))


def main() -> None:
    priors = []
    for title, records in TITLES.items():
        with TemporaryDirectory() as scratch:
            tallies = map(tally_of, replays(records, Path(scratch)))
            priors.append(fitted(records, [each for each in tallies if each and is_usable(each)]))
        print(f"{title}: {priors[-1].games} games")
    lines = ",\n".join(msgspec.json.encode(prior).decode() for prior in priors)
    PATH.write_text(f"[\n{lines}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
