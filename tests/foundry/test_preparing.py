"""Teams, routes and pictures in the stand-in: in the set-up window, in the GM's dialogs, and on a player's tab."""

from playwright.sync_api import expect

from tests.foundry import actors
from tests.foundry.world import wait_until
from tests.support.pictures import create_png, upload_picture
from tests.web.route_editor import drag_location, expect_loaded_picture, get_location_row

IMAGE_PATH = "modules/headlong/web/icon.svg"


def test_a_route_with_pictures_is_prepared_and_edited(world, engine):
    world.add_actor("kit", "Kit", actors.build_character(), disposition=1)
    gm, player = world.open_paired_tab(), world.open_tab("ann")
    picker = gm.page.locator("#file-picker")
    gm.select_tokens("m", "i", "g1")
    gm.click_launcher()
    gm.click_button("Flee together", gm.setup)
    for name in "Roof", "Alley":
        gm.click_button("Add a location", gm.setup)
        gm.page.keyboard.type(name)
        gm.click_button("Details", gm.setup.locator(".hl-route-row").last)
    drag_location(gm.setup, 2, 1)
    alley = get_location_row(gm.setup, 1)
    gm.click_button("Details", alley)
    expect(alley.get_by_role("button", name="Upload a picture")).to_have_count(0)
    gm.click_button("Browse…", alley)
    gm.click_button(IMAGE_PATH, picker)
    expect(alley.get_by_label("Picture's path")).to_have_value(IMAGE_PATH)
    gm.click_button("Start the chase", gm.setup)
    gm.wait_for_gm_controls()
    view = gm.call_api("view")
    assert [(team["name"], len(team["members"])) for team in view["teams"]] == [("Prey", 2)]

    def list_images():
        return [(location["name"], location["image"]) for location in gm.call_api("view")["route"]["locations"]]

    assert list_images() == [("Alley", IMAGE_PATH), ("Roof", None)]
    gm.click_button("GM tools")
    gm.click_button("Route", gm.dialog)
    gm.click_button("Edit “Roof”", gm.dialog)
    gm.click_button("Browse…", gm.dialog)
    gm.click_button("Close window", picker)
    gm.click_button("Browse…", gm.dialog)
    gm.click_button(IMAGE_PATH, picker)
    gm.click_button("Apply", gm.dialog)
    wait_until(list_images, [("Alley", IMAGE_PATH), ("Roof", IMAGE_PATH)])
    expect(gm.dialog).to_have_count(1)
    gm.click_button("Close", gm.dialog)

    image = upload_picture(engine.connect_gm(), create_png(width=400, height=300))
    gm.send_command("edit_location", location="Alley", image=image)
    for tab in gm, player.wait_for_player_controls():
        expect_loaded_picture(tab.tracker, 400)

    gm.drag_directory_entry("kit", gm.tracker)
    gm.dialog.get_by_label("Team").select_option("Prey")
    gm.click_button("Add to the chase", gm.dialog)
    wait_until(lambda: [len(team["members"]) for team in gm.call_api("view")["teams"]], [3])
