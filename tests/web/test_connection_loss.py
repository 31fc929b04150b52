"""Reconnection over real sockets. tests/js/client covers each timeout of the engine client separately."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import wait_until
from tests.web.chase_data import MUSEUM_SCENE
from tests.web.pages import build_gm_url
from tests.web.proxy import TcpProxy

COUNT_TRAFFIC_SCRIPT = """
window.traffic = { sockets: 0, pings: 0, pongs: 0 };
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    traffic = { sockets: traffic.sockets + 1, pings: 0, pongs: 0 };
    this.addEventListener("message", ({ data }) => JSON.parse(data).id === "ping" && traffic.pongs++);
  }
  send(text) {
    if (JSON.parse(text).type === "ping") traffic.pings++;
    super.send(text);
  }
};
"""


@pytest.fixture
def proxy(engine):
    with closing(TcpProxy(engine.port)) as proxy:
        yield proxy


def wait_for_pongs(page):
    wait_until(page, lambda: page.evaluate("traffic.pings === traffic.pongs"))


def test_a_silently_dropped_connection_is_detected_and_replaced(open_new_page, engine, proxy):
    client = engine.connect_gm()
    chase_id = client.start(MUSEUM_SCENE)
    client.send_command(chase_id, "declare", pool="wits + athletics")
    ines = open_new_page()
    page, status = ines.page, ines.page.locator(".hl-light")
    page.clock.install(time=0)
    page.clock.pause_at(3_600)
    page.add_init_script(COUNT_TRAFFIC_SCRIPT)
    page.goto(f"{proxy.url}/#key={engine.get_player_key('Ines')}&chase={chase_id}")
    roll_button = ines.card.locator(".hl-roll")
    roll_button.wait_for()

    # A throttled tab runs its timers once a minute.
    for _ in range(3):
        page.clock.fast_forward(60_000)
        wait_for_pongs(page)
    # The computer sleeps while a ping is outstanding.
    proxy.pause_traffic()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.fast_forward(3_600_000)
    proxy.resume_traffic()
    wait_for_pongs(page)
    assert page.evaluate("traffic") == {"sockets": 1, "pings": 4, "pongs": 4}
    expect(status).to_have_text("Connected")

    proxy.pause_traffic()
    roll_button.click()
    client.send_command(chase_id, "set", runner="Guard", name="Night guard")
    page.clock.run_for(20_000)
    expect(status).to_have_text("Not connected")
    # A connection attempt that hangs times out too.
    assert page.evaluate("traffic.sockets") == 2
    page.clock.run_for(11_000)
    assert page.evaluate("traffic.sockets") == 3

    proxy.resume_new_connections()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(status).to_have_text("Connected")
    expect(ines.get_runner("Night guard")).to_be_visible()
    expect(ines.card.locator("[data-busy]")).to_have_count(0)


def test_play_resumes_mid_turn_after_a_restart(isolated_engine, open_new_page):
    engine = isolated_engine
    gm = open_new_page(build_gm_url(engine, chase=engine.connect_gm().start(MUSEUM_SCENE)))
    tom = open_new_page(gm.get_invitation_link("Tom"))
    gm.start_turn()
    gm.roll_successes("Ines", 2)
    roll_button = tom.get_prompt("roll").locator(".hl-roll")
    expect(roll_button).to_be_enabled()

    engine.kill()
    expect(roll_button).to_be_disabled()
    expect(tom.card).to_contain_text("cannot be reached")
    tom.expect_score("Ines", 2)
    gm.page.close()
    engine.start()

    gm = open_new_page(engine.url, context=gm.page.context)
    gm.click_button("Resume: Museum")
    tom.click_command(roll_button)
    for tab in gm, tom:
        expect(tab.log.locator(".hl-entry-roll .hl-name")).to_have_text(["Tom", "Ines"])
        expect(tab.card.locator(".hl-notice")).to_have_count(0)


def test_a_lost_answer_does_not_roll_twice_and_an_outdated_click_is_explained(museum_gm, open_new_page):
    gm, is_dropping, dropped_messages, sockets = museum_gm, False, [], []

    def route_socket(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(
            lambda text: dropped_messages.append(text) if is_dropping else socket.send(text)
        )

    gm.start_turn()
    ines = open_new_page()
    ines.page.route_web_socket(re.compile("/ws"), route_socket)
    ines.page.goto(gm.get_invitation_link("Ines"))
    roll_button = ines.card.locator(".hl-roll")
    roll_button.wait_for()

    is_dropping = True
    roll_button.click()
    expect(gm.log.locator(".hl-entry-roll")).to_have_count(1)
    sockets[-1].close()
    is_dropping = False
    expect(ines.log.locator(".hl-entry-roll")).to_have_count(1)
    expect(ines.page.get_by_role("alert")).to_have_count(0)

    gm.click_command(gm.get_button("Undo"))
    roll_button.wait_for()
    is_dropping = True
    dropped_messages.clear()
    gm.roll_successes("Ines", 1)
    wait_until(ines.page, lambda: any('"update"' in text for text in dropped_messages))
    is_dropping = False
    roll_button.click()
    expect(ines.card.get_by_role("alert")).to_be_visible()
    expect(gm.log.locator(".hl-entry-roll:not(.hl-struck)")).to_have_count(1)
