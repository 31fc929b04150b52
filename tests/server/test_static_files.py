"""The browser table's files over HTTP."""

from contextlib import closing
from http.client import HTTPConnection
from importlib.resources import files
from pathlib import Path

import pytest

MODULE_DIRECTORY = Path(str(files("headlong.foundry_module")))


def fetch_path(engine, path):
    with closing(HTTPConnection("127.0.0.1", engine.port)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response, response.read()


def test_the_root_is_the_table_and_its_policy_allows_only_its_own_scripts(shared_engine):
    response, body = fetch_path(shared_engine, "/?anything")
    assert body == (MODULE_DIRECTORY / "web" / "index.html").read_bytes()
    assert response.headers["Content-Type"] == "text/html; charset=utf-8"
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("suffix", "content_type"), [("js", "text/javascript"), ("css", "text/css"), ("json", "application/json")]
)
def test_every_file_of_the_module_is_served_as_its_type(shared_engine, suffix, content_type):
    module_files = list(MODULE_DIRECTORY.rglob(f"*.{suffix}"))
    assert module_files
    for file in module_files:
        response, body = fetch_path(shared_engine, f"/{file.relative_to(MODULE_DIRECTORY).as_posix()}")
        assert (response.headers.get_content_type(), body) == (content_type, file.read_bytes())


@pytest.mark.parametrize(
    "path",
    [
        "/../package.json",
        "/ui/core/../../package.json",
        "/%2e%2e/package.json",
        "/..%2fpackage.json",
        "/..\\package.json",
        "/ui/core/./dom.js",
        "/__init__.py",
        "/cards",
        "/ui/core/",
        "/ui/core/dom.js/x.js",
        "/ui/core/dom.js%00.js",
        "/C:/keys.json",
        f"/{'a' * 3000}.js",
    ],
    ids=lambda path: path[:30],
)
def test_nothing_else_is_served(shared_engine, path):
    assert fetch_path(shared_engine, path)[0].status == 404


def test_the_data_directory_is_not_served(shared_engine):
    keys = (shared_engine.data / "keys.json").as_posix()
    assert [fetch_path(shared_engine, path)[0].status for path in (keys, f"/{keys}", "/keys.json")] == [404] * 3
