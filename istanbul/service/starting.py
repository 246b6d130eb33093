"""The routes that make a new game."""

import asyncio
import hashlib
from collections.abc import Callable, Collection
from contextlib import suppress

from msgspec.structs import asdict, replace

from istanbul import play_form
from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.errors import IstanbulError, NotFoundError
from istanbul.game.at_turn import game_at
from istanbul.game.draft import Draft
from istanbul.game.game import Game
from istanbul.log import records as r
from istanbul.near_names import near_names
from istanbul.service import messages as m
from istanbul.service import repeats
from istanbul.service.calls import Call
from istanbul.service.problems import RefusedError

Drafter = Callable[[str | None], Draft]


async def start_game(call: Call[m.NewGame]) -> m.StartedGame:
    """Start a game."""
    archive, new = call.service.archive, call.given

    def draft(id: str | None) -> Draft:
        return archive.draft(new.ruleset, new.players, id=id, title=new.title, options=new.options)

    return await asyncio.to_thread(_store, call, draft, new.id)


async def log_play(call: Call[m.NewPlay]) -> m.StartedGame:
    """Log a finished play, or with a `ruleset`, start a game with its teams, roles and place."""
    archive, new = call.service.archive, call.given

    def draft(id: str | None) -> Draft:
        if new.ruleset is None:
            return play_form.finished(archive, new.play, id)
        return play_form.started(archive, new.play, new.ruleset, new.options, id)

    return await asyncio.to_thread(_store, call, draft, None)


def _store(
    call: Call[m.NewGame] | Call[m.NewPlay], drafter: Drafter, id: str | None
) -> m.StartedGame:
    archive, new, key = call.service.archive, call.given, call.key
    if new.ruleset and new.options and _names_a_file(new.ruleset, new.options):
        raise RefusedError(422, "refused", "the service opens no file that a request names")
    if id is None and key is not None:
        # The same key leads to the same log, so the log alone can tell a repeat.
        id = r.id_from(hashlib.sha256(key.encode()).digest()[:10])
    try:
        draft = _drafted(archive, drafter, id)
        draft.records[0] = replace(draft.records[0], key=key, request=repeats.digest(new))
        replay, notices = archive.store(draft).replay, draft.notices
    except IstanbulError:
        # A repeat is answered even if the request could no longer be carried out.
        if key is None or id is None or not (path := archive.path_of(id)).is_file():
            raise
        if (game := Game(path)).records[0].key != key:
            raise
        replay = repeats.as_first_answered(game, game.records[0], new)
        notices = _notices_again(archive, drafter, id)
    return m.StartedGame(**asdict(game_at(replay, 1)), notices=tuple(notices))


def _names_a_file(ruleset: str, options: Collection[str]) -> bool:
    with suppress(registry.MissingRulesetError):  # A pad opens no file.
        return any(name in options for name in registry.load(ruleset).setup.file_options)
    return False


def _notices_again(archive: Archive, drafter: Drafter, id: str) -> list[str]:
    with suppress(IstanbulError):
        return _drafted(archive, drafter, id).notices
    return []


def _drafted(archive: Archive, drafter: Drafter, id: str | None) -> Draft:
    try:
        draft = drafter(id)
    except NotFoundError as error:
        raise RefusedError(422, "refused", str(error)) from None
    except (TypeError, ValueError, AttributeError, RecursionError) as error:
        # A ruleset prepares its options from text; JSON can be of any shape.
        raise RefusedError(422, "invalid", f"an option has the wrong shape: {error}") from None
    details = draft.replay.details
    people = [seat.name for seat in details.seats if seat.player]
    doubts = near_names(archive, details.title.name, people, details.location or "", id)
    draft.notices[:0] = [near.told for near in doubts]
    return draft
