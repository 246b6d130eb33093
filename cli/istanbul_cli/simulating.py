"""Bots that play into the archive."""

from typing import Annotated, Literal

import typer

from istanbul.analysis import simulation
from istanbul.engine import registry
from istanbul.engine.options import parse_settings
from istanbul.log.records import new_id
from istanbul.text import plural
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import progress_bar, say, tell


def simulate(
    context: typer.Context,
    ruleset: Annotated[
        str, typer.Argument(help="A ruleset or a pad.", autocompletion=completion.rulesets)
    ],
    games: Annotated[int, typer.Option(min=1, max=10**6, help="How many games.")] = 1,
    players: Annotated[
        int | None,
        typer.Option(min=1, max=100, help="How many bots play. Default: the nearest to 3."),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(help="The same seed gives the same games. Default: a random one.")
    ] = None,
    bot: Annotated[
        Literal["sensible", "erratic", "random"], typer.Option(help="How the bots play.")
    ] = "sensible",
    settings: p.Settings = None,
) -> None:
    """Let bots play, and print the ids. The games are marked as simulated."""
    seed = new_id(6) if seed is None else seed
    rules = registry.find(ruleset.lower(), p.archive_of(context).folder)
    players = players or min(rules.seats, key=lambda seats: abs(seats - 3))
    if bot != "sensible" and rules.bots.make_up:
        tell(f"The lines of {rules.name} are made up at random, so --bot has no effect on them.")
    plan = simulation.Simulation(
        rules.name, [bot] * players, seed, parse_settings(settings or ()), rules.definition
    )
    played = []
    with progress_bar("Simulating") as progress:
        for id, new in simulation.simulate(p.archive_of(context), plan, games):
            played.append((id, new))
            progress(len(played), games)
    say("\n".join(id for id, _ in played))
    known = sum(not new for _, new in played)
    already = f"; {known} were in the archive already" if known else ""
    tell(f"Simulated {plural(games, 'game')} with seed {seed}{already}.")
