"""A chase with teams and a route, played in Firefox and in WebKit."""

import pytest
from selenium.common import ElementClickInterceptedException, NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import TIMEOUT_MS
from tests.support.chases import fetch_view
from tests.support.webdriver import launch_firefox, launch_webkit
from tests.web.pages import build_gm_url

MAX_CLICKS = 300
RECORD_ERRORS_SCRIPT = """window.recordedErrors = [];
addEventListener("error", (event) => recordedErrors.push(event.message));
addEventListener("unhandledrejection", (event) => recordedErrors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => recordedErrors.push(event.violatedDirective));"""


class SeleniumPage:
    def __init__(self, driver):
        self.driver = driver
        transient_errors = [ElementClickInterceptedException, NoSuchElementException, StaleElementReferenceException]
        self._wait = WebDriverWait(driver, TIMEOUT_MS / 1000, poll_frequency=0.05, ignored_exceptions=transient_errors)

    def wait_until(self, condition, description):
        return self._wait.until(lambda _: condition(), f"Timed out waiting for {description}.")

    def find_element(self, selector):
        return self.wait_until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def click_element(self, selector, strategy=By.CSS_SELECTOR):
        self.wait_until(lambda: self.driver.find_element(strategy, selector).click() is None, selector)

    def click_button(self, text):
        self.click_element(f"//button[normalize-space() = '{text}']", By.XPATH)

    def get_card_attribute(self, name):
        return self.find_element(".hl-chase").get_dom_attribute(name)

    def click_command(self, selector):
        """Click the first match of `selector` until the card shows a new revision.

        A button ignores a click that is the second of a double click, as the driver's fast clicks can be.
        """
        previous_revision = self.get_card_attribute("data-revision")

        def click_unless_changed():
            has_changed = self.get_card_attribute("data-revision") != previous_revision
            if not has_changed:
                self.driver.find_element(By.CSS_SELECTOR, selector).click()
            return has_changed

        self.wait_until(click_unless_changed, f"a command from {selector}")

    def assert_no_errors(self):
        assert self.driver.execute_script("return recordedErrors") == []
        assert [element.text for element in self.driver.find_elements(By.CSS_SELECTOR, ".hl-problem")] == []


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKitGTK driver does that itself.
@pytest.mark.parametrize("launch_browser", [launch_firefox, launch_webkit], ids=["firefox", "webkit"])
def test_a_chase_is_played_and_exported(engine, tmp_path, launch_browser):
    with launch_browser(tmp_path) as driver:
        page = SeleniumPage(driver)
        driver.set_window_size(1200, 850)
        driver.get(build_gm_url(engine))
        driver.execute_script(RECORD_ERRORS_SCRIPT)
        page.click_element('[aria-label="Start: Across the night market"]')
        page.click_command(".hl-prompts .hl-main")

        # The phone's layout, at the minimum width of a desktop window.
        driver.set_window_size(500, 800)
        page.wait_until(lambda: page.find_element(".hl-dock-bar").is_displayed(), "the action dock")
        for _ in range(MAX_CLICKS):
            if page.get_card_attribute("data-phase") == "over":
                break
            page.click_command(".hl-prompts :is(.hl-main, .hl-roll)")
        assert page.find_element(".hl-stage .hl-ending").is_displayed()
        page.assert_no_errors()

        driver.set_window_size(1200, 850)
        page.click_button("GM tools")
        page.click_element("dialog:modal .hl-menu > :last-child")
        export_path = page.wait_until(
            lambda: next((path for path in tmp_path.glob("*.json") if path.stat().st_size), None), "the download"
        )
        page.wait_until(lambda: not driver.find_elements(By.TAG_NAME, "dialog"), "the dialog to close")
        client = engine.connect_gm()
        export_text = export_path.read_text("utf-8")
        imported_view = fetch_view(client, client.request("import", text=export_text)["chase"])
        assert imported_view["phase"] == "over"
        assert str(imported_view["revision"]) == page.get_card_attribute("data-revision")

        page.click_element("Workshop", By.LINK_TEXT)
        page.find_element(".hl-ws form input[type=text]").send_keys("house")
        page.click_button("Start writing")
        assert "extends physical" in page.find_element(".hl-ws textarea").get_property("value")
        page.assert_no_errors()
