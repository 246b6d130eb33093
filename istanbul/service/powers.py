"""What a table link may write: the play of its own game, and nothing that is the owner's."""

from istanbul.game.game import Game
from istanbul.log import records as r
from istanbul.service.access import Caller, Role
from istanbul.service.problems import RefusedError


def may_step_over(role: Role, record: r.Record) -> bool:
    """Whether a role may undo or redo a record: only one that it could have written."""
    if role == "owner" or isinstance(record, r.Add | r.Fix | r.Insert | r.Strike | r.Note):
        return True
    if not isinstance(record, r.Edit):
        return False
    of_seats = {name for seat in (*record.seats, *(record.seating or ())) for name in seat.fields}
    if isinstance(record, r.Finish):
        is_plain = record.fields.keys() == {"status"} or record.request is not None
        return is_plain and of_seats <= {"won"}
    is_seating = "name" in of_seats and of_seats <= {"player", "name", "ids", "team"}
    return is_seating and record.fields.keys() <= {"options"} and record.request is not None


def require_allowed(caller: Caller, game: Game, record: r.Record | None = None) -> None:
    """Refuse a link's write to this game, or this record in particular."""
    if caller.link is None:
        return
    if not caller.link.is_for(game.replay.header):
        raise RefusedError(401, "unauthorized", "this link was for a game that is gone")
    if game.replay.history.voided:
        raise RefusedError(403, "forbidden", "this game is voided; only its owner can restore it")
    if isinstance(record, r.Undo | r.Redo):
        target = next(each for each in game.records if each.id == record.target)
        if not may_step_over(caller.role, target):
            verb = record.__struct_config__.tag
            detail = f"that would {verb} a change by the owner; a link can fix or strike a line"
            raise RefusedError(403, "forbidden", detail)
