"""The printed values of the base game. Goods are strings with a letter for each piece."""

from functools import lru_cache
from typing import Literal

from istanbul.rulesets.istanbul.grid import Grid
from istanbul.text import listing

GRID = Grid(columns=4, rows=4)

Good = Literal["r", "g", "y", "b"]
GOODS: tuple[Good, ...] = ("r", "g", "y", "b")
GOOD_NAMES = {"r": "fabric", "g": "spice", "y": "fruit", "b": "jewelry"}
COLOURS = {"r": "red", "g": "green", "y": "yellow", "b": "blue"}

WAINWRIGHT, POST_OFFICE, CARAVANSARY, FOUNTAIN, BLACK_MARKET, TEA_HOUSE = 1, 5, 6, 7, 8, 9
LARGE_MARKET, SMALL_MARKET, POLICE, PALACE, SMALL_MOSQUE, GREAT_MOSQUE, DEALER = range(10, 17)
PLACES = {
    1: "Wainwright",
    2: "Fabric Warehouse",
    3: "Spice Warehouse",
    4: "Fruit Warehouse",
    5: "Post Office",
    6: "Caravansary",
    7: "Fountain",
    8: "Black Market",
    9: "Tea House",
    10: "Large Market",
    11: "Small Market",
    12: "Police Station",
    13: "Sultan's Palace",
    14: "Small Mosque",
    15: "Great Mosque",
    16: "Gemstone Dealer",
}
SHORT_NAMES = PLACES | {
    2: "Fabric",
    3: "Spice",
    4: "Fruit",
    12: "Police",
    13: "Palace",
    16: "Dealer",
}
LAYOUTS = {
    "short": (15, 5, 2, 14, 4, 12, 7, 3, 8, 6, 11, 9, 13, 10, 1, 16),
    "long": (16, 2, 8, 11, 15, 7, 6, 4, 3, 5, 12, 1, 10, 9, 14, 13),
    "order": tuple(PLACES),
}

WAREHOUSES: dict[int, Literal["r", "g", "y"]] = {2: "r", 3: "g", 4: "y"}
WAREHOUSE_OF = {good: place for place, good in WAREHOUSES.items()}
MOSQUES: dict[int, tuple[Good, Good]] = {SMALL_MOSQUE: ("r", "g"), GREAT_MOSQUE: ("y", "b")}
MOSQUE_OF = {colour: place for place, colours in MOSQUES.items() for colour in colours}
MOSQUE_STACKS = {2: (2, 4), 3: (2, 3, 4), 4: (2, 3, 4, 5), 5: (2, 3, 4, 5)}

TOTALS = {total: 6 - abs(total - 7) for total in range(2, 13)}
ASSISTANTS = 4
FEE = ABILITY_PRICE = ENCOUNTER_PRICE = CONSOLATION = 2
REWARD = 3
EXTENSION_PRICE, FULL_CAPACITY = 7, 5
DEALER_START = {2: 15, 3: 14, 4: 12, 5: 12}
DEALER_LAST = 23
PALACE_START = {2: 5, 3: 5, 4: 4, 5: 4}
ANY = "*"
PALACE_TRACK = "brgy*brgy*"
MAIL = {
    "printed": (("gy", 2), ("ry", 2), ("ry", 3), ("rb", 3), ("rb", 4)),
    "generous": (("gy", 2), ("ry", 3), ("rb", 4), ("rb", 4), ("rb", 4)),
}

Market = Literal[10, 11]
MARKETS: tuple[Market, ...] = (10, 11)
SALE_PRICES = {10: (0, 3, 7, 12, 18, 25), 11: (0, 2, 5, 9, 14, 20)}
MOST_SOLD = 5
DEMANDS = {
    10: ("rgybb", "rgbbb", "rrgbb", "rybbb", "rrybb"),
    11: ("rggyb", "rggyy", "ggyyb", "rgyyb", "rgggy"),
}

Card = Literal["good", "five", "far", "stay", "return", "family", "any", "palace", "post", "dealer"]
CARDS: dict[Card, int] = {
    "good": 4,
    "five": 4,
    "far": 4,
    "stay": 2,
    "return": 2,
    "family": 2,
    "any": 2,
    "palace": 2,
    "post": 2,
    "dealer": 2,
}
DECK_SIZE = sum(CARDS.values())
CARD_NAMES = {
    "good": "one good",
    "five": "five lira",
    "far": "move 3-4",
    "stay": "stay",
    "return": "return assistant",
    "family": "family to police",
    "any": "any goods",
    "palace": "palace twice",
    "post": "post twice",
    "dealer": "dealer twice",
}
TWICE: dict[int, Card] = {PALACE: "palace", POST_OFFICE: "post", DEALER: "dealer"}
CARD_PLACES = {card: place for place, card in TWICE.items()} | {"any": SMALL_MARKET}


def jewelry_for(total: int) -> int:
    """What a roll brings at the Black Market."""
    return max(0, (total - 5) // 2)


@lru_cache(maxsize=1024)
def in_order(goods: str) -> str:
    return "".join(sorted(goods, key="rgyb*".index))


@lru_cache(maxsize=1024)
def in_words(goods: str) -> str:
    """'2 fabric and 1 spice'."""
    names = GOOD_NAMES | {ANY: "of any kind"}
    return (
        listing([f"{goods.count(k)} {name}" for k, name in names.items() if k in goods])
        or "nothing"
    )
