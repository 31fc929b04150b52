"""The GM's dialogs open with the current values, update with the chase, and send only the changed fields."""

import re

from playwright.sync_api import expect

from tests.web.chase_data import build_house_ruleset, write_ruleset
from tests.web.table_page import STORY_LABEL

RUNNER_TOOL_LABEL = "Name, player, progress and secrecy"
SHEET_TOOL_LABEL = "Traits and circumstances"


def test_the_sheet_and_bonus_forms_open_with_the_current_values(start_chase):
    remote_gm = start_chase()
    gm = remote_gm.open_chase_page()
    remote_gm.send_command(gm, "boon", runner="Ines", modifier=2)
    gm.open_tool("Bend the next roll", "Ines")
    expect(gm.get_field("Bonus or penalty")).to_have_value("2")
    gm.get_field("Failed dice are rerolled once").check()
    gm.submit_dialog()
    assert remote_gm.fetch_sheet("Ines")["boon"] == {"modifier": 2, "again": None, "rote": True}

    remote_gm.send_command(gm, "set", runner="Ines", counters={"lethal": 2})
    gm.open_tool(SHEET_TOOL_LABEL, "Ines")
    gm.get_field("Lethal damage").fill("")
    expect(gm.get_field("Lethal damage")).to_have_attribute("placeholder", "0")
    gm.expand_disclosure("Specialties and special dice")
    gm.get_field("Trait").select_option("athletics")
    specialties = gm.dialog.get_by_role("textbox", name="Specialties")
    specialties.fill("Sprinting, ")
    remote_gm.send_command(gm, "set", runner="Ines", counters={"bashing": 1})
    expect(gm.get_field("Bashing damage")).to_have_value("1")
    gm.page.keyboard.type("Vaulting")
    gm.submit_dialog()
    sheet = remote_gm.fetch_sheet("Ines")
    assert (sheet["values"]["lethal"], sheet["values"]["bashing"]) == (0, 1)
    assert sheet["specialties"] == {"athletics": ["Sprinting", "Vaulting"]}

    gm.open_tool(SHEET_TOOL_LABEL, "Guard")
    gm.get_field("Pool").fill("-3")
    gm.click_button("Apply")
    expect(gm.dialog.get_by_role("alert")).to_contain_text(re.compile("pool.*[−-]3|[−-]3.*pool", re.IGNORECASE))
    assert remote_gm.fetch_sheet("Guard")["pool"] == 5
    gm.close_dialog()
    gm.open_tool(SHEET_TOOL_LABEL, "Guard")
    expect(gm.get_field("Pool")).to_have_value("5")


