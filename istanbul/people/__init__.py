"""The names in force for players and titles, laid over the permanent ids in the games' logs."""

from istanbul.people.book import names_in
from istanbul.people.names import AS_RECORDED, Names

__all__ = ["AS_RECORDED", "Names", "names_in"]
