"""Helpers for differential tests: two chases that differ only in a secret must send players the same bytes."""

import json
from random import Random

import pytest

from headlong.play.model.events import CommandError
from headlong.views.chase import build_chase_summary
from headlong.views.localization import get_localizer
from headlong.views.markdown import render_entry, render_footer, render_header
from headlong.views.offers import build_offers
from headlong.views.prompts import build_own_prompts
from tests.support.random_play import generate_command

MIN_ACCEPTED_COMMANDS = 20


def render_markdown(view, log):
    return [render_header(view), *(render_entry(entry, "en", is_undone=False) for entry in log), render_footer(view)]


def serialize_for_players(driver, player="nobody"):
    """Return everything that all players can receive about a chase, and the private prompts of `player`."""
    view, log = driver.get_view("players"), driver.get_log("players")
    offers, summary = (
        build_offers(driver.step, None, "players", "en"),
        build_chase_summary(driver.step, "players", "en"),
    )
    own_prompts = build_own_prompts(driver.step, player, "en")
    return json.dumps([view, log, offers, summary, render_markdown(view, log), own_prompts], indent=0)


def assert_indistinguishable(first, second, player="nobody"):
    assert serialize_for_players(first, player).splitlines() == serialize_for_players(second, player).splitlines()
    assert first.state != second.state or first.get_log() != second.get_log(), "the chases have no secret"


def send_and_get_refusal(driver, command, player):
    try:
        driver.send_dict(command, player)
    except CommandError as refusal:
        return get_localizer(driver.step.ruleset, "en", "players").format_error(refusal) if player else refusal.code
    return None


def play_and_compare(seed, first, second, excluded_commands=(), has_secret=lambda driver: True):
    """Send both drivers the same random commands until enough are accepted, and compare them after each.

    It ends early if play has revealed the secret, which `has_secret` tests.
    """
    random, accepted_count, undo_depth = Random(seed), 0, 0
    for _ in range(10 * MIN_ACCEPTED_COMMANDS):
        command = generate_command(random, first.step, first.get_view())
        player = random.choice([None, None, None, "ann"])
        # Never undo the commands that set up the secret.
        if command["do"] in excluded_commands or (command["do"] == "undo" and not undo_depth):
            continue
        if player and "runner" in command and random.random() < 0.5:
            command = command | {"runner": random.choice(["Vampire", "Vampyre", "Werewolf"])}
        refusal = send_and_get_refusal(first, command, player)
        assert refusal == send_and_get_refusal(second, command, player)
        if refusal is None:
            undo_depth += -1 if command["do"] == "undo" else 1
            accepted_count += 1
            if not has_secret(first):
                return
            assert serialize_for_players(first, "ann").splitlines() == serialize_for_players(second, "ann").splitlines()
        if accepted_count == MIN_ACCEPTED_COMMANDS:
            return
    pytest.fail(f"only {accepted_count} commands were accepted")
