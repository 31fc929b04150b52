"""The timeout of every browser test. Playwright's assertion timeout is global, so it is set only here."""

import time

from playwright.sync_api import expect

TIMEOUT_MS = 30_000
POLL_INTERVAL_MS = 20

expect.set_options(timeout=TIMEOUT_MS)


def wait_until(page, condition):
    """Poll `condition` while Playwright dispatches the events of `page`. Fail after TIMEOUT_MS."""
    deadline = time.monotonic() + TIMEOUT_MS / 1000
    while not condition():
        assert time.monotonic() < deadline, f"The condition was still false after {TIMEOUT_MS} ms."
        page.wait_for_timeout(POLL_INTERVAL_MS)
