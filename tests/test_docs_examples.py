"""The manual's `console` blocks are run, and its links are followed.

The blocks of one page run in order, in an empty folder with an empty archive. The lines under a
command are its stdout and then its stderr, where `...` stands for any text or any lines. A `toml`
block that starts with a `name` is saved as a pad of the archive, as its reader is told to do.
"""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(?:console\n|toml\n(?=name = ))(.*?)^```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(
    r"(?P<line>(?:\\\n|[^\n])*?)(?: *<<'?EOF'?\n(?P<input>.*?)^EOF)?\n(?P<shown>.*)",
    re.DOTALL | re.MULTILINE,
)


def text_of(page):
    return page.read_text(encoding="utf-8")


def commands(page, pads):
    for block in BLOCK.findall(text_of(page)):
        if pad := re.match(r'name = "(\w+)"', block):
            yield shlex.join(["cat", ">", str(pads / f"{pad[1].lower()}.toml")]), block, ""
            continue
        assert block.startswith("$ "), block
        for command in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            yield COMMAND.fullmatch(command).group("line", "input", "shown")


def as_pattern(shown):
    return "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line).replace(r"\.\.\.", ".*") + r"\n"
        for line in map(str.rstrip, shown.rstrip().splitlines())
    )


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(text_of(p))], ids=lambda p: p.name
)
def test_the_examples_give_what_they_show(page, cli, archive, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line, given, shown in commands(page, archive.folder / "pads"):
        program, *arguments = shlex.split(line.replace("\\\n", " "), comments=True)
        if program == "cat":
            Path(arguments[-1]).parent.mkdir(parents=True, exist_ok=True)
            Path(arguments[-1]).write_text(given, encoding="utf-8")
            continue
        assert program == "istanbul", f"a console block can run only istanbul and cat: {line}"
        code = re.search(r"# exit (\d)$", line)
        ran = cli(*arguments, stdin=given or "", code=int(code[1]) if code else 0)
        printed = "".join(
            f"{each.rstrip()}\n" for each in (ran.out + ran.err).rstrip().splitlines()
        )
        if shown.strip():
            assert re.fullmatch(as_pattern(shown), printed), f"$ {line}\n{printed}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"{page.name}: {link}"


def test_every_link_leads_somewhere():
    assert [link for page in PAGES for link in broken_links(page)] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []
