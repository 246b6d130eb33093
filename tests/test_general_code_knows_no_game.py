"""The words of the Istanbul games stay with their rulesets and the importer of their moves."""

import re

from tabletop import ROOT

WORDS = re.compile(r"rub(y|ies)|\blira|\bgoods|mosque|caravansary|wainwright|sultan", re.IGNORECASE)
THEIR_OWN = ("istanbul/rulesets/istanbul/", "istanbul/exchange/moves/")


def test_no_general_file_names_a_component_of_istanbul():
    sources = [
        path
        for folder in ("istanbul", "cli", "tui")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".js", ".sql", ".css", ".tcss", ".html")
    ]
    assert any(WORDS.search(path.read_text(encoding="utf-8")) for path in sources)
    found = [
        f"{name}:{number}: {line.strip()}"
        for path in sources
        if not (name := path.relative_to(ROOT).as_posix()).startswith(THEIR_OWN)
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        # A command's help may take its example from any game.
        if WORDS.search(line) and "Example: istanbul " not in line
    ]
    assert found == []
