"""`headlong foundry zip --base-url`."""

import json
import zipfile

import pytest


def test_a_base_url_is_written_to_both_copies_of_the_manifest(terminal):
    for base_url, directory_url in [
        ("http://example.org:8080", "http://example.org:8080"),
        ("https://example.org/my modules/", "https://example.org/my%20modules"),
    ]:
        terminal.run_successfully("foundry", "zip", "headlong #2.zip", "--base-url", base_url)
        published = (terminal.directory / "module.json").read_bytes()
        with zipfile.ZipFile(terminal.directory / "headlong #2.zip") as archive:
            assert archive.read("headlong/module.json") == published
        manifest = json.loads(published)
        assert manifest["id"] == "headlong"
        assert manifest["manifest"] == f"{directory_url}/module.json"
        assert manifest["download"] == f"{directory_url}/headlong%20%232.zip"


@pytest.mark.parametrize(
    "base_url",
    [
        "",
        "example.org",
        "ftp://example.org",
        "https://example.org/?a=1",
        "https://example.org#a",
        "https://a:b@example.org",
    ],
)
def test_an_invalid_base_url_writes_nothing(terminal, base_url):
    assert "--base-url must" in terminal.run_failing("foundry", "zip", "headlong.zip", "--base-url", base_url)
    assert list(terminal.directory.iterdir()) == []


@pytest.mark.parametrize("text", ['{"id": "other", "download": "x"}', '{"id": "headlong"}', "notes"])
def test_another_manifest_is_not_replaced(terminal, text):
    terminal.write("module.json", text)
    assert "already exists" in terminal.run_failing("foundry", "zip", "a.zip", "--base-url", "https://example.org")
    assert {path.name: path.read_text() for path in terminal.directory.iterdir()} == {"module.json": text}


def test_the_zip_cannot_have_the_name_of_the_manifest(terminal):
    error = terminal.run_failing("foundry", "zip", "module.json", "--base-url", "https://example.org")
    assert "Choose another name" in error
