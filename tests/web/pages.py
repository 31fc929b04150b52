"""Opens browser pages for the tests, and reuses loaded ones.

Creating a context and loading the table's modules costs more than most tests do. The table navigates by its URL
fragment without reloading, so one loaded page can serve every test that uses the same access key.
"""

from urllib.parse import parse_qsl, urldefrag, urlencode

from tests.support.browser import TIMEOUT_MS
from tests.web.table_page import TablePage

DEFAULT_WIDTH = 1280
VIEWPORT_HEIGHT = 900
# The page of a chase that does not exist renders no updates, and does not redirect a player as the lobby does.
IDLE_FRAGMENT = "chase=idle"
CLEAR_DRAFTS_SCRIPT = """async () => {
  // drafts.js also caches its drafts in memory. Their keys have the form "scope.key".
  const { deleteDraft } = await import("/ui/core/drafts.js");
  for (const [scopedKey] of JSON.parse(sessionStorage.getItem("headlong.drafts") ?? "[]")) {
    const [draftScope, ...keyParts] = scopedKey.split(".");
    deleteDraft({ draftScope }, keyParts.join("."));
  }
  const sessionKeys = ["headlong.key", "headlong.gm-key", "headlong.language"];
  for (const storage of [sessionStorage, localStorage]) {
    for (const key of Object.keys(storage)) if (!sessionKeys.includes(key)) storage.removeItem(key);
  }
}"""
NAVIGATE_SCRIPT = """(fragment) => new Promise((resolve) => {
  addEventListener("hashchange", () => resolve(), { once: true });
  location.hash = fragment;
})"""


def build_gm_url(engine, **parameters):
    """Return the GM's link to `engine`, with `parameters` such as `chase` or `page` in its fragment."""
    return f"{engine.url}/#{urlencode({'key': engine.token} | parameters)}"


class PagePool:
    """Owns the browser contexts of the tests, and records their uncaught exceptions and console errors."""

    def __init__(self, browser):
        self._browser = browser
        self._errors = []
        self._idle_pages = {}  # by base URL and access key
        self._borrowed_pages = []  # pairs of such a key and a page
        self._temporary_contexts = []
        self._temporary_pages = []

    def open_page(self, url, width=DEFAULT_WIDTH, color_scheme="light"):
        """Show `url`, which has `#key=`, in a page with no stored drafts. Reuse an idle page of that key, if any."""
        base_url, fragment = urldefrag(url)
        parameters = dict(parse_qsl(fragment))
        pool_key = base_url, parameters.pop("key")
        if page := self._idle_pages.pop(pool_key, None):
            page.set_viewport_size({"width": width, "height": VIEWPORT_HEIGHT})
            page.emulate_media(color_scheme=color_scheme)
            page.evaluate(CLEAR_DRAFTS_SCRIPT)
            page.evaluate(NAVIGATE_SCRIPT, urlencode(parameters))
        else:
            page = self._create_context(width, color_scheme=color_scheme).new_page()
            page.goto(url)
        self._borrowed_pages.append((pool_key, page))
        return TablePage(page)

    def open_new_page(self, url="about:blank", context=None, width=DEFAULT_WIDTH, **context_options):
        """Load `url` in a page that is closed after the test: a new tab of `context`, or else of a new context."""
        if context is None:
            context = self._create_context(width, **context_options)
            self._temporary_contexts.append(context)
        page = context.new_page()
        self._temporary_pages.append(page)
        page.goto(url)
        return TablePage(page)

    def release_pages(self):
        """Close the test's new pages, make its reusable ones idle, and return the errors since the last call."""
        while self._temporary_pages:
            self._temporary_pages.pop().close()
        while self._temporary_contexts:
            self._temporary_contexts.pop().close()
        while self._borrowed_pages:
            pool_key, page = self._borrowed_pages.pop()
            if pool_key in self._idle_pages:
                page.context.close()
            else:
                page.evaluate(NAVIGATE_SCRIPT, IDLE_FRAGMENT)
                self._idle_pages[pool_key] = page
        errors, self._errors = self._errors, []
        return errors

    def close(self):
        for page in self._idle_pages.values():
            page.context.close()

    def _create_context(self, width, **options):
        viewport = {"width": width, "height": VIEWPORT_HEIGHT}
        context = self._browser.new_context(viewport=viewport, reduced_motion="reduce", **options)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda event: self._errors.append(event.error.stack))
        context.on("console", self._record_console_error)
        return context

    def _record_console_error(self, message):
        # Chromium logs each failed connection attempt while a test has the engine stopped.
        if message.type == "error" and "WebSocket connection" not in message.text:
            self._errors.append(message.text)
