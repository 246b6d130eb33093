"""What a pad's TOML file may say. Logs hold such files, so every key here is permanent."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from istanbul import limits


def _help(text: str) -> Meta:
    return Meta(description=text)


Number = Annotated[float, Meta(ge=-limits.PAD_NUMBER, le=limits.PAD_NUMBER)]
Whole = Annotated[int, Meta(ge=-limits.PAD_NUMBER, le=limits.PAD_NUMBER)]
Seats = Annotated[int, Meta(ge=1, le=limits.PAD_SEATS)]
# Not tuple[Seats, Seats]: beside a bounded number in a union, that crashes msgspec 0.23.
Span = Annotated[tuple[Seats, ...], Meta(min_length=2, max_length=2)]
Text = Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)]
NumberOrFormula = Number | str


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class FieldDefinition(Part, frozen=True):
    """Something that people write down. It is a number unless it says otherwise."""

    label: Annotated[Text, _help("Its heading, if that is not its name")] = ""
    help: Annotated[str, _help("What to enter")] = ""
    of: Annotated[Literal["player", "team", "table"], _help("Who has one")] = "player"
    yes_no: Annotated[bool, _help("It is yes or no")] = False
    choices: Annotated[tuple[Text, ...], _help("It is one of these words")] = ()
    picks: Annotated[
        Seats | Span | Literal["any"] | None,
        _help('It picks so many players or teams: 1, [1, 2] or "any"'),
    ] = None
    min: Annotated[NumberOrFormula | None, _help("The lowest number allowed")] = None
    max: Annotated[NumberOrFormula | None, _help("The highest number allowed")] = None
    step: Annotated[int, Meta(ge=1, le=limits.NUMBER), _help("It is a multiple of this")] = 1
    values: Annotated[tuple[Whole, ...], _help("The only numbers allowed")] = ()
    never: Annotated[tuple[Whole, ...], _help("Numbers that cannot occur")] = ()
    decimals: Annotated[bool, _help("It need not be a whole number")] = False
    optional: Annotated[bool, _help("It can be left out, and is then 0, no or nobody")] = False
    default: Annotated[Number | Text | bool | None, _help("Its value when it is left out")] = None
    when: Annotated[str | None, _help("It is asked for only when this holds")] = None
    offer: Annotated[NumberOrFormula | None, _help("A value to offer at the table")] = None
    points: Annotated[
        NumberOrFormula | None, _help("What each one scores, or a formula for its points")
    ] = None
    made: Annotated[str | None, _help("For reports: it is a bid, and made if this holds")] = None
    dice: Annotated[
        Annotated[int, Meta(ge=1, le=10)] | None,
        _help("For reports: it is the sum of so many six-sided dice"),
    ] = None


class OptionDefinition(Part, frozen=True):
    """A house rule or an expansion, which `--set` chooses."""

    help: Annotated[str, _help("What it changes")] = ""
    default: Annotated[
        Whole | bool | str | None, _help("A number, true or false, or a formula of `players`")
    ] = None
    choices: Annotated[tuple[Text, ...], _help("Its words, of which the first is the default")] = ()
    min: Whole = 0
    max: Whole = limits.NUMBER


class RunningDefinition(Part, frozen=True):
    """Something that is carried from one round to the next."""

    next: Annotated[str, _help("Its new value when a round closes")]
    start: Annotated[NumberOrFormula | bool, _help("Its value before the first round")] = 0
    label: Annotated[Text, _help("With a label, it is shown beside the score")] = ""


class CheckDefinition(Part, frozen=True):
    """A rule. A line that breaks it is refused, or kept and flagged if it is forced."""

    holds: Annotated[str, _help("What must be true")]
    message: Annotated[str, _help("The reason to give; {a formula} is filled in")]
    id: Annotated[str, Meta(pattern=r"^[\w-]{0,60}$"), _help("Its name in flags")] = ""


class RemarkDefinition(Part, frozen=True):
    """Something to keep in sight at the table."""

    message: Annotated[str, _help("What to say; {a formula} is filled in")]
    when: Annotated[str | None, _help("It is shown only when this holds")] = None


class Example(Part, frozen=True):
    """A worked game, which `pads check` plays."""

    players: tuple[Text, ...]
    lines: tuple[str, ...]
    totals: Annotated[tuple[float, ...] | None, _help("The scores at the end, by seat")] = None
    winners: tuple[Text, ...] | None = None
    flagged: Annotated[tuple[int, ...], _help("The lines that break a check, from 1")] = ()
    teams: dict[str, tuple[Text, ...]] = {}
    options: dict[str, Any] = {}


AnyField = NumberOrFormula | FieldDefinition
AnyOption = Whole | bool | tuple[Text, ...] | OptionDefinition
Fields = tuple[Text, ...] | dict[str, AnyField]
Table = tuple[Number | Text, ...] | dict[str, Number | Text]


class Definition(Part, frozen=True):
    """A pad: how one title is scored."""

    name: Annotated[Text, Meta(min_length=1), _help("The game's title")]
    also_called: Annotated[tuple[Text, ...], _help("Its other names")] = ()
    bgg: Annotated[Whole | None, _help("Its number on BoardGameGeek")] = None
    about: Annotated[str, _help("What players should know, such as what is assumed")] = ""
    players: Annotated[Seats | Span, _help("How many play: 4, or [fewest, most]")] = (
        1,
        limits.PAD_SEATS,
    )
    teams: Annotated[Seats | None, _help("It is played by so many teams")] = None
    uneven_teams: Annotated[bool, _help("The teams may differ in size")] = False
    cooperative: Annotated[bool | str, _help("The players win or lose together")] = False
    lowest_wins: Annotated[bool | str, _help("The lowest total wins")] = False
    turns: Annotated[
        bool | str,
        _help("Each line is one player's turn: in seat order, or whoever this holds for"),
    ] = False
    dealer: Annotated[
        bool | str, _help("There is a dealer: in seat order, or whoever this holds for")
    ] = False
    rounds: Annotated[Whole | str | None, _help("How many rounds there are")] = None
    round_ends: Annotated[
        str | None, _help("Where a round has several rows: what is true of its last")
    ] = None
    ends: Annotated[str | None, _help("Play stops when this holds for anybody")] = None
    wins: Annotated[str | None, _help("At the end, whoever this holds for has won")] = None
    sudden_win: Annotated[str | None, _help("Whoever this holds for wins at once")] = None
    ties: Annotated[tuple[str, ...], _help("Tie-breaks in order; the highest wins each")] = ()
    options: Annotated[dict[str, AnyOption], _help("House rules and expansions")] = {}
    fields: Annotated[Fields, _help("What is written down in each round or turn")] = ()
    boxes: Annotated[Fields, _help("What each player fills in once, one a turn")] = ()
    categories: Annotated[Fields, _help("What is written down once, at the end")] = ()
    tables: Annotated[dict[str, Table], _help("Lists and tables that formulas look up")] = {}
    values: Annotated[dict[str, NumberOrFormula], _help("Named steps of a longer formula")] = {}
    score: Annotated[dict[str, NumberOrFormula], _help("What each round adds to the total")] = {}
    running: Annotated[dict[str, RunningDefinition], _help("What rounds carry over")] = {}
    bonuses: Annotated[
        dict[str, NumberOrFormula], _help("Points that count for as long as they apply")
    ] = {}
    checks: tuple[CheckDefinition, ...] = ()
    remarks: tuple[RemarkDefinition, ...] = ()
    examples: tuple[Example, ...] = ()
