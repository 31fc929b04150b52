"""Fixtures of the browser tests.

The tests share one server, which is emptied after each test, and reuse loaded pages. A test that stops the server or
replaces its token uses `isolated_engine`. A test that needs a first page load, other context options, or scripts and
routes of its own uses `open_new_page`.
"""

import time
from contextlib import closing

import pytest

from tests.support.browser import POLL_INTERVAL_MS, TIMEOUT_MS
from tests.support.server_process import ServerProcess
from tests.web.chase_data import MUSEUM_SCENE
from tests.web.pages import PagePool, build_gm_url
from tests.web.remote_gm import RemoteGm


def delete_user_data(server):
    """Delete the chases, prepared scenes and rulesets of `server`, and wait until its lobby lists none."""
    client = server.connect_gm()
    lobby = client.request("lobby")
    for summary in lobby["chases"]:
        client.request("delete", chase=summary["chase"])
    for scene in lobby["scenes"]:
        if scene["prepared"]:
            client.request("delete_scene", name=scene["name"], version=scene["version"])
    for path in server.data.glob("rulesets/*.chase"):
        path.unlink()
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while names := [ruleset["name"] for ruleset in client.request("lobby")["rulesets"] if ruleset["own"]]:
        assert time.monotonic() < deadline, f"The lobby still lists the deleted rulesets {names}."
        time.sleep(POLL_INTERVAL_MS / 1000)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with closing(ServerProcess(tmp_path_factory.mktemp("web") / "data")) as server:
        yield server.start()


@pytest.fixture
def engine(shared_server):
    """The shared server, without user data. The test fails if it prints a traceback."""
    output_offset = len(shared_server.output)
    yield shared_server
    delete_user_data(shared_server)
    shared_server.close_clients()
    shared_server.assert_no_traceback(output_offset)


@pytest.fixture
def isolated_engine(tmp_path):
    """A server of the test's own. Open its pages with `open_new_page`."""
    with closing(ServerProcess(tmp_path / "data")) as server:
        yield server.start()
    server.assert_no_traceback()


@pytest.fixture(scope="session")
def shared_page_pool(browser, shared_server):
    with closing(PagePool(browser)) as pool:
        yield pool


@pytest.fixture
def page_pool(shared_page_pool, engine):
    """The test fails if a page throws an exception or logs an error, such as a blocked resource."""
    yield shared_page_pool
    assert shared_page_pool.release_pages() == []


@pytest.fixture
def open_page(page_pool):
    return page_pool.open_page


@pytest.fixture
def open_new_page(page_pool):
    return page_pool.open_new_page


@pytest.fixture
def start_chase(engine, open_page):
    """A function that starts MUSEUM_SCENE, with its keyword arguments as overrides, and returns its RemoteGm."""
    return lambda **overrides: RemoteGm(engine, open_page, MUSEUM_SCENE | overrides)


@pytest.fixture
def start_scene(engine, open_page):
    """A function that starts the scene that it is given, and returns its RemoteGm."""
    return lambda scene: RemoteGm(engine, open_page, scene)


@pytest.fixture
def gm(engine, open_page):
    """The GM's page, showing the lobby."""
    return open_page(build_gm_url(engine))


@pytest.fixture
def museum_gm(start_chase):
    """The GM's page, showing a new chase of MUSEUM_SCENE."""
    return start_chase().open_chase_page()
