"""Exactly one GM tab acts as the relay, across failover, reloads and engine restarts."""

from playwright.sync_api import expect

from tests.foundry.world import both_generations, wait_until

RUNNER_UUIDS = ["Actor.mara", "Scene.alley.Token.g1"]


def start_first_turn(gm, **scene_fields):
    """Start a chase whose targets no roll can reach, declare its first turn, and return its id."""
    chase = gm.start_chase(RUNNER_UUIDS, **scene_fields)
    gm.send_command("row", label="A long way", amount=15)
    gm.send_command("declare", pool="dexterity + athletics", consequence="bashing")
    return chase


def get_rolled_names(world):
    return [card["entry"]["en"]["roll"]["name"] for card in world.get_entry_cards("roll")]


@both_generations
def test_two_gm_tabs_have_one_effect_and_the_second_takes_over(world):
    first_tab, ann = world.open_paired_tab(), world.open_tab("ann")
    second_tab = world.open_tab("gm")
    second_tab.open_connection_window()
    expect(second_tab.connection).to_contain_text("Another GM tab serves the players")
    second_tab.click_button("Close window", second_tab.connection)
    start_first_turn(second_tab, options=["guessing"])

    # Foundry may deliver a query to any one tab of the user.
    world.hub.select_query_tabs = lambda tabs: tabs[-1:]
    ann.click_button("2", ann.tracker.locator("[data-prompt=guess]"))
    wait_until(lambda: "2" in (first_tab.get_runner("Mara")["guess"] or ""))
    second_tab.send_command("guess", runner="Guard", successes=None)
    ann.click_button("Roll for Mara")
    wait_until(lambda: get_rolled_names(world), ["Mara"])
    second_tab.send_command("suffer", runner="Mara", consequence="lethal")
    wait_until(lambda: world.get_damage("mara")[1], 1)

    first_tab.page.close()
    second_tab.send_command("roll", runner="Guard", faces=[8, 2, 2])
    wait_until(lambda: get_rolled_names(world), ["Mara", "Guard"])
    second_tab.send_command("edge", runner="Mara")
    ann.wait_for_player_controls().send_command("declare", pool="wits + athletics", story="Down the stairs")
    expect(second_tab.tracker.get_by_role("button", name="Accept")).to_be_visible()
    assert world.get_damage("mara")[1] == 1
    expect(ann.chat.locator(".hl-chase")).to_have_count(1)


def test_a_command_whose_response_is_lost_with_the_relay_is_applied_once(world):
    first_tab, ann = world.open_paired_tab(), world.open_tab("ann")
    assistant = world.open_paired_tab("assistant")
    start_first_turn(first_tab)
    assistant.wait_for_gm_controls()
    expect(ann.tracker.get_by_role("button", name="Roll for Mara")).to_be_enabled()

    world.hub.should_drop = lambda message: message["type"] == "write"
    ann.page.evaluate("void (pendingCommand = game.modules.get('headlong').api.send({ do: 'roll', runner: 'Mara' }))")
    expect(assistant.tracker.get_by_role("button", name="Roll for Guard")).to_be_visible()
    revision = assistant.call_api("view")["revision"]
    wait_until(lambda: bool(world.hub.dropped_messages))
    world.hub.should_drop = lambda message: False
    first_tab.page.close()

    assert ann.page.evaluate("pendingCommand") == {"revision": revision}
    assert get_rolled_names(world) == ["Mara"]


@both_generations
def test_a_turn_survives_reloads_and_an_engine_restart(world):
    gm, ann, ben = world.open_paired_tab(), world.open_tab("ann"), world.open_tab("ben")
    start_first_turn(gm)
    gm.send_command("roll", runner="Mara", faces=[2, 2, 2, 2, 2])
    wait_until(lambda: world.get_damage("mara"), (2, 0, 0))
    expect(ann.tracker.get_by_role("button", name="Make it dramatic")).to_be_enabled()

    world.engine.stop()
    expect(gm.tracker).to_contain_text("The engine is not answering")
    expect(ann.tracker).to_contain_text("not connected to the chase engine")
    expect(ann.tracker.get_by_role("button", name="Make it dramatic")).to_be_disabled()
    expect(gm.reload().tracker).to_contain_text("The engine is not answering")
    expect(gm.tracker).not_to_contain_text("you see what players see")
    world.engine.start()
    gm.wait_for_gm_controls()
    ann.wait_for_player_controls()

    gm.reload().wait_for_gm_controls()
    ann.reload().wait_for_player_controls()
    gm.click_button("Roll for Guard")
    expect(ben.reload().chat.locator(".hl-entry-roll")).to_have_count(2)
    assert get_rolled_names(world) == ["Mara", "Guard"]
    assert world.get_damage("mara") == (2, 0, 0)
    assert gm.warnings.count() == 0


