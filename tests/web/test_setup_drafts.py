"""The set-up form: its drafts, its validation and saving prepared scenes."""

import re

from playwright.sync_api import expect

from tests.web.chase_data import MUSEUM_SCENE, build_house_ruleset
from tests.web.pages import build_gm_url


def expect_saved(gm):
    expect(gm.page.get_by_text("is among your prepared chases")).to_be_visible()
    expect(gm.dialog).to_have_count(0)


def test_overwriting_another_version_of_a_prepared_scene_needs_confirmation(engine, gm):
    client, name = engine.connect_gm(), "The rich patron"

    def get_first_runner():
        return client.request("scene", name=name, prepared=True)["runner"][0]["name"]

    def save_with_runner(runner):
        gm.get_field("Name").first.fill(runner)
        gm.click_button("Save for later")

    def save_in_another_window(runner):
        [version] = [scene["version"] for scene in client.request("lobby")["scenes"] if scene["prepared"]]
        scene = {"name": name, "ruleset": "physical", "runner": [{"name": runner, "side": "prey"}]}
        client.request("save_scene", scene=scene, version=version)

    gm.click_button(f"Adjust: {name}")
    save_with_runner("First")
    expect_saved(gm)
    gm.page.reload()
    save_with_runner("Second")
    expect_saved(gm)

    gm.open_lobby()
    expect(gm.get_button(f"Adjust: {name}")).to_have_count(2)
    gm.get_button(f"Adjust: {name}").last.click()
    save_with_runner("Third")
    expect(gm.dialog).to_contain_text("already prepared")
    assert get_first_runner() == "Second"
    save_in_another_window("Elsewhere")
    gm.click_button("Replace it")
    expect(gm.dialog.filter(has_text="changed in another window")).to_contain_text("Elsewhere")
    expect(gm.dialog).to_have_count(1)
    assert get_first_runner() == "Elsewhere"
    gm.click_button("Replace it")
    expect_saved(gm)
    assert get_first_runner() == "Third"

    save_in_another_window("Again")
    save_with_runner("Fourth")
    expect(gm.dialog).to_contain_text("changed in another window")
    gm.click_button("Keep it")

    gm.open_lobby()
    gm.click_button("New chase")
    gm.get_field("Name of the chase").fill(name.upper())
    gm.page.reload()
    save_with_runner("Fifth")
    gm.click_button("Keep it")
    assert get_first_runner() == "Again"


def test_the_draft_survives_other_rules_a_reload_and_another_scene(engine, gm):
    client = engine.connect_gm()
    client.request("save_scene", scene=MUSEUM_SCENE)
    gm.click_button("Adjust: Museum")
    ines, tom, guard = (gm.page.locator(".hl-entrant").nth(index) for index in range(3))
    gm.expand_disclosure("Details", guard)
    gm.get_field("After", guard).select_option(label="Tom")
    gm.page.get_by_label("Guessing for the Edge").check()
    gm.get_field("Rules").select_option("d20")
    expect(gm.page.get_by_label("Guessing for the Edge")).to_have_count(0)
    guard.get_by_role("spinbutton").first.fill("-3")
    gm.page.reload()
    expect(guard.get_by_role("spinbutton").first).to_have_value("-3")
    expect(gm.page.locator(".hl-setup-gist")).to_contain_text("%")

    gm.open_lobby()
    gm.click_button("Adjust: Junkyard dogs")
    gm.get_field("Name").first.fill("Someone else")
    gm.open_lobby()
    gm.click_button("Adjust: Museum")
    expect(gm.page.get_by_text("Your unsaved changes are restored.")).to_be_visible()
    gm.get_field("Rules").select_option("physical")
    expect(gm.get_field("Pool", guard)).to_have_value("5")
    gm.click_button("Save for later")
    expect_saved(gm)
    scene = client.request("scene", name="Museum")
    assert (scene["edge"], scene["turn"]["story"]) == ("Ines", "Into the hall of whales.")
    assert len(scene["options"]) == 1
    assert scene["runner"][0]["traits"] == {"wits": 3, "athletics": 2}
    assert scene["runner"][1]["circumstances"] == {"territory": "known"}
    assert scene["runner"][2]["mark"] == "Tom"

    gm.expand_disclosure("Details", tom)
    gm.click_button("Move to the other side", tom)
    expect(gm.get_field("After", gm.page.locator(".hl-pursuer .hl-entrant").first)).to_be_visible()
    gm.get_field("Name", ines).fill("Typo")
    gm.page.reload()
    gm.click_button("Discard them")
    expect(gm.get_field("Name", ines)).to_have_value("Ines")