def test_open_dialogs_update_when_the_chase_changes(start_chase):
    remote_gm = start_chase()
    gm = remote_gm.open_chase_page()
    gm.open_tool(RUNNER_TOOL_LABEL, "Tom")
    gm.get_field("Name").fill("Thom")
    remote_gm.send_command(gm, "set", runner="Tom", total=2)
    expect(gm.dialog.locator("input[type=number]")).to_have_value("2")
    gm.page.keyboard.type("as")
    remote_gm.send_command(gm, "remove", runner="Tom")
    expect(gm.dialog).to_contain_text("Tom is no longer in the chase")
    expect(gm.get_button("Apply")).to_have_count(0)
    remote_gm.send_command(gm, "undo")
    gm.submit_dialog()
    gm.expect_score("Thomas", 2)

    gm.open_tool("Scene and table settings")
    gm.get_field("Name of the chase").fill("Gallery")
    remote_gm.send_command(gm, "set", options=["guessing"], circumstances={"danger": 2})
    expect(gm.get_field("Danger")).to_have_value("2")
    expect(gm.dialog.get_by_role("checkbox", name="Guessing for the Edge")).to_be_checked()
    gm.submit_dialog()
    view = remote_gm.client.watch(remote_gm.chase_id)["view"]
    assert (view["name"], view["gm"]["options"], view["gm"]["circumstances"]["danger"]) == ("Gallery", ["guessing"], 2)

    remote_gm.send_command(gm, "row", label="Fog", amount=1)
    remote_gm.send_command(gm, "row", label="Wax", amount=2)
    gm.open_tool("One-off modifiers")
    remote_gm.send_command(gm, "drop_row", row=0)
    expect(gm.get_button(re.compile("Take out"))).to_have_count(1)
    gm.submit_dialog(re.compile("Take out: .*Wax"))

    gm.open_tool("Inflict or clear", "Ines")
    remote_gm.send_command(gm, "suffer", runner="Ines", consequence="blinded")
    gm.submit_dialog("Clear: Blinded")

    gm.click_button("Invite")
    remote_gm.send_command(gm, "set", runner="Guard", players=["Sam"])
    gm.click_button("Get link: Guard")
    expect(gm.get_field("Link for Sam")).to_be_visible()
    gm.close_dialog()

    gm.click_button("GM tools")
    remote_gm.send_command(gm, "declare", pool="wits + athletics")
    gm.click_button("Change this turn")
    gm.get_field(STORY_LABEL, gm.dialog).fill("Through the skylight")
    remote_gm.send_command(gm, "amend", modifier=-1)
    expect(gm.dialog.locator("input[type=number]")).to_have_value("-1")
    remote_gm.send_command(gm, "undo")
    remote_gm.send_command(gm, "undo")
    expect(gm.dialog).to_contain_text("The chase has moved on")
    remote_gm.send_command(gm, "redo")
    remote_gm.send_command(gm, "redo")
    gm.submit_dialog()
    expect(gm.card.locator(".hl-terms")).to_contain_text(re.compile("Through the skylight.*[−-]1"))


def test_a_reload_keeps_a_dialogs_draft_and_escape_discards_it(start_chase):
    gm = start_chase().open_chase_page()
    gm.open_tool("Add someone")
    gm.get_field("Name").fill("Curator")
    gm.get_field("Pool").fill("3")
    gm.reload_chase()
    gm.open_tool("Add someone")
    expect(gm.get_field("Name")).to_have_value("Curator")
    expect(gm.dialog).to_contain_text("Your unapplied changes were restored")
    assert gm.find_violations() == []
    gm.click_button("Discard")
    expect(gm.get_field("Pool")).to_have_value("")

    gm.get_field("Name").fill("Janitor")
    gm.page.evaluate("addEventListener('keydown', ({ key }) => { window.hostKey = key })")
    gm.get_field("Name").blur()
    gm.page.keyboard.press("Escape")
    expect(gm.dialog).to_have_count(0)
    assert gm.page.evaluate("window.hostKey") is None
    gm.open_tool("Add someone")
    expect(gm.get_field("Name")).to_have_value("")


def test_a_swap_applies_only_the_rules_that_were_previewed(start_chase, engine):
    def save_ruleset(name, target):
        write_ruleset(engine, name, build_house_ruleset(target))

    save_ruleset("house", 9)
    runners = [{"name": "Mara", "side": "prey"}, {"name": "Rook", "side": "pursuer"}]
    remote_gm = start_chase(ruleset="house", runner=runners, edge="Mara")
    gm = remote_gm.open_chase_page()
    change = gm.dialog.locator(".hl-change").first
    save_ruleset("house", 8)
    gm.click_button("Preview")
    expect(change).to_contain_text("9 → 8")
    save_ruleset("house", 11)
    expect(change).to_contain_text("9 → 11")
    remote_gm.send_command(gm, "row", label="Fog", amount=1)
    expect(change).to_contain_text("10 → 12")
    gm.submit_dialog("Play on under these rules")
    gm.expect_score("Mara", 0, 12)

    save_ruleset("other", 6)
    remote_gm.client.request("form", ruleset="other")
    gm.open_tool("Swap the rules")
    gm.get_field("New rules").select_option("other")
    expect(change).to_contain_text("12 → 7")
    save_ruleset("other", 13)
    gm.click_button("Play on under these rules")
    expect(gm.dialog.get_by_role("alert")).to_be_visible()
    expect(change).to_contain_text("12 → 14")
    gm.expect_score("Mara", 0, 12)
    gm.submit_dialog("Play on under these rules")
    gm.expect_score("Mara", 0, 14)
