"""Write the simulated games in `logs/`: `python scripts/make_samples.py`."""

from pathlib import Path

from msgspec.structs import replace

from istanbul.analysis.simulation import Simulation
from istanbul.engine import registry
from istanbul.game import seating
from istanbul.game.draft import Draft
from istanbul.log.details import Details
from pad_samples import pad_games

FOLDER = Path(__file__).parent.parent / "logs"
SIMULATED = "A simulated game: bots played it, not people."
ROWS = [
    "birds: 38 41 29",
    "bonus cards: 7+4 6 9+5",
    "goals: 14 9 17",
    "eggs: 15 18 12",
    "food: 3 0 8",
]

PLAYS = (
    "H7 GRAZED, 12C COOLED, 11G WEANS, C9 FINCH, 10B QI, K5 TUNDRAS, B13 OAR, 15B RENEWED, "
    "11A LINT, 6J HUES, 7G AGAIN, M2 PURRS, 8K DECOY, 4L TREK, M8 CAJOLE, 12L FLUX, 14I INGEStS, "
    "challenge 5, O1 PORK, O10 VEX, G11 WEAVE, 6E DIM, E5 IDLY, 9G GAB, O10 VEXES, 8D BY, "
    "E2 TIMIDLY, 4D OMIT, 3C ANI, F1 TO, 2L UP, G3 IT, out"
)


def bot_game(ruleset: str, players: int, seed: int, rounds: int = 100, **settings: str) -> Draft:
    id = f"sample-{ruleset}-{players}" + "-unfinished" * (rounds < 100)
    draft = Simulation(ruleset, ["sensible"] * players, seed, settings).play(0, id, rounds)
    draft.note(SIMULATED, None)
    return draft


def with_a_mistake() -> Draft:
    """A game in progress, with a turn that breaks a rule and a note that says so."""
    draft = bot_game("board", 3, seed=5, rounds=6, layout="long")
    state = draft.replay.state
    too_far = state.within(state.player(1).at, 3, 3)[0]
    line = draft.add(f"{too_far} !")
    draft.note("Put in to show a flag. Press f to fix this turn, or r to record the next.", line)
    return draft


def score_sheet() -> Draft:
    seats = seating.typed_seats(
        registry.load("scores"), ["Amber (bot)", "Basil (bot)", "Coral (bot)"]
    )
    options = {"lowest_wins": False, "cooperative": False, "rounds": len(ROWS)}
    details = Details(seating.typed_title("Wingspan"), seats, options)
    draft = Draft(
        "scores", replace(details, comments="Made-up scores."), id="sample-scores-3", simulated=True
    )
    for row in ROWS:
        draft.add(row)
    return draft


def scrabble() -> Draft:
    """The bots know no words, so its plays are written out."""
    seats = seating.typed_seats(registry.load("scrabble"), ["Amber (bot)", "Basil (bot)"])
    options = {"tiles": "english", "ending": "home", "board": "standard"}
    details = Details(seating.typed_title("Scrabble"), seats, options, comments="A made-up game.")
    draft = Draft("scrabble", details, id="sample-scrabble-2", simulated=True)
    for play in PLAYS.split(", "):
        draft.add(play)
    return draft


if __name__ == "__main__":
    for sample in (
        *pad_games(),
        scrabble(),
        score_sheet(),
        bot_game("lite", 2, seed=1),
        bot_game("dice", 2, seed=4),
        bot_game("dice", 3, seed=2),
        bot_game("board", 2, seed=3),
        with_a_mistake(),
        bot_game("board", 4, seed=7),
    ):
        (FOLDER / f"{sample.replay.id}.jsonl").write_bytes(sample.encode())
