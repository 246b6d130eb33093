"""A ruleset's page lists exactly the rule ids, options and foreign words that it has."""

import ast
import re

import pytest

from istanbul.engine import registry
from istanbul.engine.options import documented_options, parse_settings, resolve_options
from istanbul.engine.words import Words
from tabletop import ROOT

RULESETS = ["board", "dice", "lite"]


def page(name):
    return (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")


def column(text, heading):
    """The cells under a heading, which only one table of the page may have."""
    tables = [
        [[cell.strip() for cell in row.strip("|").split("|")] for row in table.splitlines()]
        for table in re.findall(r"(?:^\|.*\|\n)+", text, re.MULTILINE)
    ]
    [(headings, _, *rows)] = [table for table in tables if heading in table[0]]
    return [row[headings.index(heading)] for row in rows]


def code_in(cell):
    return re.findall("`(.*?)`", cell)


def rule_ids_in_source(name):
    files = (ROOT / "istanbul/rulesets/istanbul" / name).rglob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    texts = {node.value for node in nodes if isinstance(node, ast.Constant)}
    return {
        text.removeprefix(f"{name}.")
        for text in texts
        if isinstance(text, str) and re.fullmatch(rf"{name}\.\S*", text)
    }


def check_rule_ids(name, text):
    listed = code_in(text.partition("## Rule ids")[2].split("\n\n")[2])
    assert sorted(listed) == sorted(rule_ids_in_source(name))


def check_options(name, text):
    rules = registry.load(name)
    defaults = {option: default for option, default, _ in documented_options(rules)}
    named = [code for cell in column(text, "option") for code in code_in(cell)]
    assert sorted(code.partition("=")[0] for code in named) == sorted(defaults)
    if name == "lite":
        others = [code for code in named if code != "start=CELL"]
    else:
        stated = [code_in(cell)[0] for cell in column(text, "default")]
        assert dict(zip(named, stated, strict=True)) == defaults
        cells = zip(named, column(text, "otherwise"), strict=True)
        others = [f"{option}={code_in(cell)[0]}" for option, cell in cells if cell.startswith("`")]
    usual = resolve_options(rules, {}, 2, ROOT / "docs")
    for setting in others:
        assert resolve_options(rules, parse_settings([setting]), 2, ROOT / "docs") != usual


def check_words(name, text):
    def meaning(phrase):
        registry.load(name).notation.translate(words := Words(phrase))
        return [NATIVE.get(word, word) for word in words.all]

    language = "German" if name == "dice" else "Persian"
    for english, foreign in zip(column(text, "English"), column(text, language), strict=True):
        wanted, phrases = code_in(english), foreign.split(", ")
        wanted *= len(phrases) // len(wanted)
        assert [meaning(phrase) for phrase in phrases] == [[word] for word in wanted]


# The Persian verbs that may follow their goods stay Persian.
NATIVE = {"خرید": "buy", "فروش": "sell", "معاوضه": "swap", "تبدیل": "upgrade", "دیگر": "other"}


@pytest.mark.parametrize("name", RULESETS)
def test_the_page_lists_each_rule_id_once(name):
    check_rule_ids(name, page(name))


@pytest.mark.parametrize("name", RULESETS)
def test_the_page_lists_each_option_with_its_values(name):
    check_options(name, page(name))


@pytest.mark.parametrize("name", ["dice", "lite"])
def test_the_foreign_words_mean_what_the_page_says(name):
    check_words(name, page(name))


@pytest.mark.parametrize(
    ("name", "check", "right", "wrong"),
    [
        ("dice", check_rule_ids, "`roll-first`, ", ""),
        ("dice", check_rule_ids, "`roll-first`, ", "`roll-first`, `passed`, "),
        ("board", check_rule_ids, "`setup-timing`", "`setup`"),
        # The option is still named in an example, which is not its description.
        ("dice", check_options, "| `tiles_stack` |", "| |"),
        ("dice", check_options, "| `fewer_actions` | `yes`", "| `fewer_actions` | `no`"),
        ("board", check_options, "| `yellow_once` †", "| `yellow_once`, `red_once` †"),
        ("board", check_options, "`generous`:", "`printed`:"),
        ("lite", check_options, "`start=CELL`", ""),
        ("dice", check_words, "Stoffe, Obst", "Obst, Stoffe"),
    ],
)
def test_a_wrong_page_is_noticed(name, check, right, wrong):
    assert page(name).count(right) == 1
    with pytest.raises(AssertionError):
        check(name, page(name).replace(right, wrong))
