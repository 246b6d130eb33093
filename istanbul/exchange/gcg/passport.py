"""Our own `#id` line: what makes an export this game, and GCG has no place for."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlencode

import msgspec

from istanbul.errors import IstanbulError
from istanbul.exchange.game_ids import carried_ids
from istanbul.exchange.gcg.document import Document, Pragma
from istanbul.exchange.source_records import source_ids
from istanbul.game.game import Game
from istanbul.log.details import Details
from istanbul.rulesets.scrabble.position import Options

_AUTHORITY = "istanbul"
_DETAILS = (
    *("played_on", "started_at", "location", "minutes", "rounds", "quantity", "variant"),
    *("status", "counted", "rated"),
)
_OF_SEAT = ("team", "role", "score", "points", "rank", "won", "started", "first_play", "npc")
_IDS = ("bgstats", "bgg")


@dataclass(frozen=True)
class Passport:
    game: str
    told: dict[str, str] = field(default_factory=dict)

    @property
    def ids(self) -> dict[str, str]:
        return {name: self.told[name] for name in _IDS if name in self.told}

    @property
    def simulated(self) -> bool:
        return "simulated" in self.told

    def laid_over(self, details: Details) -> Details:
        options = {name: self.told.get(name, old) for name, old in details.options.items()}
        told = {name: self.told[name] for name in _DETAILS if name in self.told}
        try:
            msgspec.convert(options, Options)
            fields = msgspec.to_builtins(details) | told | {"options": options}
            fields["seats"] = [
                seat | {name: self.told[key] for name, key in _keys(number) if key in self.told}
                for number, seat in enumerate(fields["seats"], 1)
            ]
            return msgspec.convert(fields, Details, strict=False)
        except msgspec.ValidationError as error:
            raise IstanbulError(f"its line '#id {_AUTHORITY}' is damaged: {error}") from None


def _keys(seat: int) -> list[tuple[str, str]]:
    return [(name, f"{name}{seat}") for name in _OF_SEAT]


def is_passport(pragma: Pragma) -> bool:
    return pragma.name == "id" and pragma.text.split()[:-1] == [_AUTHORITY]


def passport_in(document: Document) -> Passport | None:
    for pragma in filter(is_passport, document.head):
        game, _, query = pragma.text.split()[-1].partition("?")
        return Passport(game, dict(parse_qsl(query)))
    return None


def details_told(details: Details) -> dict[str, Any]:
    given = msgspec.to_builtins(details)
    told = {name: given[name] for name in _DETAILS if name in given}
    for number, seat in enumerate(given["seats"], 1):
        told |= {key: seat[name] for name, key in _keys(number) if name in seat}
    return told | details.options


def passport_line(game: Game) -> str:
    replay = game.replay
    told = details_told(replay.details) | carried_ids(replay.header, source_ids(game))
    told |= {"simulated": True} if replay.header.simulated else {}
    texts = {name: str(each).lower() if type(each) is bool else each for name, each in told.items()}
    return f"#id {_AUTHORITY} {game.id}?{urlencode(texts, safe=':')}"
