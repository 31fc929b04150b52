"""The engine is killed at random moments of play."""

import random
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

from websockets.exceptions import ConnectionClosed

from tests.support.chases import choose_next_command, create_duel_scene, fetch_whole_log
from tests.support.iterations import ITERATION_FACTOR

KILLS = 5 * ITERATION_FACTOR


class ChaseDriver:
    """A GM who plays as fast as answers come, and a player who follows."""

    def __init__(self, engine):
        self.engine, self.key = engine, engine.get_player_key("Ann")
        self.chase = engine.connect_gm().start(create_duel_scene(options=["guessing"]))
        self.answered_revisions = []
        self.gm_entries = {}  # by revision
        self.player_entries = []
        self.pending = None

    def reconnect(self):
        self.gm, self.ann = self.engine.connect_gm(), self.engine.connect(self.key)
        self.record_player_update(
            self.ann.watch(self.chase, after=self.player_entries[-1]["revision"] if self.player_entries else -1)
        )
        if self.pending:
            self.send_pending()
        self.view = self.gm.watch(self.chase)["view"]

    def record_player_update(self, update):
        self.player_entries += update["entries"]

    def send_pending(self):
        self.answered_revisions.append(self.gm.request("command", **self.pending)["revision"])
        self.pending = None

    def play_until_killed(self):
        try:
            while True:
                self.pending = {
                    "id": f"c{len(self.answered_revisions)}",
                    "chase": self.chase,
                    "command": choose_next_command(self.view),
                }
                self.send_pending()
                update = self.gm.receive("update")
                self.view = update["view"]
                self.gm_entries |= {entry["revision"]: entry for entry in update["entries"]}
                self.record_player_update(self.ann.receive("update"))
        except ConnectionClosed:
            return


def test_every_answered_command_is_there_exactly_once(engine):
    rng = random.Random(KILLS)
    drivers = [ChaseDriver(engine) for _ in range(2)]
    for _ in range(KILLS):
        for driver in drivers:
            driver.reconnect()
        with ThreadPoolExecutor(len(drivers)) as executor:
            futures = [executor.submit(driver.play_until_killed) for driver in drivers]
            finished, _ = wait(futures, timeout=rng.uniform(0, 0.15), return_when=FIRST_COMPLETED)
            engine.kill()
        for future in futures:
            future.result()  # Re-raises the thread's exception.
        assert not finished, "A connection closed before the kill."
        engine.close_clients()
        engine.start()
    for driver in drivers:
        driver.reconnect()
        log = fetch_whole_log(driver.gm, driver.chase)
        assert driver.answered_revisions == list(range(1, len(log))) != []
        assert all(log[revision] == entry for revision, entry in driver.gm_entries.items())
        while driver.player_entries[-1]["revision"] < len(log) - 1:
            driver.record_player_update(driver.ann.receive("update"))
        assert driver.player_entries == fetch_whole_log(driver.ann, driver.chase)
    print(f"{KILLS} kills, {sum(len(driver.answered_revisions) for driver in drivers)} answered commands")
