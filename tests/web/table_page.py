"""The page object of one user's tab of the browser table."""

import re
from itertools import cycle, islice

from playwright.sync_api import expect

from tests.support.accessibility import find_violations

STORY_LABEL = "What changes in the scene?"


class TablePage:
    """A `container` parameter is a locator that limits the search, which otherwise covers the whole page."""

    def __init__(self, page):
        self.page = page
        self.card = page.locator(".hl-chase")
        self.log = page.locator(".hl-log")
        self.location = page.locator(".hl-location")
        self.dialog = page.get_by_role("dialog")

    # Controls

    def get_button(self, name, container=None):
        """`name` is the exact accessible name, or a pattern."""
        return (container or self.page).get_by_role("button", name=name, exact=isinstance(name, str))

    def click_button(self, name, container=None):
        self.get_button(name, container).click()

    def get_field(self, label, container=None):
        return (container or self.page).get_by_label(label, exact=True)

    def expand_disclosure(self, summary_text, container=None):
        summary = (container or self.page).locator("summary", has_text=summary_text)
        if not summary.evaluate("summary => summary.parentElement.open"):
            summary.click()

    # The lobby and files

    def open_lobby(self):
        self.page.get_by_role("link", name="Chases").click()

    def start_scene(self, scene_name):
        self.click_button(f"Start: {scene_name}")
        self.card.wait_for()

    def delete_tile(self, name):
        """Delete the chase or the prepared scene `name` in the lobby."""
        self.click_button(f"Delete “{name}”")
        self.click_button("Delete for good")
        expect(self.get_button(f"Delete “{name}”")).to_have_count(0)

    def import_file(self, file_name, content):
        """Choose a file with the bytes `content` under "Import a file"."""
        with self.page.expect_file_chooser() as chooser:
            self.click_button("Import a file")
        chooser.value.set_files({"name": file_name, "mimeType": "text/plain", "buffer": content})

    def import_path(self, path):
        self.import_file(path.name, path.read_bytes())

    def download_file(self, start_download):
        """Call `start_download` and return the path of the downloaded file."""
        with self.page.expect_download() as download:
            start_download()
        return download.value.path()

    # The chase card

    @property
    def revision(self):
        return self.card.get_attribute("data-revision")

    def get_runner(self, name):
        """Return the tile of a lone runner or a team, or the row of a team's member."""
        runner_name = self.page.locator(".hl-who").get_by_text(name, exact=True)
        team_name = runner_name.and_(self.page.locator(".hl-team-name"))
        runner = self.card.locator(".hl-runner, .hl-member").filter(has=runner_name)
        return runner.or_(self.card.locator(".hl-team").filter(has=team_name))

    def get_roll_form(self, text):
        """Return the form of the roll, action or reroll whose button or heading contains `text`."""
        return self.card.locator(".hl-roll-form").filter(has=self.page.locator(".hl-roll, b").filter(has_text=text))

    def get_stop(self, index):
        """Return the item of the route's strip at `index`."""
        return self.card.locator(".hl-stop").nth(index)

    def get_prompt(self, kind, runner_name=None):
        return self.card.locator(f"[data-prompt={kind}]", has_text=runner_name)

    def get_pool_select(self, index):
        return self.card.locator(".hl-pool select").nth(index)

    def reload_chase(self):
        self.page.reload()
        self.card.wait_for()

    def click_command(self, control):
        """Click `control`, which sends a command, and wait until the card shows a new revision."""
        control.wait_for()
        previous_revision = self.revision
        control.click()
        expect(self.card).not_to_have_attribute("data-revision", previous_revision)

    def wait_for_revision_of(self, other_tab):
        expect(self.card).to_have_attribute("data-revision", other_tab.revision)

    def start_turn(self):
        self.click_command(self.get_button("Start the turn"))

    def roll_successes(self, runner_name, success_count):
        """Enter real dice with `success_count` successes and no tens. `runner_name` may be None for the only prompt."""
        dice_label = self.get_prompt("roll", runner_name).locator(".hl-roll small").inner_text()
        failure_count = int(re.search(r"\d+", dice_label)[0]) - success_count
        faces = [*islice(cycle("98"), success_count), *islice(cycle("47256"), failure_count)]
        # Interleaved, so that the dice look random in the screenshots.
        self.roll_faces(runner_name, " ".join(faces[1::2] + faces[::2]))

    def roll_faces(self, runner_name, faces):
        """Enter `faces`, a string of numbers, as real dice."""
        self.submit_faces(self.get_prompt("roll", runner_name), faces)

    def enter_faces(self, container, faces):
        self.expand_disclosure("Real dice", container)
        self.get_field("The faces you threw", container).fill(faces)

    def submit_faces(self, container, faces, button_text=None):
        """Enter `faces` in the form in `container`, and click its only roll button, or the one with `button_text`."""
        self.enter_faces(container, faces)
        self.click_command(container.locator(".hl-roll", has_text=button_text))

    def open_tool(self, label, runner_name=None):
        """Choose `label` in the menu of `runner_name`, or else in "GM tools"."""
        self.click_button(f"More for {runner_name}" if runner_name else "GM tools")
        self.click_button(label, self.dialog)

    def submit_dialog(self, button_label="Apply"):
        self.click_command(self.get_button(button_label, self.dialog))
        expect(self.dialog).to_have_count(0)

    def close_dialog(self):
        self.click_button("Close", self.dialog)
        expect(self.dialog).to_have_count(0)

    def get_invitation_link(self, runner_name):
        self.click_button("Invite")
        self.click_button(f"Get link: {runner_name}")
        link = self.get_field(f"Link for {runner_name}").input_value()
        self.click_button("Close")
        return link

    def expect_score(self, runner_name, total, target=None):
        score = self.get_runner(runner_name).locator(".hl-score")
        expect(score.locator("b")).to_have_text(str(total))
        if target is not None:
            expect(score.locator(".hl-of")).to_have_text(re.compile(rf"\D{target}$"))

    # Accessibility and layout

    def find_violations(self):
        return find_violations(self.page)

    def find_overflowing_elements(self):
        """Return the start of the HTML of each visible element that extends past the viewport's right edge."""
        return self.page.evaluate(
            """() => [...document.querySelectorAll("main *, dialog *, header *")]
              .filter((node) => node.checkVisibility() && !node.closest(".hl-unseen"))
              .filter((node) => node.getBoundingClientRect().right > innerWidth + 1)
              .map((node) => node.outerHTML.slice(0, 100))"""
        )
