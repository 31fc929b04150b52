"""Wounds that the GM's edit displaces from a full Health track return to the sheet on undo."""

import pytest

from tests.foundry.sheet_helpers import GUARD, get_wounds
from tests.foundry.world import wait_until


@pytest.fixture
def gm(world):
    """The GM's tab, after 6 lethal have displaced 2 of the guard's 3 bashing from 7 boxes."""
    world.update_document("g1-actor", system={"health": {"value": 4}})
    tab = world.open_paired_tab()
    tab.start_chase(["Actor.mara", GUARD])
    tab.send_command("set", runner="Guard", counters={"lethal": 6})
    wait_until(lambda: world.get_damage("g1-actor"), (1, 6, 0))
    return tab


def test_undo_restores_displaced_wounds(world, gm):
    gm.send_command("undo")
    wait_until(lambda: world.get_damage("g1-actor"), (3, 0, 0))
    wait_until(lambda: get_wounds(gm, "Guard"), {"bashing": 3})


def test_displaced_wounds_survive_a_reload_of_the_relay_and_of_a_player(world, gm):
    player = world.open_tab("ann").wait_for_player_controls()
    gm.reload().wait_for_gm_controls()
    player.reload().wait_for_player_controls()
    wait_until(lambda: get_wounds(gm, "Guard"), {"bashing": 3, "lethal": 6})
    gm.send_command("undo")
    wait_until(lambda: world.get_damage("g1-actor"), (3, 0, 0))
    wait_until(lambda: player.get_runner("Guard")["status"], "running")
    assert player.get_runner("Guard")["tracks"] == []  # The guard's traits are hidden.


def test_healing_the_sheet_discards_displaced_wounds(world, gm):
    world.update_document("g1-actor", system={"health": {"value": 7, "lethal": 7}})
    wait_until(lambda: get_wounds(gm, "Guard"), {})
    gm.send_command("suffer", runner="Guard", consequence="lethal")
    wait_until(lambda: world.get_damage("g1-actor"), (0, 1, 0))
