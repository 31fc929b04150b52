"""The Workshop's accessibility and layout."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import build_gm_url
from tests.web.workshop.workshop_page import WorkshopPage

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.mark.parametrize(("width", "color_scheme", "locale"), [(320, "dark", "ru"), (1280, "light", "en")])
def test_the_page_passes_axe_fits_the_viewport_and_escapes_markup(
    engine, open_new_page, house_path, width, color_scheme, locale
):
    house_path.write_text(f'ruleset "{MARKUP}"\nextends d20\n')
    workshop = WorkshopPage(
        open_new_page(build_gm_url(engine, page="workshop"), width=width, color_scheme=color_scheme, locale=locale).page
    )
    workshop.open_ruleset("house")
    workshop.page.locator(".hl-ws-balance .hl-main").click()
    expect(workshop.heat_maps.nth(1)).to_contain_text(MARKUP)
    workshop.append_text(
        f'example "{MARKUP}"\n  expect target = 41\ncategory x "X"\n  +3 "A"\n  +1 "B" if self is prey\n'
    )
    house_path.write_text(f"# {MARKUP}")
    workshop.conflict_notice.locator("summary").click()
    workshop.conflict_notice.get_by_role("button").first.click()
    expect(workshop.diagnostics).to_have_count(2)
    expect(workshop.page.locator("main img")).to_have_count(0)
    assert workshop.find_violations() == []
    assert workshop.find_overflowing_elements() == []


def test_line_numbers_stay_aligned_when_lines_wrap(open_workshop):
    workshop = open_workshop(width=360)
    workshop.open_ruleset("physical")
    # At height 0, the text area's scrollHeight is the height of its text.
    text_height, backdrop_height = workshop.editor.evaluate(
        """area => {
          const last = area.previousSibling.lastChild;
          area.style.height = "0";
          return [area.scrollHeight, last.offsetTop + last.offsetHeight];
        }"""
    )
    assert text_height == pytest.approx(backdrop_height, abs=2)
