"""Errors whose message is meant for the user: what went wrong, where, and what to do."""


class IstanbulError(Exception):
    """Something was refused or failed, and nothing was half-written."""


class NotFoundError(IstanbulError):
    """A game, turn, player or ruleset that does not exist."""


class ConflictError(IstanbulError):
    """Somebody else wrote first."""


class AlreadyAppliedError(ConflictError):
    """A write whose idempotency key is in the log already, in the record `seq`."""

    def __init__(self, seq: int) -> None:
        super().__init__(f"this was already recorded, as record {seq}")
        self.seq = seq


class NotationError(IstanbulError):
    """A line that cannot be read, as opposed to one that breaks a rule."""


class IncompleteError(NotationError):
    """A line that stops in the middle of a step; more typing may mend it.

    `offers` are words that could come next, and `keys` letters that the next word is made of,
    each with its label. `length` is the number of letters wanted, or 0 if that is open.
    """

    def __init__(
        self,
        message: str,
        offers: dict[str, str] | None = None,
        keys: dict[str, str] | None = None,
        length: int = 0,
    ) -> None:
        super().__init__(message)
        self.offers, self.keys, self.length = offers or {}, keys or {}, length


class UnreadableLogError(IstanbulError):
    """A log that cannot be opened as a game."""


class DamagedLogError(UnreadableLogError):
    """A log whose bytes are not the ones that were written."""


class NewerLogError(UnreadableLogError):
    """A log that a later release wrote."""


def explain(error: IstanbulError | OSError) -> str:
    """The message to show for an error that is not a bug."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
