"""Everything that reads a game, none of which may raise whatever the game holds."""

import msgspec

from istanbul.game import log_narration
from istanbul.game.at_turn import game_at
from istanbul.game.composer import Composer
from istanbul.presentation.form import form
from istanbul.query.projection.extract import extract
from istanbul.service.view import view
from istanbul_cli import plain


def read_everywhere(archive, id):
    game = archive.open(id)
    replay = game.replay
    folded = replay.state
    assert folded == (replay.lines[-1].after if replay.lines else replay.start)
    shown = game_at(replay, game.seq)
    msgspec.json.encode(shown)
    list(plain.show(replay, shown))
    list(plain.replay_text(replay, game.seq, None))
    game_at(replay, game.seq, replay.turn // 2)
    list(log_narration.history(game))
    msgspec.json.encode((view(game, "owner", None), form(game)))
    Composer(replay).compose("")
    rows = extract(archive, id, "")
    # The cache turns an exception into a problem, so that one game cannot hide the others.
    (problem,) = rows["cache.files"][0]["problem"]
    assert problem is None, problem
    msgspec.json.encode(rows)
