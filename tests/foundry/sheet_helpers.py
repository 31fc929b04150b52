"""Steps and queries shared by the tests of sheets."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

GUARD = "Scene.alley.Token.g1"
SECOND_GUARD = "Scene.alley.Token.g2"


def get_conditions(tab, runner):
    return sorted(condition["name"] for condition in tab.get_runner(runner)["conditions"])


def get_wounds(tab, runner):
    [health] = [track for track in tab.get_runner(runner)["tracks"] if track["name"] == "health"]
    return {mark["name"]: mark["count"] for mark in health["marks"] if mark["count"]}


def get_dice_count(tab):
    return next(prompt["plan"]["count"] for prompt in tab.call_api("view")["prompts"] if prompt["kind"] == "roll")


def get_hidden_levels(tab):
    return {runner["name"]: runner["hidden"] for runner in tab.call_api("view")["runners"]}


def get_published_text(world, write_index=0):
    """Return, as JSON, the tabs' document writes from `write_index` on. Every player receives these."""
    return json.dumps([operation for user_id, operation in world.hub.writes[write_index:] if user_id])


def open_setup(tab, *token_ids):
    tab.select_tokens(*token_ids)
    tab.click_launcher()
    expect(tab.setup.locator(".hl-entrant")).to_have_count(len(token_ids))
    expect(tab.setup.locator(".hl-side.hl-prey")).to_contain_text("Target: ")


def save_scene(tab, name):
    tab.setup.get_by_label("Name of the chase").fill(name)
    tab.click_button("Save for later", tab.setup)
    expect(tab.setup.locator(".hl-setup-start")).to_contain_text(name)
    tab.click_button("Close window", tab.setup)


@contextmanager
def disconnect_engine(tab):
    """Close the connection from `tab` to the engine, and reconnect on exit."""
    engine_connection = tab.import_engine_connection()
    engine_connection.evaluate("({ disconnectEngine }) => disconnectEngine()")
    yield
    engine_connection.evaluate("({ connectEngine }) => connectEngine()")
    tab.wait_for_gm_controls()