def test_a_missing_or_negative_pool_is_explained(gm):
    gm.click_button("New chase")
    runner = gm.page.locator(".hl-entrant").first
    warning = runner.get_by_text("often a single die")
    gm.get_field("Name", runner).fill("Mara")
    expect(warning).to_be_visible()
    gm.get_field("Pool", runner).fill("-3")
    expect(warning).to_be_hidden()
    expect(gm.page.locator(".hl-setup-fault")).to_contain_text("cannot be -3")
    gm.click_button("Start the chase")
    expect(gm.page.get_by_role("alert")).to_contain_text("Mara")

    gm.get_field("Pool", runner).fill("")
    expect(warning).to_be_visible()
    gm.expand_disclosure("Details", runner)
    gm.expand_disclosure(re.compile("^Traits$"), runner)
    gm.get_field("Athletics", runner).fill("3")
    expect(warning).to_be_hidden()
    gm.get_field("Rules").select_option("d20")
    expect(runner.get_by_text("will roll on starting values.")).to_be_visible()


def test_the_form_updates_when_its_ruleset_is_saved(engine, gm):
    text = build_house_ruleset(target=6)
    gm.import_file("house.chase", text.encode())
    runner = gm.page.locator(".hl-entrant").first
    gm.get_field("Name", runner).fill("Mara")
    expect(runner).to_contain_text("Target: 6")
    client = engine.connect_gm()
    version = client.request("ruleset", name="house")["version"]
    client.request("save_ruleset", name="house", text=text.replace("6", "9"), version=version)
    expect(runner).to_contain_text("Target: 9")
    expect(gm.get_field("Name", runner)).to_have_value("Mara")


def test_revising_runners_preserves_open_disclosures_and_the_caret(engine, open_new_page):
    gm = open_new_page(build_gm_url(engine))
    gm.get_button("New chase").wait_for()
    gm.page.evaluate(
        """async (scene) => {
          const { createSetupForm } = await import("/ui/setup/setup-form.js");
          const { loadMessages } = await import("/ui/core/messages.js");
          const { connectToEngine } = await import("/client/connect.js");
          const { createHost } = await import("/web/host.js");
          const key = sessionStorage.getItem("headlong.key");
          const client = connectToEngine({ url: `ws://${location.host}/ws`, key, language: "en" });
          const host = createHost({ client, t: await loadMessages("en", ["cards", "lobby"]), player: null });
          const renderRunnerExtras = (_, draft) => draft.hostData;
          window.form = createSetupForm(host, { lobby: await host.sendRequest("lobby"), scene, renderRunnerExtras });
          document.querySelector("main").replaceChildren(form.element);
        }""",
        MUSEUM_SCENE,
    )
    ines, summary = gm.page.locator(".hl-entrant").first, gm.page.locator(".hl-setup-gist:not(.hl-outdated)")
    gm.expand_disclosure("Details", ines)
    gm.expand_disclosure(re.compile("^Traits$"), ines)
    gm.get_field("Played by", ines).fill("Ines, ")
    expect(summary).to_contain_text("%")
    previous_odds = summary.inner_text()

    gm.page.evaluate(
        """() => form.reviseRunners(async (_, [ines]) => {
          Object.assign(ines, { traits: { wits: 5, athletics: 5 }, hostData: "No sheet" });
          return true;
        })"""
    )
    gm.page.keyboard.type("Bob")
    expect(gm.get_field("Played by", ines)).to_have_value("Ines, Bob")
    expect(gm.get_field("Athletics", ines)).to_be_visible()
    expect(gm.get_field("Athletics", ines)).to_have_value("5")
    expect(ines).to_contain_text("No sheet")
    expect(summary).not_to_have_text(previous_odds)


def test_a_reload_keeps_a_half_filled_form(gm):
    gm.click_button("New chase")
    gm.get_field("Name").first.fill("Mara")
    gm.get_field("Pool").first.fill("3")
    gm.page.get_by_label("Guessing for the Edge").check()
    gm.page.reload()
    expect(gm.get_field("Name").first).to_have_value("Mara")
    expect(gm.get_field("Pool").first).to_have_value("3")
    expect(gm.page.get_by_label("Guessing for the Edge")).to_be_checked()
    expect(gm.page.locator(".hl-setup-start")).to_contain_text(re.compile(r"Chance to get away: Mara \d+%"))
