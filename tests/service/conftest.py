import pytest

import served


@pytest.fixture
def url(archive):
    with served.in_thread(archive) as url:
        yield url


@pytest.fixture
def http(url):
    """A client with the owner's token."""
    with served.client(url) as http:
        yield http


@pytest.fixture
def game(archive):
    """A board game of Ann, Ben and Cy with the id `g`, opened apart from the service."""
    return archive.new("board", ["Ann", "Ben", "Cy"], id="g")


@pytest.fixture
def link(http):
    """Makes a link with a role."""
    return lambda role, id="g": http.post(f"/api/games/{id}/links", json={"role": role}).json()
