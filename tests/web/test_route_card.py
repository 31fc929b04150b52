"""The route on the chase card: its layout, its secrets, the keyboard, motion, and changes while a form is open."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pictures import create_png, upload_picture

LOCATION_COUNT = 12
ANIMATED_TOKENS_SCRIPT = """() => {
  window.animatedTokens = [];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...parameters) {
    animatedTokens.push(this.title);
    return animate.apply(this, parameters);
  };
}"""


@pytest.fixture
def remote_gm(start_scene):
    """A party at the second of LOCATION_COUNT locations. Those at indices 5 and 6 are hidden."""
    locations = [
        {"name": "The counting house"},
        {"name": "The fish market", "checks": {"acrobatics": 15}},
        {"name": "A guild funeral"},
        {"name": "The toll gate", "gm_notes": "Two gold pieces will do."},
        {"name": "Steep slates"},
        {"name": "The kennel yard", "about": "Twelve mastiffs.", "hidden": True},
        {"name": "The sewer grating", "hidden": True},
    ]
    locations += [{"name": f"<i>Quay</i> {index}"} for index in range(len(locations), LOCATION_COUNT)]
    party = [{"name": name, "side": "prey", "team": "The party"} for name in ("Ana", "Borin", "Chloé", "Dov")]
    party[0] |= {"players": ["Ana"], "traits": {"stealth": 7, "society": 4}}
    scene = {
        "name": "The long way round",
        "ruleset": "obstacles",
        "real_dice": True,
        "team": [{"name": "The party"}],
        "location": [{"checks": {"athletics": 12}} | location for location in locations],
        "runner": [*party, {"name": "The sentinel", "side": "pursuer", "circumstances": {"automatic": True}}],
    }
    return start_scene(scene)


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
def test_twelve_locations_fit_a_phone_and_are_browsed_by_keyboard(remote_gm, color_scheme):
    ana = remote_gm.open_chase_page("Ana", width=300, color_scheme=color_scheme)
    remote_gm.send_command(ana, "declare")
    expect(ana.card.get_by_role("radio")).to_have_count(LOCATION_COUNT)
    assert ana.find_overflowing_elements() == []
    expect(ana.card.locator("[aria-current=step]")).to_contain_text("Ana, Borin, Chloé, Dov")

    ana.card.get_by_role("radio", checked=True).focus()
    for expected_text in "A guild funeral", "The toll gate", "Steep slates", "Location 6 of 12":
        ana.page.keyboard.press("ArrowRight")
        expect(ana.location).to_contain_text(expected_text)
        assert not re.search("kennel|mastiffs|sewer|gold pieces", ana.page.content())
    assert ana.find_violations() == []
    ana.page.keyboard.press("Tab")
    ana.page.keyboard.press("Enter")
    expect(ana.location).to_contain_text("The fish market")
    expect(ana.card.get_by_role("radio", name="The fish market")).to_be_focused()


def test_the_gm_sees_notes_and_chances_and_reveals_a_location(remote_gm):
    gm, ana = remote_gm.open_chase_page(), remote_gm.open_chase_page("Ana")
    expect(gm.card.get_by_role("img", name=re.compile(r"Caught here: \d+%")).first).to_be_visible()
    expect(ana.card.locator(".hl-catch")).to_have_count(0)
    gm.card.get_by_role("radio", name="The toll gate").check()
    expect(gm.location).to_contain_text("Two gold pieces")
    expect(gm.get_stop(8)).to_contain_text("<i>Quay</i> 8")

    picture = upload_picture(remote_gm.client, create_png())
    remote_gm.send_command(ana, "edit_location", location="The kennel yard", image=picture)
    ana.card.get_by_role("radio").nth(5).check()
    gm.card.get_by_role("radio", name="The kennel yard, hidden from players").check()
    assert gm.find_violations() == []
    gm.click_command(gm.get_button("Reveal to players"))
    expect(ana.location).to_contain_text("Twelve mastiffs")
    expect(ana.location.locator("img")).to_be_visible()
    expect(ana.get_stop(5).locator("img")).to_be_visible()
    gm.click_command(gm.get_button("Undo"))
    ana.wait_for_revision_of(gm)
    expect(ana.card.locator("img")).to_have_count(0)
    assert not re.search("kennel|mastiffs", ana.page.content())

    gm.click_button("Edit: The kennel yard")
    gm.get_field("Name of the location", gm.dialog).fill("The kennels")
    gm.submit_dialog()
    expect(gm.get_stop(5)).to_contain_text("The kennels")
    remote_gm.send_command(gm, "remove_location", location="The kennels")
    expect(gm.location).to_contain_text("The fish market")


def test_an_open_roll_follows_its_location(remote_gm):
    ana = remote_gm.open_chase_page("Ana")
    remote_gm.send_command(ana, "declare")
    ana.enter_faces(ana.get_prompt("roll"), "12")
    checks = {"stealth": 19, "society": 10}
    remote_gm.send_command(ana, "edit_location", location="The fish market", name="The eel market", checks=checks)
    expect(ana.card.locator(".hl-check-option")).to_have_text([re.compile("Stealth.*45%"), re.compile("Society.*75%")])
    expect(ana.card.locator(".hl-main")).to_contain_text("Society")
    expect(ana.get_field("The faces you threw")).to_be_focused()

    remote_gm.send_command(ana, "move_location", location="The eel market", before="Steep slates")
    expect(ana.location).to_contain_text(re.compile("The eel market.*Location 4 of 12"))
    ana.click_command(ana.get_button(re.compile("Stealth")))
    expect(ana.log).to_contain_text("19 against 19")


def test_a_move_is_animated_unless_the_user_prefers_reduced_motion(engine, remote_gm, open_new_page):
    gm = open_new_page(f"{engine.url}/#key={engine.token}&chase={remote_gm.chase_id}")
    gm.card.wait_for()
    gm.page.evaluate(ANIMATED_TOKENS_SCRIPT)
    remote_gm.send_command(gm, "set", runner="Ana", position=4)
    assert gm.page.evaluate("animatedTokens") == []

    gm.page.emulate_media(reduced_motion="no-preference")
    remote_gm.send_command(gm, "set", runner="The sentinel", position=2)
    assert gm.page.evaluate("animatedTokens") == ["The sentinel"]
    expect(gm.get_stop(2)).to_contain_text("The sentinel")
