"""Files of SQL views, as the core and the rulesets write them."""

import re
from pathlib import Path

_BLOCK = r"((?:^--.*\n)*)^(CREATE (VIEW|MACRO) (\w+)(?s:.*?));$"


def view_blocks(path: Path) -> list[tuple[str, str, str, str]]:
    """The comment lines, statement, kind and name of each view or macro in the file."""
    return re.findall(_BLOCK, path.read_text(encoding="utf-8-sig"), re.MULTILINE)
