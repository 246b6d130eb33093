import doctest
import re
import subprocess
import sys

import istanbul
from istanbul.query.reports.catalogue import REPORTS
from istanbul.query.results import cell
from tabletop import DICE_OPENING, ROOT

PAGE = ROOT / "docs" / "sql.md"


def test_the_manual_lists_every_report():
    page = (ROOT / "docs" / "statistics.md").read_text(encoding="utf-8")
    table = page.partition("| about | reports |")[2].partition("\n\n")[0]
    assert sorted(re.findall("`(.+?)`", table)) == sorted(REPORTS)


def test_each_recipe_gives_the_first_row_that_it_shows(cli, archive, six_plays):
    cli("edit", "p1", "--expansion", "Letters & Seals")
    cli("new", "dice", "Ann", "Ben", "Cy", "--id", "d", "--date", "2024-01-20")
    cli("add", "d", *DICE_OPENING, "Cy: pass", "--force")
    cli("finish", "d", "--winner", "Cy")
    page = PAGE.read_text(encoding="utf-8")
    recipes = re.findall(r"```sql\n(.*?)\n-- ([^\n]*)\n```", page, re.DOTALL)
    assert len(recipes) == page.count("```sql") >= 5
    found = []
    with istanbul.connect(archive, reviews=True) as tables:
        for query, _ in recipes:
            values = {"player": "Ann"} if "$player" in query else None
            found.append((query, ", ".join(map(cell, tables.execute(query, values).fetchone()))))
            tables.execute("RESET VARIABLE stats_titles")
    assert [pair for pair in found if pair not in recipes] == []


def test_the_api_s_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(PAGE), False, encoding="utf-8")
    assert (failed, attempted > 5) == (0, True)


def test_every_public_name_exists_and_is_documented():
    page = PAGE.read_text(encoding="utf-8")
    for name in istanbul.__all__:
        assert getattr(istanbul, name).__name__ == name and f"`{name}" in page


def test_importing_the_package_loads_nothing_heavy():
    check = "import istanbul, sys; assert not {'duckdb', 'msgspec'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", check], check=True)
