"""A ruleset's page lists every rule id and option that it has."""

import re

import pytest

from istanbul.engine import registry
from istanbul.engine.options import documented_options
from tabletop import ROOT


@pytest.mark.parametrize("name", ["board", "dice", "lite"])
def test_the_page_lists_the_rule_ids_and_the_options(name):
    page = (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")
    files = (ROOT / "istanbul/rulesets/istanbul" / name).glob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    rows = re.findall(r"^\| (`.*?) \|", page.partition("## Rule ids")[2], re.MULTILINE)
    listed = re.findall("`(.*?)`", "".join(rows))
    assert set(listed) == set(re.findall(rf'"{name}\.([a-z-]+)"', source))
    options = [option for option, _, _ in documented_options(registry.load(name))]
    assert [option for option in options if not re.search(f"`{option}[`=]", page)] == []
