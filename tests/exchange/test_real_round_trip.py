"""Other people's files go back field by field."""

import json
import re
from xml.etree.ElementTree import fromstring

import pytest

from effort import with_more_effort

BACKUPS = ["commas", "small", "sums", "trimmed", "pair_later"]
BACKUPS += [pytest.param("pair_earlier", marks=with_more_effort)]
PAGES = ["by_game", "flags", "joined", "no_winners", "small", "page1", "page2", "page3"]


@pytest.mark.parametrize("name", BACKUPS)
def test_a_backup_goes_back_with_every_field_as_it_was(cli, real_files, name):
    path = real_files / "plays" / f"bgstats_{name}.json"
    cli("import", path)
    came, went = json.loads(path.read_bytes()), cli("export", "--format", "bgstats").json
    came.get("userInfo", {}).pop("cloudEmail", None)
    for file in (came, went):
        file["plays"] = {play["uuid"]: play for play in file["plays"]}
    for key, value in came.items():
        assert went[key] == value, key


@pytest.mark.parametrize("name", PAGES)
def test_a_page_goes_back_with_every_attribute_as_it_was(cli, real_files, name):
    def pages(text):
        return fromstring(f"<all>{re.sub(r'<[?]xml.*?>', '', text)}</all>")

    def plays(root):
        return {
            play.get("id"): [(e.tag, e.items(), (e.text or "").strip()) for e in play.iter()]
            for play in root.iter("play")
        }

    path = real_files / "plays" / f"bgg_{name}.xml"
    cli("import", path)
    came, went = pages(path.read_text("utf-8")), pages(cli("export", "--format", "bgg").out)
    assert plays(went) == plays(came)
    for key in ("username", "userid", "termsofuse"):
        assert went[0].get(key) == came[0].get(key)
