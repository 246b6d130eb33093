import pytest


@pytest.fixture
def complete(cli, monkeypatch):
    """What bash is offered for the last word of a line."""
    cli("new", "dice", "Zoë", "Ben", "--id", "friday")
    cli("log", "Azul", "Zoë=3", "Zack=4", "--id", "sunday")

    def offers(line):
        monkeypatch.setenv("_ISTANBUL_COMPLETE", "complete_bash")
        monkeypatch.setenv("COMP_WORDS", f"istanbul {line}")
        monkeypatch.setenv("COMP_CWORD", str(len(line.split(" "))))
        return cli().out.split()

    return offers


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("rev", ["review"]),
        ("review --ht", ["--html"]),
        ("new b", ["board"]),
        ("show ", ["last", "friday", "sunday"]),
        ("fix f", ["friday"]),
        ("new dice Ben Z", ["Zoë", "Zack"]),
        ("list --player B", ["Ben"]),
    ],
)
def test_the_shell_completes(complete, line, offered):
    assert complete(line) == offered
