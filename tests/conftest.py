import pytest

from tests.support.chromium import launch_chromium
from tests.support.server_process import ServerProcess


@pytest.fixture
def engine(tmp_path):
    """A running `headlong serve`. The test fails if it prints a traceback."""
    engine = ServerProcess(tmp_path / "data")
    try:
        yield engine.start()
    finally:
        engine.close()
    engine.assert_no_traceback()


@pytest.fixture(scope="session")
def browser():
    """Chromium from PATH, or else the one that Playwright has downloaded."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = launch_chromium(playwright.chromium)
        yield browser
        browser.close()
