"""What a player's open page shows when the GM hides a runner or takes the player's runner away."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import wait_until
from tests.web.chase_data import MUSEUM_SCENE


def test_hiding_a_runner_redacts_every_page_of_an_open_log(open_new_page, engine):
    client = engine.connect_gm()
    chase_id = client.start(MUSEUM_SCENE)
    client.send_command(chase_id, "set", runner="Guard", name="Werewolf")
    for index in range(120):
        client.send_command(chase_id, "set", runner="Werewolf", total=(index + 1) % 2)
    held_pages, is_holding = [], False

    def intercept_log_pages(socket):
        def forward_message(text):
            if is_holding and isinstance(json.loads(text).get("result"), list):
                held_pages.append(lambda: socket.send(text))
            else:
                socket.send(text)

        socket.connect_to_server().on_message(forward_message)

    ines = open_new_page()
    ines.page.route_web_socket(re.compile("/ws"), intercept_log_pages)
    ines.page.goto(f"{engine.url}/#key={engine.get_player_key('Ines')}&chase={chase_id}")
    ines.click_button("Show earlier")
    expect(ines.log.locator(".hl-entry")).to_have_count(100)
    is_holding = True
    ines.click_button("Show earlier")
    wait_until(ines.page, lambda: held_pages)
    is_holding = False

    client.send_command(chase_id, "set", runner="Werewolf", hidden="all")
    expect(ines.get_runner("Werewolf")).to_have_count(0)
    held_pages.pop()()
    expect(ines.log.locator("[data-busy]")).to_have_count(0)
    assert re.findall(".{0,80}Werewolf.{0,40}", ines.page.content()) == []
    client.send_command(chase_id, "undo")
    expect(ines.log).to_contain_text("Werewolf")


def test_a_player_who_loses_their_runner_gets_the_chase_back(museum_gm, open_page):
    gm = museum_gm
    player = open_page(gm.get_invitation_link("Guard"))
    main_element = player.page.locator("main")
    player.card.wait_for()

    for should_reload in False, True:
        gm.click_command(gm.get_button("Undo"))
        expect(main_element).to_contain_text("You have no runner in this chase")
        if should_reload:
            player.page.reload()
            expect(main_element).to_contain_text("You have no runner in this chase")
        expect(main_element).not_to_contain_text("deleted")
        gm.click_command(gm.get_button("Redo"))
        expect(player.get_runner("Guard")).to_be_visible()

    gm.open_lobby()
    gm.click_button("Delete “Museum”")
    gm.click_button("Delete for good")
    expect(main_element).to_contain_text("This chase was deleted.")
