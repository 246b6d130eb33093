"""What renames and merges add up to: who each id is now, and what they are called."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from istanbul.log.details import Details, Seat, Title
from istanbul.people.events import Kind, Merged, NameEvent
from istanbul.text import name_key


class Register:
    """The players, or the titles. An id that no event touches stands for itself."""

    def __init__(self, events: Iterable[NameEvent] = ()) -> None:
        self._merged_into: dict[str, str] = {}
        self._names: dict[str, str] = {}
        self._bearers: dict[str, str] = {}
        for event in events:
            self._take(event)

    def _take(self, event: NameEvent) -> None:
        subject = self._root(event.id)
        self._names.setdefault(subject, event.was)
        self._bearers.setdefault(name_key(event.was), subject)
        if isinstance(event, Merged):
            into = self._root(event.into)
            self._names.setdefault(into, event.name)
            self._bearers[name_key(self._names[into])] = into
            if into != subject:
                self._merged_into[subject] = into
        else:
            self._names[subject] = event.name
            self._bearers[name_key(event.name)] = subject

    def _root(self, id: str) -> str:
        while id in self._merged_into:
            id = self._merged_into[id]
        return id

    def id(self, recorded: str) -> str:
        """The id in force for one in a game's log."""
        # An import makes an id of a name, and may know a person only by their new one.
        return self._root(recorded if recorded in self._names else self.typed(recorded))

    def name(self, recorded: str, default: str) -> str:
        """The name in force for an id in a game's log."""
        return self._names.get(self.id(recorded), default)

    def typed(self, name: str) -> str:
        """The id to record for a typed name. Merges are not followed, so they can be undone."""
        key = name_key(name)
        return self._bearers.get(key, key)

    def touched(self, id: str) -> bool:
        return id in self._names

    def changes(self) -> Iterator[tuple[str, str, str]]:
        """Each recorded id that is affected, with its id and name in force."""
        for recorded in self._names.keys() | self._bearers.keys():
            yield recorded, self.id(recorded), self._names[self.id(recorded)]


class Names:
    """`problem` says why some events could not be read, if that is so."""

    def __init__(self, events: Iterable[NameEvent] = (), problem: str | None = None) -> None:
        self._events = tuple(events)
        self.problem = problem
        self.players = Register(each for each in self._events if each.kind == "player")
        self.titles = Register(each for each in self._events if each.kind == "title")

    def of(self, kind: Kind) -> Register:
        return self.players if kind == "player" else self.titles

    def shown(self, details: Details) -> Details:
        """The details with the names in force. Ids stay as recorded, since edits refer to them."""
        return self._applied(details, ids=False)

    def resolved(self, details: Details) -> Details:
        """The details with the names and the ids in force, as an export wants them."""
        return self._applied(details, ids=True)

    def _applied(self, details: Details, ids: bool) -> Details:
        if not self._events:
            return details

        def title(old: Title) -> Title:
            id = self.titles.id(old.id) if ids else old.id
            return replace(old, id=id, name=self.titles.name(old.id, old.name))

        def seat(old: Seat) -> Seat:
            if old.player is None:
                return old
            id = self.players.id(old.player) if ids else old.player
            return replace(old, player=id, name=self.players.name(old.player, old.name))

        return replace(
            details,
            title=title(details.title),
            seats=tuple(map(seat, details.seats)),
            expansions=tuple(map(title, details.expansions)),
        )


AS_RECORDED = Names()
