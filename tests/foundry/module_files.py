"""Reads the installed Foundry module's files."""

import json

from tests.foundry.fake_foundry.file_server import MODULE_DIRECTORY


def read_json(relative_path):
    return json.loads((MODULE_DIRECTORY / relative_path).read_text(encoding="utf-8"))


def read_messages(language):
    """Return the messages that only the Foundry module uses, by key."""
    return read_json(f"lang/foundry.{language}.json") | read_json(f"lang/actors.{language}.json")
