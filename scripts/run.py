"""Run a command in the project's own environment, which is set up on first use.

`python scripts/run.py pytest` is `uv run pytest`, on a machine that may not have uv.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"


def find_uv() -> str:
    programs = TOOLS / ("Scripts" if os.name == "nt" else "bin")
    if found := shutil.which("uv") or shutil.which("uv", path=programs):
        return found
    print(f"Installing uv into {TOOLS}", file=sys.stderr)
    venv.create(TOOLS, with_pip=True)
    pip = [programs / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "uv"]):
        sys.exit("uv could not be installed; check the connection and try again")
    return str(programs / "uv")


if __name__ == "__main__":
    command = [find_uv(), "run", "--project", str(ROOT), *sys.argv[1:]]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
