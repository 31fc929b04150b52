"""A player's page on a phone with a touch screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chases import choose_next_command, fetch_view
from tests.web.chase_data import load_ready_scene
from tests.web.pages import IDLE_FRAGMENT, build_gm_url
from tests.web.remote_gm import RemoteGm

PHONE_VIEWPORT = {"width": 360, "height": 720}
YOUR_MOVE = {"en": "Your move", "ru": "Ваш ход"}
NEXT_CONTROL = ".hl-prompts :is(.hl-main, .hl-due button):visible"
MAX_COMMANDS = 12
# A scene of each bundled ruleset, and of each kind of tall prompt, with the runners that the player has.
SCENE_RUNNERS = {
    "break_in": ["Ines"],
    "junkyard": ["Mara"],
    "night_market": ["Sunita", "Bram", "Little Jo"],
    "embassy_ball": ["Vesna", "The colonel", "Felix"],
    "bread_van": ["Rosa", "Ilya", "Maud"],
    "grey_hat": ["Rook"],
    "before_dawn": ["Lenore"],
    "clay_sentinel": ["Ana", "Borin", "Sister Chloé", "Dov"],
    "cutpurse": ["Brannoch", "Sable"],
    "harbour_watch": ["Wren"],
    "sanatorium": ["Miss Voss"],
    "signet_thief": ["Hale", "Tamsin"],
    "unpaid_bill": ["Greta", "Wendel", "Old Durn"],
}
FIND_SMALL_TARGETS_SCRIPT = """() => [...document.querySelectorAll("a, button, input, select, summary, textarea")]
  .map((control) => (control.type === "checkbox" ? control.closest("label") : control))
  .filter((target) => target.checkVisibility())
  .map((target) => [target.getBoundingClientRect(), target.outerHTML.slice(0, 100)])
  .filter(([{ width, height }]) => Math.min(width, height) < 43.9)
  .map(([{ width, height }, html]) => `${width} x ${height}: ${html}`)"""
IS_UNCOVERED_SCRIPT = """(element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [top + 2, top + height - 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
}"""


def open_phone(open_new_page, engine, language):
    url = f"{engine.url}/#key={engine.get_player_key('Ann')}&{IDLE_FRAGMENT}"
    phone = open_new_page(url, has_touch=True, is_mobile=True, locale=language)
    phone.page.set_viewport_size(PHONE_VIEWPORT)
    phone.page.locator("nav b").wait_for()
    return phone


def start_chase_on_phone(engine, phone, scene_name):
    """Start a ready scene in which Ann has the runners of SCENE_RUNNERS, and show it on `phone`."""
    scene = load_ready_scene(scene_name, players=[])
    for runner in scene["runner"]:
        runner["players"] = ["Ann"] if runner["name"] in SCENE_RUNNERS[scene_name] else []
    gm = RemoteGm(engine, None, scene)
    phone.page.goto(f"{engine.url}/#chase={gm.chase_id}")
    expect(phone.card.locator(".hl-head .hl-title")).to_have_text(scene["name"])
    return gm


def assert_always_in_view(phone, element):
    """Assert that `element` is on the screen and not covered, at both ends of the page."""
    for scroll_top in 1_000_000, 0:
        phone.page.evaluate("(top) => scrollTo(0, top)", scroll_top)
        expect(element).to_be_in_viewport(ratio=0.99)
        assert element.evaluate(IS_UNCOVERED_SCRIPT)


def assert_fits_phone(phone):
    assert phone.page.evaluate(FIND_SMALL_TARGETS_SCRIPT) == []
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= phone.page.viewport_size["width"]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_next_action_stays_in_view_under_every_ruleset(engine, open_new_page, language):
    phone = open_phone(open_new_page, engine, language)
    player = engine.connect_player("Ann")
    # Each language takes every other scene.
    for scene_name in list(SCENE_RUNNERS)[language == "ru" :: 2]:
        gm = start_chase_on_phone(engine, phone, scene_name)
        checked_kinds = set()
        for _ in range(MAX_COMMANDS):
            view = fetch_view(gm.client, gm.chase_id)
            expect(phone.card).to_have_attribute("data-revision", str(view["revision"]))
            prompts = fetch_view(player, gm.chase_id)["prompts"]
            due_kinds = {prompt["kind"] for prompt in prompts if prompt["main"] and "Ann" in prompt["players"]}
            assert phone.page.title().startswith(YOUR_MOVE[language]) == bool(due_kinds), scene_name
            if view["phase"] == "over":
                break
            if due_kinds - checked_kinds:
                checked_kinds |= due_kinds
                control = phone.card.locator(NEXT_CONTROL).first
                assert_always_in_view(phone, control)
                assert_fits_phone(phone)
                if not due_kinds & {"declare", "guess"}:
                    control.tap()
                    expect(phone.card).not_to_have_attribute("data-revision", str(view["revision"]))
                    continue
            gm.client.request("command", chase=gm.chase_id, command=choose_next_command(view))
        assert checked_kinds, scene_name


@pytest.mark.parametrize(
    ("language", "menu_label", "give_up_label", "cancel_label"),
    [("en", "More for Ines", "Give up", "Keep going"), ("ru", "Ещё: Ines", "Сдаться", "Продолжить погоню")],
    ids=["en", "ru"],
)
def test_a_player_collapses_the_dock_loses_the_connection_and_gives_up(
    isolated_engine, open_new_page, language, menu_label, give_up_label, cancel_label
):
    phone = open_phone(open_new_page, isolated_engine, language)
    gm = start_chase_on_phone(isolated_engine, phone, "break_in")
    bar, control = phone.page.locator(".hl-dock-bar"), phone.card.locator(NEXT_CONTROL)
    expect(bar).to_have_text(YOUR_MOVE[language])

    # A draft survives a collapse, and a turn that somebody else declares reopens the dock.
    story = phone.get_prompt("declare").locator("textarea")
    story.fill("Down the fire escape.")
    bar.tap()
    expect(control).to_have_count(0)
    bar.tap()
    expect(story).to_have_value("Down the fire escape.")
    bar.tap()
    gm.send_command(phone, "declare", pool="wits + athletics")
    assert_always_in_view(phone, control)
    assert phone.find_violations() == []

    # A roll scrolls its result into view, and the bar says for whom play waits. An undo restores the action.
    control.tap()
    expect(bar).not_to_have_text(YOUR_MOVE[language])
    expect(phone.card.locator(".hl-spotlight > *")).to_be_in_viewport(ratio=0.99)
    assert_always_in_view(phone, bar)
    gm.send_command(phone, "undo")
    phone.page.set_viewport_size({"width": 720, "height": 360})
    assert_always_in_view(phone, control)
    phone.page.set_viewport_size({"width": 300, "height": 600})
    assert_always_in_view(phone, control)

    def answer_give_up(answer_label):
        phone.get_button(menu_label).tap()
        phone.get_button(give_up_label, phone.dialog).tap()
        expect(phone.dialog.locator("p")).to_contain_text("Ines")
        assert_fits_phone(phone)
        phone.get_button(answer_label, phone.dialog).tap()
        expect(phone.dialog).to_have_count(0)

    # After a cancellation the runner still has their roll.
    answer_give_up(cancel_label)
    isolated_engine.stop()
    expect(control).to_be_disabled()
    assert_always_in_view(phone, phone.card.locator(".hl-notices > .hl-notice"))
    isolated_engine.start()
    expect(control).to_be_enabled()

    answer_give_up(give_up_label)
    runners = fetch_view(isolated_engine.connect_gm(), gm.chase_id)["runners"]
    assert [runner["name"] for runner in runners if runner["status"] != "running"] == ["Ines"]
    expect(phone.page).not_to_have_title(re.compile(YOUR_MOVE[language]))


def test_the_gms_pages_fit_a_phone_and_keep_the_connection_status_in_view(isolated_engine, open_new_page):
    phone = open_new_page(build_gm_url(isolated_engine), width=360, has_touch=True, is_mobile=True)
    phone.get_button("Start: Across the night market").wait_for()
    assert_fits_phone(phone)
    phone.start_scene("Across the night market")
    expect(phone.page).to_have_title(re.compile(f"^{YOUR_MOVE['en']}"))
    assert_fits_phone(phone)

    # The roll of an absent player is docked, but it is not the GM's move.
    phone.start_turn()
    expect(phone.page).to_have_title(re.compile("^Across"))
    assert_always_in_view(phone, phone.card.locator(".hl-roll:visible").first)

    phone.open_lobby()
    phone.get_button("Start: Across the night market").wait_for()
    isolated_engine.stop()
    status = phone.page.locator(".hl-light")
    expect(status).to_have_text("Not connected")
    assert_always_in_view(phone, status)
