"""The games of a title that were played before a given one, which is all a review learns from."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace

from istanbul.analysis.review.running.tally import Tally, tally_of
from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.errors import IstanbulError
from istanbul.game.replay import Replay
from istanbul.log import kept
from istanbul.log.file import SUFFIX, Signature
from istanbul.text import name_key
from istanbul.titles.cards import Card, order_of

MOST_GAMES = 50
Past = Sequence[Tally]
"""Earlier games, the latest first, with their players' ids as they are in force."""
Order = tuple[str, str, float]

# Raise the number when a tally's meaning changes.
_FOLDER = "tallies-1"


def earlier_games(archive: Archive, replay: Replay) -> Past:
    if replay.rules.course is None or (not replay.turn and replay.status != "playing"):
        return ()
    parent, details = replay.header.parent, replay.details
    order = order_of(replay.header, details)
    cards = Chronology(archive).before(details.title.id, order, parent.game if parent else None)
    return tallies(archive, [card for card in cards if card.id != replay.id])


def is_untitled(title_id: str) -> bool:
    """Sheets without a title have nothing to do with each other."""
    return title_id == name_key(registry.load(PLAIN_SHEET).title)


class Chronology:
    """Each title's counted games that have lines, in the order of play."""

    def __init__(self, archive: Archive) -> None:
        found = archive.cards()
        self.cards, self._titles = {card.id: card for card in found}, archive.names().titles
        self._by_title = defaultdict[str, list[Card]](list)
        for card in sorted(found, key=lambda card: (card.order, card.id)):
            if card.is_play and card.counted and card.lines:
                self._by_title[self._titles.id(card.title)].append(card)

    def before(self, title_id: str, order: Order, parent: str | None) -> list[Card]:
        """A what-if stands where its original does, and so never learns how that one ended."""
        seen = set()
        while parent in self.cards and parent not in seen:
            seen.add(parent)
            order, parent = self.cards[parent].order, self.cards[parent].parent
        if parent:  # The original is gone, and with it the moment of its entry.
            order = (*order[:2], 0)
        plays = [] if is_untitled(title_id) else self._by_title[self._titles.id(title_id)]
        end = bisect_left(plays, order, key=lambda card: card.order)
        candidates = (plays[index] for index in reversed(range(end)))
        return list(islice((c for c in candidates if _is_before(c.order, order)), MOST_GAMES))


def _is_before(first: Order, second: Order) -> bool:
    """For two in sorted order. Where a missing date or time leaves a doubt, entry decides."""
    (day, time, entered), (other_day, _, other_entered) = first, second
    return bool(day and (day < other_day or time)) or entered < other_entered


def tallies(archive: Archive, cards: Iterable[Card]) -> Past:
    players = archive.names().players
    return [
        replace(tally, players=[player and players.id(player) for player in tally.players])
        for card in cards
        if (tally := _tally(archive, card))
    ]


def _tally(archive: Archive, card: Card) -> Tally | None:
    """Each is kept with its log's signature, so that a game is replayed once."""
    path = archive.private_path(_FOLDER) / card.id
    signature, tally = kept.read(path, tuple[Signature, Tally | None]) or (None, None)
    if signature == card.signature:
        return tally
    try:
        tally = tally_of(archive.open_listed(archive.folder / f"{card.id}{SUFFIX}").replay)
    except (IstanbulError, OSError):
        return None
    with suppress(OSError):
        (archive.private_folder() / _FOLDER).mkdir(exist_ok=True)
        kept.write(path, (card.signature, tally))
    return tally
