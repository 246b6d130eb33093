"""The routes that look through the archive: its games, its names, and what a new play starts as."""

import asyncio

from duckdb import DuckDBPyConnection
from msgspec.structs import asdict

from istanbul import play_form
from istanbul.engine import registry
from istanbul.engine.options import documented_options, option_choices
from istanbul.engine.protocol import AnyRuleset
from istanbul.query import cache, completion, listing
from istanbul.service import messages as m
from istanbul.service.calls import Call


async def list_games(call: Call[m.GamesQuery]) -> m.GameList:
    """The games: those in progress, then the newest."""
    fields = asdict(call.given)
    limit, offset = fields.pop("limit"), fields.pop("offset")
    wanted = listing.Filter(**fields)

    def work(tables: DuckDBPyConnection) -> m.GameList:
        games = listing.list_games(tables, wanted, limit, offset)
        is_all = not offset and len(games) < limit
        total = len(games) if is_all else listing.count_games(tables, wanted)
        return m.GameList(games, total, cache.problems(tables))

    return await call.service.ask(work)


async def suggest(call: Call[m.SuggestionsQuery]) -> m.Suggestions:
    """Titles, people, places, expansions or roles for what is typed, the recent ones first."""
    asked, folder = call.given, call.service.archive.folder

    def work(tables: DuckDBPyConnection) -> m.Suggestions:
        known = completion.known(tables, folder, asked.kind, asked.title)
        return m.Suggestions(completion.matching(known, asked.typed, asked.limit))

    return await call.service.ask(work)


async def propose_play(call: Call[m.ProposalQuery]) -> m.Proposal:
    """What a new play starts from: the last people and place, and the title's own ways."""
    archive, asked = call.service.archive, call.given

    def work() -> m.Proposal:
        rules = registry.find(asked.ruleset, archive.folder)
        return m.Proposal(play_form.defaults(archive, asked.title), _summary(rules))

    return await asyncio.to_thread(work)


async def show_play(call: Call[None]) -> m.StoredPlay:
    """A game's details as a form to edit, and as the start of another with the same people."""
    return await call.service.tables.use(
        call.game_id,
        lambda game: m.StoredPlay(
            play_form.play_of(game.replay),
            play_form.again(game.replay),
            _summary(game.replay.rules),
            play_form.chosen_options(game.replay),
            has_turns=bool(game.replay.lines) or game.replay.status == "playing",
            seq=game.seq,
        ),
    )


async def list_rulesets(call: Call[None]) -> m.RulesetList:
    """The installed rulesets, with their options and examples of their notation."""
    return m.RulesetList([*map(_summary, await asyncio.to_thread(registry.loadable))])


def _summary(rules: AnyRuleset) -> m.RulesetSummary:
    choices = option_choices(rules)
    return m.RulesetSummary(
        name=rules.name,
        title=rules.title,
        fewest_players=rules.seats[0],
        most_players=rules.seats[-1],
        options=[m.RulesetOption(*each, choices[each[0]]) for each in documented_options(rules)],
        examples=dict(rules.notation.examples),
        teams=rules.setup.teams.count if rules.setup.teams else 0,
        about=rules.about,
    )
