"""Each browser shows the interface and the chase in its own language."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.web.pages import build_gm_url


def test_a_russian_gm_gets_the_ready_scenes_in_russian(open_new_page, engine):
    gm = open_new_page(build_gm_url(engine), locale="ru-RU")
    gm.click_button("Начать: Богатый покровитель")
    expect(gm.get_runner("Селия").locator(".hl-edge-token")).to_be_visible()


def test_each_user_has_their_own_language(open_new_page, gm):
    gm.import_path(Path(__file__).parents[1] / "rulesets/junkyard_ru.toml")
    gm.click_button("Adjust: Собаки на свалке")
    expect(gm.page.get_by_label("Guessing for the Edge")).to_be_checked()
    expect(gm.get_field("Danger")).to_have_value("1")
    gm.click_button("Start the chase")
    mara = open_new_page(gm.get_invitation_link("Мара"), locale="ru-RU")
    mara.click_command(mara.get_button("Предложить Рассказчику"))
    expect(gm.card.locator(".hl-terms")).to_contain_text("Wits + Animal Ken")
    gm.click_command(gm.get_button("Accept"))
    mara.click_command(mara.get_button("2"))
    gm.click_command(gm.get_button("Pass", gm.get_prompt("guess", "Ночной сторож")))
    mara.click_command(mara.get_button(re.compile("Бросок: Мара")))
    expect(mara.log).to_contain_text("Смекалка + Знание Животных")
    assert re.findall("[A-Za-z]{2,}", mara.page.locator("main").inner_text()) == []

    mara.get_field("Язык").select_option("en")
    expect(mara.log).to_contain_text("Wits + Animal Ken")
