"""The sample games that come with the package."""

import shutil
from pathlib import Path

from istanbul.archive import Archive
from istanbul.log.file import SUFFIX


def copy_samples(archive: Archive) -> None:
    package = Path(__file__).parent
    # A wheel has them inside the package, and a checkout beside it.
    folder = package / "logs" if (package / "logs").is_dir() else package.parent / "logs"
    archive.folder.mkdir(parents=True, exist_ok=True)
    for log in folder.glob(f"*{SUFFIX}"):
        if not (archive.folder / log.name).exists():
            shutil.copyfile(log, archive.folder / log.name)
