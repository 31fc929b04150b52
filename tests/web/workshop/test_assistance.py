"""Completion, one-click fixes and recipes."""

from playwright.sync_api import expect

from tests.support.accessibility import find_violations
from tests.web.pages import build_gm_url
from tests.web.workshop.workshop_page import WorkshopPage


def test_a_house_rule_is_written_by_completion_fixed_by_a_click_and_joined_by_a_recipe(workshop):
    page, keyboard = workshop.page, workshop.page.keyboard
    options = page.get_by_role("listbox").get_by_role("option")
    original_text = workshop.editor.input_value()
    workshop.append_text("\n")
    keyboard.type("conse")
    expect(options).to_have_text(['consequence long_fall "A long fall" What a failed roll can cost.'])
    keyboard.press("Tab")
    keyboard.type("slip\nget kno")
    expect(options).to_have_text(["knocked_down Tilt: Knocked Down"])
    keyboard.press("ArrowDown")
    expect(workshop.editor).to_have_attribute("aria-activedescendant", options.get_attribute("id"))
    assert find_violations(page) == []
    keyboard.press("Enter")
    # Enter accepts only an option that was chosen, and Escape gives Tab back to the page.
    keyboard.type("\nlose 2 success")
    expect(options).to_have_count(1)
    keyboard.type("\ntake 1 ")
    options.filter(has_text="Lethal").click()
    keyboard.press("Enter")
    keyboard.press("Control+Space")
    expect(options.first).to_contain_text("A description for players.")
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(workshop.editor).not_to_be_focused()
    written_text = original_text + "\nconsequence slip\nget knocked_down\nlose 2 success\ntake 1 lethal\n"
    expect(workshop.editor).to_have_value(written_text)

    workshop.append_text("get stuned\ntake 1 nerves\n")
    fix_buttons = page.get_by_role("button", name="Apply this fix")
    expect(fix_buttons).to_have_count(2)
    fix_buttons.last.click()
    expect(fix_buttons).to_have_count(1)
    fix_buttons.click()
    expect(workshop.check_summary).to_have_text("No problems")
    fixed_text = written_text + "get stunned\ntake 1 nerves\n\ncounter nerves\n"
    expect(workshop.editor).to_have_value(fixed_text)

    workshop.click_button("Add a house rule")
    expect(page.get_by_role("button", name="Add: A deadline")).to_be_visible()
    assert find_violations(page) == []
    workshop.append_text("# typed while the list is open\n")
    workshop.click_button("Add: A deadline")
    expect(workshop.reference).to_contain_text("The ferry")
    assert "# typed while the list is open\n\n# ---- A deadline\nscene circumstance" in workshop.editor.input_value()
    keyboard.press("Control+z")
    expect(workshop.editor).to_have_value(fixed_text + "# typed while the list is open\n")


def test_diagnostics_completions_and_recipes_are_in_russian(engine, open_new_page, house_path):
    workshop = WorkshopPage(open_new_page(build_gm_url(engine, page="workshop"), locale="ru-RU").page)
    workshop.open_ruleset("house")
    workshop.append_text("\nmodifier бег if self.")
    workshop.page.keyboard.type("ско")
    expect(workshop.page.get_by_role("listbox").get_by_role("option")).to_have_text(["speed Параметр: Скорость"])
    workshop.page.keyboard.press("Tab")
    workshop.page.keyboard.type("\n+1 dice")
    expect(workshop.diagnostics).to_contain_text("self.speed — это число, а здесь требуется значение «да или нет».")
    workshop.page.get_by_role("button", name="Исправить").click()
    expect(workshop.check_summary).to_have_text("Ошибок нет")
    workshop.click_button("Добавить домашнее правило")
    workshop.click_button("Добавить: Срок")
    expect(workshop.reference).to_contain_text("Паром отчаливает")
