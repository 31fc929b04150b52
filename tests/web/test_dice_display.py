"""The dice of a log entry and the picker for rerolls, rendered from the views of real rolls."""

from playwright.sync_api import expect

from tests.support.dice_recipes import load_recipe, start_turn

RENDER_SCRIPT = """async ({ dice, pickable }) => {
  const { createElement } = await import("/ui/core/dom.js");
  const { createDicePicker, createDiceRow } = await import("/ui/components/dice.js");
  const host = { t: (key) => key.split(".").at(-1) };
  const picked = new Set([99]);
  const element = createElement("div", { class: "hl-card" });
  const onChange = () => Object.assign(element.dataset, { picked: [...picked].join() });
  const options = { pickable, maxCount: 2, picked, onChange };
  element.append(...[pickable ? createDicePicker(host, dice, options) : createDiceRow(host, dice)].flat());
  document.body.append(element);
  return element;
}"""


def render_dice(page, chase, pickable=None):
    page.evaluate(RENDER_SCRIPT, {"dice": chase.get_log()[-1]["roll"]["dice"], "pickable": pickable})
    return page.locator("body > .hl-card").last


def test_groups_have_captions_and_dice_can_be_picked(engine, open_new_page):
    page = open_new_page(f"{engine.url}/#key={engine.token}").page
    expect(page.get_by_role("button", name="Start: Over the rooftops")).to_be_visible()  # loading replaces the body
    row = render_dice(page, start_turn(load_recipe("Savage Worlds"), 8).roll_faces("Fox", 8, 6, 3, 6, 2))
    for caption, faces, total in ("Trait die · d8", ["8", "3"], "= 11"), ("Wild die · d6", ["6", "6", "2"], "= 14"):
        group = row.get_by_role("group", name=caption)
        expect(group.locator(".hl-die")).to_have_text(faces)
        expect(group).to_contain_text(total)

    chase = start_turn(load_recipe("Vampire 5e"), 6, counters={"hunger": 2}).roll_faces("Fox", 10, 7, 3, 2, 10, 1)
    picker = render_dice(page, chase, [0, 1, 2, 3])
    expect(picker.get_by_role("group", name="Hunger").get_by_role("checkbox")).to_have_count(0)
    picker.get_by_role("img", name="3", exact=True).click()
    picker.get_by_role("checkbox", name="2", exact=True).press("Space")
    expect(picker).to_have_attribute("data-picked", "2,3")
    expect(picker.get_by_role("checkbox", name="7, success")).to_be_disabled()
    picker.get_by_role("checkbox", name="3", exact=True).uncheck()
    picker.get_by_role("checkbox", name="7, success").check()
    expect(picker).to_have_attribute("data-picked", "3,1")
