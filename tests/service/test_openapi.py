import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

import served
from effort import EFFORT
from istanbul.archive import Archive
from istanbul.service.routes import OPERATIONS
from make_schemas import FOLDER

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
SCHEMA = schemathesis.openapi.from_path(FOLDER / "openapi.json")
# A stream has no end for a case to wait for; test_stream.py has its tests.
FINITE = [(each.method, each.path) for each in OPERATIONS if not each.path.endswith("/stream")]
# Each of their cases starts a process.
SLOW = [("POST", "/api/sql")]


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    archive = Archive(tmp_path_factory.mktemp("archive"))
    archive.new("board", ["Ann", "Ben"], id="board").add("2")
    archive.new("scores", ["Ann", "Ben"], id="scores").add("1 2")
    with served.in_thread(archive) as url:
        yield url


def test_the_document_that_is_served_is_the_one_that_is_kept(service):
    kept = (FOLDER / "openapi.json").read_text(encoding="utf-8")
    with served.client(service, token=None) as http:
        assert http.get("/openapi.json").text == kept, "run: python scripts/make_schemas.py"


@pytest.mark.parametrize(("method", "path"), FINITE)
def test_the_service_does_what_the_document_says(service, method, path):
    @settings(max_examples=2 if (method, path) in SLOW else 6 * EFFORT, phases=[Phase.generate])
    @given(SCHEMA[path][method].as_strategy(), st.sampled_from(["board", "scores", None]))
    def check(case, id):
        if id and "{id}" in path:
            case.path_parameters["id"] = id
        headers = {"Authorization": f"Bearer {served.TOKEN}"}
        case.call_and_validate(base_url=service, headers=headers, checks=CHECKS)

    check()
