"""A GM on another device, who changes a chase over the protocol while a page under test shows it."""

from playwright.sync_api import expect


class RemoteGm:
    def __init__(self, engine, open_page, scene):
        """Start a chase of `scene` on `engine`. `open_page` is the fixture of that name."""
        self._engine, self._open_page = engine, open_page
        self.client = engine.connect_gm()
        self.chase_id = self.client.start(scene)

    def open_chase_page(self, player=None, **page_options):
        """Open the chase as `player`, or as the GM if `player` is None, and wait for its card."""
        key = self._engine.token if player is None else self._engine.get_player_key(player)
        tab = self._open_page(f"{self._engine.url}/#key={key}&chase={self.chase_id}", **page_options)
        tab.card.wait_for()
        return tab

    def send_command(self, tab, kind, **fields):
        """Send the command `kind` and wait until `tab` shows its revision."""
        revision = self.client.send_command(self.chase_id, kind, **fields)
        expect(tab.card).to_have_attribute("data-revision", str(revision))

    def send_proposal(self, player, **declaration):
        self.client.request("command", chase=self.chase_id, player=player, command={"do": "declare"} | declaration)

    def fetch_sheet(self, runner_name):
        return self.client.request("sheet", chase=self.chase_id, runner=runner_name)
