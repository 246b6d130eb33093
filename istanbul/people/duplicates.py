"""Names that may belong to one player, or to one title."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from istanbul.people.events import Kind
from istanbul.text import bare, name_key

_ARTICLES = frozenset({"the", "a", "an"})
_NAMESAKE = re.compile(r" \(\d+\)$")
# Shorter names that differ in one letter, such as Jon and Jan, are mostly different people.
_SHORTEST_WITH_A_TYPO = 5
_MOST_PAIRED = 5
# A name that is typed for the first time is doubted sooner, as that costs one question.
_SHORTEST_DOUBTED, _SHORTEST_WITH_TWO_TYPOS = 3, 8


def _words(name: str, kind: Kind) -> list[str]:
    name = _NAMESAKE.sub("", name_key(name)).replace("&", " and ")
    # A Korean syllable is taken apart, so that a typo is one letter there too.
    words = unicodedata.normalize("NFD", bare(name)).split() or [name]
    return [word for word in words if kind == "player" or word not in _ARTICLES] or words


def _without_a_letter(word: str) -> set[str]:
    return {word, *(word[:n] + word[n + 1 :] for n in range(len(word)) if not word[n].isdigit())}


def _numbers(words: list[str]) -> list[str]:
    """A sequel or another edition is not a typo."""
    return [word for word in words if re.fullmatch(r".*\d.*|[ivx]+|.", word)]


def _is_a_typo(one: str, other: str) -> bool:
    from rapidfuzz.distance import OSA  # slow to import, and most archives have no candidate

    return OSA.distance(one, other) == 1


def close_to(new: str, known: Iterable[str], is_person: bool) -> list[str]:
    """The known names that a new one may be a slip for, the closest first, and else in order."""
    from rapidfuzz.distance import OSA

    kind: Kind = "player" if is_person else "title"
    words = _words(new, kind)
    letters, numbers = "".join(words), _numbers(words)
    found = []
    for name in known:
        others = _words(name, kind)
        short, long = sorted((letters, "".join(others)), key=len)
        typos = (len(long) >= _SHORTEST_DOUBTED) + (len(short) >= _SHORTEST_WITH_TWO_TYPOS)
        distance = OSA.distance(short, long, score_cutoff=typos)
        starts_it = is_person and len(short) >= _SHORTEST_DOUBTED and long.startswith(short)
        if not distance or sorted(words) == sorted(others):
            found.append((0, name))
        elif distance <= typos and numbers == _numbers(others):
            found.append((distance, name))
        elif starts_it and not long[len(short)].isdigit():
            found.append((3, name))
    return [name for _, name in sorted(found, key=lambda pair: pair[0])]


def _pairs_among(ids: Sequence[str]) -> Iterator[tuple[str, str]]:
    """In a crowd of namesakes, each is paired only with the first few."""
    return ((one, other) for n, one in enumerate(ids[:_MOST_PAIRED], 1) for other in ids[n:])


def likely_pairs(
    names: Mapping[str, str], kind: Kind, sharing_an_id: Iterable[set[str]] = ()
) -> Iterator[tuple[str, str, str]]:
    """Pairs of ids with the reason, the surest first. `names` maps each id to its name."""
    groups = (sorted(ids & names.keys()) for ids in sharing_an_id)
    linked = ((*pair, "one id on BoardGameGeek") for ids in groups for pair in _pairs_among(ids))
    words = {id: _words(name, kind) for id, name in names.items()}
    seen: set[frozenset[str]] = set()
    for one, other, reason in chain(linked, _candidates(words, kind)):
        if one != other and (pair := frozenset((one, other))) not in seen:
            seen.add(pair)
            yield one, other, reason


def _candidates(words: dict[str, list[str]], kind: Kind) -> Iterator[tuple[str, str, str]]:
    # Indexes instead of comparing all pairs, since a shelf can have thousands of titles.
    spelled, reordered, near = defaultdict(list), defaultdict(list), defaultdict(list)
    for id, parts in words.items():
        joined = "".join(parts)
        spelled[joined].append(id)
        reordered[" ".join(sorted(parts))].append(id)
        if len(joined) >= _SHORTEST_WITH_A_TYPO:
            for variant in sorted(_without_a_letter(joined)):
                near[" ".join([variant, *_numbers(parts)])].append(id)
    for index, reason in ((spelled, "the same letters"), (reordered, "the same words")):
        yield from ((*pair, reason) for ids in index.values() for pair in _pairs_among(ids))
    for one, other in (pair for ids in near.values() for pair in _pairs_among(ids)):
        if _is_a_typo("".join(words[one]), "".join(words[other])):
            yield one, other, "one letter apart"
    if kind == "player":
        for id, parts in words.items():
            joined = "".join(parts)
            for end in range(min(3, len(parts[0])), len(joined)):
                if not joined[end].isdigit():
                    for short in spelled.get(joined[:end], [])[:_MOST_PAIRED]:
                        yield short, id, "one starts the other"
