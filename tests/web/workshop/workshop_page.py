"""The page object of the Workshop."""

from playwright.sync_api import expect

from tests.web.table_page import TablePage


class WorkshopPage(TablePage):
    def __init__(self, page):
        super().__init__(page)
        self.editor = page.locator("textarea")
        self.check_summary = page.locator(".hl-ws-verdict")
        self.save_status = page.locator(".hl-ws-standing")
        self.diagnostics = page.locator(".hl-ws-problem")
        self.reference = page.locator(".hl-ws-sheet")
        self.conflict_notice = page.locator(".hl-ws-conflict")
        self.error_message = page.locator(".hl-refusal")
        self.heat_maps = page.locator(".hl-ws-map")

    def open_ruleset(self, name):
        self.page.locator(".hl-ws select").first.select_option(name)
        self.expect_open(name)

    def expect_open(self, name):
        expect(self.page.get_by_role("heading", name=f"{name}.chase", exact=True)).to_be_visible()

    def append_text(self, text):
        self.editor.press("Control+End")
        self.page.keyboard.insert_text(text)

    def replace_word(self, diagnostic, expected_word, replacement):
        """Click `diagnostic`, assert that the caret is before `expected_word`, and type `replacement` over it."""
        diagnostic.click()
        for _ in expected_word:
            self.page.keyboard.press("Shift+ArrowRight")
        assert self.editor.evaluate("area => area.value.slice(area.selectionStart, area.selectionEnd)") == expected_word
        self.page.keyboard.type(replacement)

    def save_ruleset(self):
        self.click_button("Save")
        expect(self.save_status).to_have_text("Saved")

    def export_ruleset(self):
        """Return the name and the bytes of the exported file."""
        with self.page.expect_download() as download:
            self.click_button("Export")
        return download.value.suggested_filename, download.value.path().read_bytes()
