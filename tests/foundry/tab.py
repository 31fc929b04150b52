"""The page object for one browser tab of the Foundry stand-in."""

import json

from playwright.sync_api import expect

ENGINE_CONNECTION_MODULE = "./modules/headlong/foundry/state/engine-connection.js"


class Tab:
    def __init__(self, page):
        self.page = page
        self.tracker = page.locator("#hl-tracker")
        self.bar = page.locator("#hl-bar")
        self.hud = page.locator("#token-hud")
        self.next_action = page.locator("#chat .hl-next")
        self.setup = page.locator("#hl-setup")
        self.lobby = page.locator("#hl-lobby")
        self.connection = page.locator("#hl-connection")
        self.dialog = page.get_by_role("dialog")
        self.chat = page.locator("#chat")
        self.warnings = page.locator("#notifications .warning")
        self.notices = page.locator("#notifications .info")

    def wait_until_ready(self):
        """Wait until Foundry's `ready` hook has run."""
        self.page.locator("body[data-ready]").wait_for()
        return self

    def wait_for_player_controls(self):
        """Wait until the tracker's buttons are enabled, which needs a relay."""
        expect(self.tracker.locator("[data-key='card.rules']")).to_be_enabled()
        return self

    def wait_for_gm_controls(self):
        """Wait until the tracker shows the GM's card, with its buttons enabled."""
        expect(self.tracker.locator("[data-key='card.tools']")).to_be_enabled()
        return self

    def reload(self):
        self.page.reload()
        return self.wait_until_ready()

    def click_launcher(self):
        self.page.locator("#controls button").click()

    def click_button(self, name, within=None):
        """Click the first button called `name` in `within`, by default the tracker."""
        (within or self.tracker).get_by_role("button", name=name).first.click()

    def select_tokens(self, *token_ids):
        """Toggle the selection of each token."""
        for token_id in token_ids:
            self.page.locator(f"#token-{token_id}").dispatch_event("click")

    def open_token_hud(self, token_id):
        self.page.locator(f"#token-{token_id}").dispatch_event("contextmenu")
        return self.hud

    def get_scrolled_texts(self):
        """Return the texts that this tab has scrolled over tokens, oldest first."""
        return self.page.evaluate("canvas.scrolledTexts.map(({ text }) => text)")

    def get_shown_rolls(self):
        """Return the rolls that Dice So Nice has animated in this tab, oldest first."""
        return self.page.evaluate("game.dice3d.shownRolls")

    def drag_directory_entry(self, document_id, window):
        """Drag an actor or a folder from the Actors tab onto `window`."""
        self.page.locator(f"#entry-{document_id}").drag_to(window.locator(".hl-strip").first)

    def open_connection_window(self):
        """Open the window through the module's settings menu."""
        self.page.evaluate("void new (game.settings.menus.get('headlong.connection').type)().render(true)")

    def submit_pairing_code(self, code):
        self.open_connection_window()
        self.connection.locator("input").fill(code)
        self.connection.locator("input").press("Enter")

    def import_engine_connection(self):
        """Return a handle to the exports of the page's own instance of ENGINE_CONNECTION_MODULE."""
        return self.page.evaluate_handle("path => import(path)", ENGINE_CONNECTION_MODULE)

    def call_api(self, method, *arguments):
        """Call the macro API. The result travels as JSON text, which is cheaper than Playwright's serialization."""
        script = """async ([method, values]) =>
          JSON.stringify((await game.modules.get("headlong").api[method](...values)) ?? null)"""
        return json.loads(self.page.evaluate(script, [method, arguments]))

    def send_command(self, kind, /, **fields):
        return self.call_api("send", {"do": kind, **fields})

    def get_command_error(self, kind, /, **fields):
        """Send a command, and return the message of its error, or None if it was accepted."""
        script = "command => game.modules.get('headlong').api.send(command).then(() => null, error => error.message)"
        return self.page.evaluate(script, {"do": kind, **fields})

    def get_runner(self, name):
        return next(runner for runner in self.call_api("view")["runners"] if runner["name"] == name)

    def emit_socket_message(self, message):
        self.page.evaluate("message => game.socket.emit('module.headlong', message)", message)

    def start_chase(self, uuids, ruleset="physical", **scene_fields):
        """Start a chase among the actors and tokens `uuids`, and return its id. The first runner has the Edge."""
        runners = self.call_api("runners", ruleset, uuids)
        scene = {"ruleset": ruleset, "edge": runners[0]["name"], "runner": runners, **scene_fields}
        return self.call_api("start", scene)
