"""A review as one HTML file that loads nothing. All but the stepping works without scripts."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from istanbul.analysis.review import outline
from istanbul.analysis.review.findings import Review, points
from istanbul.analysis.review.page import chart, frames
from istanbul.analysis.review.page.table import score_sheet
from istanbul.game import narration
from istanbul.game.replay import Replay
from istanbul.presentation import markup
from istanbul.presentation.markup import colour, document, pawn, tag, text
from istanbul.presentation.scene import scene_at
from istanbul.presentation.score_table import score_table

_MOST_ROWS = 200
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


def page(replay: Replay, review: Review) -> str:
    details = replay.details
    facts = [str(details.played_on or ""), details.location, "simulated" * replay.header.simulated]
    header = tag(
        "header",
        tag("h1", text(details.title.name)),
        tag("p", tag("strong", narration.verdict(replay))),
        tag("p.muted", " · ".join(filter(None, facts))),
        tag("p", " ".join(review.story)),
    )
    stepper = tag(
        "nav",
        tag("button", "‹", id="back", aria_label="Previous turn"),
        tag(
            "input", id="turn", type="range", max=replay.turn, value=replay.turn, aria_label="Turn"
        ),
        tag("button", "›", id="next", aria_label="Next turn"),
        hidden="",
    )
    findings = tag("section", *_findings(review), *(tag("p.muted", n) for n in review.notes))
    if review.basis == "categories":
        body = tag("body.narrow", header, findings)
    else:
        charts = chart.charts(replay, review)
        game = tag("section.game", *charts, stepper, *frames.frames(replay, review))
        if table := score_table(scene_at(replay), _MOST_ROWS):
            findings.append(
                tag("details", tag("summary", "Score sheet"), score_sheet(table), open="")
            )
        body = tag("body", header, tag("main", game, findings), tag("script", _asset("page.js")))
    title, story = f"{details.title.name}: review", " ".join(review.story)
    return document(title, _asset("page.css"), _POLICY, body, story)


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _item(turn: int, *content: Element | str, moment: str = "") -> Element:
    link = tag("a.turn", moment or f"Turn {turn}", href=f"#{turn}")
    return tag("li", link, tag("div", *content))


def _section(section: outline.Section) -> Iterator[Element]:
    yield tag("h2", section.title)
    if section.table:
        yield tag("div.sheet", markup.table(section.table[0], section.table[1:]))
    yield from (tag("p", item.text) for item in section.items if item.turn is None)
    at_turns = (
        _item(item.turn, item.text, moment=item.moment)
        for item in section.items
        if item.turn is not None
    )
    yield tag("ul", *at_turns)


def _findings(review: Review) -> Iterator[Element]:
    for section in outline.sections(replace(review, story=[])):  # The story is in the header.
        yield from _section(section)
    if review.luck is not None:
        yield tag("h2", outline.LUCK)
        yield from _luck(review, review.luck)
    if review.better_moves is not None:
        yield tag("h2", "Better moves")
        items = [
            _item(
                move.turn,
                tag(
                    "p", "Played ", tag("code", move.played), ". Better: ", tag("code", move.shown)
                ),
                move.text,
            )
            for move in review.better_moves
        ]
        yield tag("ul", *items) if items else tag("p", outline.NO_BETTER_MOVE)


def _luck(review: Review, totals: list[float]) -> Iterator[Element]:
    if not any(totals):
        yield tag("p", outline.NO_LUCK)
        return
    most = max(map(abs, totals))
    moments = zip(totals, review.best_moments, review.worst_moments, strict=True)
    for seat, (total, best, worst) in enumerate(moments, 1):
        width = 50 * abs(total) / most
        bar = tag("i", style=f"width:{width:.1f}%;margin-left:{50 - width * (total < 0):.1f}%")
        name = tag("span.name", text(review.players[seat - 1]))
        yield tag(
            f"div.luck.{colour(seat)}",
            pawn(seat),
            name,
            tag("span.bar", bar),
            tag("b", points(total)),
        )
        items = [
            _item(moment.turn, tag("b", f"{label}, {points(moment.luck)}: "), moment.text)
            for label, moment in (("Best", best), ("Worst", worst))
            if moment
        ]
        yield tag("ul", *items)