def test_entries_made_with_no_relay_are_posted_once_when_one_connects(world):
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    chase = start_first_turn(gm)
    expect(ann.tracker.get_by_role("button", name="Roll for Mara")).to_be_visible()
    # The card is written, but the update of `posted` in the `chases` setting is dropped.
    world.hub.should_drop = lambda message: "value" in message.get("operation", {}).get("data", {})
    gm.send_command("roll", runner="Mara", faces=[8, 2, 2, 2, 2])
    wait_until(lambda: get_rolled_names(world), ["Mara"])
    gm.page.close()
    expect(ann.tracker).to_contain_text("The GM is away")
    expect(ann.reload().tracker).to_contain_text("Mara")
    world.hub.should_drop = lambda message: False

    gm_client = world.engine.connect_gm()
    for command in [
        {"do": "roll", "runner": "Guard", "faces": [8, 8, 2]},
        {"do": "undo"},
        {"do": "roll", "runner": "Guard", "faces": [2, 2, 2]},
    ]:
        gm_client.request("command", chase=chase, command=command)
    world.open_tab("gm").wait_for_gm_controls()
    wait_until(lambda: [card["struck"] for card in world.get_entry_cards("roll")], [False, True, False])
    wait_until(lambda: world.get_damage("g1-actor"), (2, 0, 0))
    expect(ann.tracker).to_contain_text("Turn 2", ignore_case=True)


def test_a_relay_that_loses_foundrys_socket_during_a_write_recovers(world):
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    start_first_turn(gm)
    expect(ann.tracker.get_by_role("button", name="Roll for Mara")).to_be_enabled()
    world.hub.should_drop = lambda message: message["type"] == "write"
    gm.send_command("roll", runner="Mara", faces=[2, 2, 2, 2, 2])
    wait_until(lambda: len(world.hub.dropped_messages), 2)
    gm.page.evaluate("Hooks.callAll('socket disconnect')")
    expect(ann.tracker).to_contain_text("not connected to the chase engine")

    world.hub.should_drop = lambda message: False
    gm.page.evaluate("Hooks.callAll('socket connect')")
    wait_until(lambda: (get_rolled_names(world), world.get_damage("mara")), (["Mara"], (2, 0, 0)))
    ann.wait_for_player_controls()


def test_an_unpaired_assistant_has_a_players_view_and_rights(world):
    gm, assistant = world.open_paired_tab(), world.open_tab("assistant")
    start_first_turn(gm)
    assistant.wait_for_player_controls()
    expect(assistant.tracker).to_contain_text("you see what players see")
    expect(assistant.tracker.get_by_role("button", name="GM tools")).to_have_count(0)
    assert "GM" in assistant.get_command_error("undo")

    gm.send_command("set", runner="Mara", players=["assistantUser"])
    assistant.click_button("Roll for Mara")
    wait_until(lambda: get_rolled_names(world), ["Mara"])
    assert {user_id for user_id, _ in world.hub.writes} == {None, "gmUser"}
    assert world.engine.token not in "".join(world.hub.sent_frames["assistantUser"])


def test_a_chase_is_archived_resumed_and_deleted(world):
    gm, ann = world.open_paired_tab(), world.open_tab("ann")
    chase = start_first_turn(gm, name="Rooftops")
    gm.send_command("roll", runner="Mara", faces=[8, 2, 2, 2, 2])
    gm.click_button("Chases…")
    gm.click_button("Put this chase away", gm.dialog)
    expect(ann.chat.locator(".hl-chase")).to_contain_text("This chase has been put away")
    expect(ann.tracker).to_have_count(0)

    gm.click_launcher()
    gm.click_button("Chases and scenes", gm.setup)
    gm.click_button("Resume: Rooftops", gm.lobby)
    gm.click_button("Roll for Guard")
    wait_until(lambda: get_rolled_names(world), ["Mara", "Guard"])
    ann.wait_for_player_controls()

    world.engine.connect_gm().request("delete", chase=chase)
    expect(ann.tracker).to_have_count(0)
    assert gm.call_api("chases") == []
