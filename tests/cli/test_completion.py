import pytest


@pytest.fixture
def complete(cli, monkeypatch):
    """What bash is offered for the last word of a line."""
    cli("new", "dice", "Zoë", "Ben", "--id", "friday")
    cli("log", "Azul", "Zoë=3", "Zack=4", "--id", "sunday")

    cli("log", "Love Letter", "Mary Ann=1", "--place", "Zoë's café", "--role", "Mary Ann=Spy",
        "--expansion", "Big Box", "--id", "monday")  # fmt: skip

    def offers(line):
        words = ["istanbul", *line.split(" ")]
        monkeypatch.setenv("_ISTANBUL_COMPLETE", "complete_bash")
        monkeypatch.setenv("COMP_WORDS", "\n".join(words).replace("_", " "))
        monkeypatch.setenv("COMP_CWORD", str(len(words) - 1))
        return cli().out.splitlines()

    return offers


def test_the_shell_completes(complete):
    offered = {
        "rev": ["review"],
        "review --ht": ["--html"],
        "new boa": ["board"],
        "show ": ["last", "friday", "monday", "sunday"],
        "fix f": ["friday"],
        "new dice Ben z": ["Zoë", "Zack"],
        "list --player B": ["Ben"],
        "log love": ["Love\\ Letter"],
        "log love\\_l": ["Love\\ Letter"],
        'log "love_l': ["Love Letter"],
        "log Azul Zoë = 3 ma": ["Mary\\ Ann"],
        "log Azul --place zoe": ["Zoë\\'s\\ café"],
        "edit last --expansion b": ["Big\\ Box"],
        "edit last --role Ben = s": ["Spy"],
        "edit last --team Red = Ben,za": ["Ben,Zack"],
    }
    assert {line: complete(line) for line in offered} == offered
