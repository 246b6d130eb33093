"""A game keeps the pad that it began with, until it is told to take the one at hand."""

from istanbul.engine import registry
from istanbul.engine.options import resolve_options
from istanbul.errors import IstanbulError
from istanbul.game import sides
from istanbul.game.game import Game
from istanbul.log import records as r
from istanbul.rulesets.pads import files


def take_current_pad(game: Game) -> r.Record:
    replay, folder = game.replay, game.path.parent
    if replay.rules.definition is None:
        raise IstanbulError(f"game {game.id} is not kept on a pad")
    try:
        rules = registry.find(replay.rules.name, folder)
    except registry.MissingRulesetError:
        gone = f"the pad {replay.rules.name} is no longer in {folder / files.FOLDER}"
        raise IstanbulError(f"{gone}; game {game.id} keeps its own copy") from None
    if rules.definition in (None, replay.rules.definition):
        raise IstanbulError(f"game {game.id} already has the pad {rules.name} as it is now")
    if len(replay.names) not in rules.seats:
        raise IstanbulError(f"the pad {rules.name} is no longer for {len(replay.names)} players")
    sides.with_required_teams(rules, replay.details)
    options = resolve_options(rules, replay.details.options, len(replay.names), folder)
    return r.Edit(fields={"definition": rules.definition, "options": options})
