"""The GM's dialogs for the route, positions and teams of a running chase, while the chase changes under them."""

import re

from playwright.sync_api import expect

from tests.support.chases import fetch_view
from tests.support.pictures import create_png
from tests.web.remote_gm import RemoteGm
from tests.web.route_editor import drag_location, expect_loaded_picture, get_location_row, upload_file


def list_locations(remote):
    return [location["gm"] for location in fetch_view(remote.client, remote.chase_id)["route"]["locations"]]


def get_runner(remote, name):
    return next(runner for runner in fetch_view(remote.client, remote.chase_id)["runners"] if runner["name"] == name)


def test_the_route_is_edited_during_play(engine, open_page):
    remote = RemoteGm(engine, open_page, "clay_sentinel")
    gm, player = remote.open_chase_page(), remote.open_chase_page("Ana")
    names = [location["name"] for location in list_locations(remote)]
    gm.open_tool("Route")
    route_dialog, editor = gm.dialog.first, gm.dialog.nth(1)
    drag_location(route_dialog, 4, 5)
    gm.get_button(f"Move “{names[3]}”, number 5").press("End")
    expect(gm.get_button(f"Move “{names[3]}”, number 8")).to_be_focused()
    gm.click_command(gm.get_button(f"Duplicate “{names[4]}”"))
    gm.click_command(gm.get_button(f"Remove “{names[1]}”"))
    assert [location["name"] for location in list_locations(remote)] == [names[i] for i in (0, 2, 4, 4, 5, 6, 7, 3)]

    gm.click_button("Edit “The kennel yard”", route_dialog)
    gm.get_field("GM's notes", editor).fill("One is awake.")
    gm.get_field("Difficulty", editor).first.fill("12")
    upload_file(editor, create_png(width=30))
    expect_loaded_picture(editor, 30)
    remote.send_command(gm, "edit_location", location="The kennel yard", about="Quiet.", circumstances={"points": 5})
    expect(gm.get_field("What the players see", editor)).to_have_value("Quiet.")
    remote.send_command(gm, "remove_location", location="The kennel yard")
    expect(editor).to_contain_text("“The kennel yard” is no longer on the route.")
    remote.send_command(gm, "undo")
    gm.click_command(gm.get_button("Apply", editor))
    yard = list_locations(remote)[4]
    assert (yard["about"], yard["gm_notes"], yard["circumstances"]) == ("Quiet.", "One is awake.", {"points": 5})
    assert yard["checks"] == {"nature": 12, "stealth": 17}
    player.wait_for_revision_of(gm)
    expect(player.card.locator(".hl-picture")).to_have_count(0)
    gm.click_button("Reveal “The kennel yard” to players", route_dialog)
    expect_loaded_picture(player.card, 30)

    gm.click_button("Add a location", route_dialog)
    gm.get_field("Name of the location", editor).fill("The far bank")
    gm.click_command(gm.get_button("Add to the route"))
    gm.expand_disclosure("Draw a route", route_dialog)
    gm.get_field("How many").select_option("2")
    gm.click_button("Draw at random")
    expect(route_dialog.locator(".hl-route-row")).to_have_count(11)
    gm.page.set_viewport_size({"width": 300, "height": 900})
    assert gm.find_violations() == []
    assert route_dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    gm.close_dialog()

    gm.open_tool("Position", "Borin")
    gm.get_field("Position", gm.dialog).select_option(label="9. The far bank")
    remote.send_command(gm, "move_location", location="The far bank", before="The river")
    expect(gm.get_field("Position", gm.dialog).locator(":checked")).to_have_text("7. The far bank")
    gm.submit_dialog()
    assert get_runner(remote, "Ana")["position_label"] == "The far bank"

    gm.open_tool("Add someone")
    gm.get_field("Name", gm.dialog).fill("Hound")
    gm.get_field("Starts at").select_option(label="2. A guild funeral")
    remote.send_command(gm, "add_location", name="The vault", before=0)
    gm.submit_dialog("Add to the chase")
    assert get_runner(remote, "Hound")["position_label"] == "A guild funeral"

    gm.open_tool("Swap the rules")
    gm.get_field("New rules").select_option("pursuit")
    expect(gm.dialog.locator(".hl-lines")).to_be_visible()
    expect(gm.dialog).not_to_contain_text("null")
    gm.submit_dialog("Play on under these rules")
    gm.click_button("GM tools")
    expect(gm.get_button("Route", gm.dialog)).to_be_visible()
    expect(gm.get_button("One-off modifiers")).to_have_count(0)


def test_teams_are_formed_and_the_next_location_is_chosen(engine, open_page):
    remote = RemoteGm(engine, open_page, "night_market")
    gm = remote.open_chase_page()

    def describe_teams():
        view = fetch_view(remote.client, remote.chase_id)
        names = {runner["id"]: runner["name"] for runner in view["runners"]}
        return {
            team["name"]: (team["style"]["name"], names[team["leader"]], [names[id] for id in team["members"]])
            for team in view["teams"]
            if team["side"] == "prey"
        }

    gm.open_tool("Teams")
    editor = gm.dialog.nth(1)
    gm.click_button("Edit: The friends", gm.dialog)
    gm.get_field("Leader", editor).select_option(label="Bram")
    gm.get_field("Style", editor).select_option("together")
    gm.get_field("Sunita", editor).uncheck()
    remote.send_command(gm, "add", name="Kit", side="prey", team="The friends")
    expect(gm.get_field("Kit", editor)).to_be_checked()
    gm.click_command(gm.get_button("Apply", editor))
    assert describe_teams() == {"The friends": ("together", "Bram", ["Bram", "Little Jo", "Kit"])}

    gm.click_button("New team: Prey")
    gm.get_field("Team's name").fill("the FRIENDS")
    for name in "Sunita", "Kit":
        editor.get_by_role("checkbox", name=name).check()
    gm.click_button("Form the team")
    expect(editor.get_by_role("alert")).to_contain_text("There is already a team")
    gm.get_field("Team's name").fill("Decoys")
    gm.click_command(gm.get_button("Form the team"))
    assert describe_teams()["Decoys"] == ("together", "Sunita", ["Sunita", "Kit"])
    gm.click_command(gm.get_button("Split up: The friends", gm.dialog))
    gm.click_command(gm.get_button("Flee together"))
    assert describe_teams() == {"Decoys": ("together", "Sunita", ["Sunita", "Bram", "Little Jo", "Kit"])}
    assert gm.find_violations() == []
    gm.close_dialog()

    gm.open_tool("Add someone")
    gm.get_field("Name", gm.dialog).fill("Pim")
    gm.get_field("Side").select_option("prey")
    gm.get_field("Team", gm.dialog).select_option("Decoys")
    expect(gm.get_field("Starts at")).to_have_count(0)
    gm.submit_dialog("Add to the chase")
    assert get_runner(remote, "Pim")["team"] == "Decoys"

    gm.open_tool("Route")
    gm.click_button(re.compile("^Play next"), get_location_row(gm.dialog, 3))
    expect(get_location_row(gm.dialog, 3)).to_contain_text("Current")
    gm.click_button("Back")
    gm.click_button("Teams")
    remote.send_command(gm, "declare")
    gm.click_button("Split up: Decoys", gm.dialog)
    expect(gm.dialog.get_by_role("alert")).to_contain_text("between turns")
