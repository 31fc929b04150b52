"""Plays the bundled rulesets as the GM, with predetermined or seeded dice."""

import random
from functools import partial

from headlong.catalog.ready_scenes import load_ready_scenes
from headlong.play.input.scene import Scene
from headlong.play.mechanics.policy import get_usual_command
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.reducer import create_first_step
from headlong.play.script import play_script
from headlong.play.summary import summarize_step
from tests.support.chase_driver import COMMAND_ADAPTER, LOADER, ChaseDriver

READY_SCENES = load_ready_scenes()
FAILING_FACE = 2  # in every bundled ruleset


class SceneDriver(ChaseDriver):
    """A `ChaseDriver` that starts from a complete `Scene`."""

    def __init__(self, ruleset, scene, seed=0):
        self.steps = [create_first_step(ruleset, scene)]
        self.random = random.Random(seed)
        self.load_ruleset = LOADER.load

    @property
    def runners(self):
        return summarize_step(self.step)["runners"]

    def get_trait(self, runner_name, trait):
        runner_id = [runner.profile.name for runner in self.state.runners].index(runner_name)
        return WorkingState(self.step.ruleset, self.state).get_values(runner_id)[trait]

    def roll_dice(self, runner, *faces, **fields):
        """Make the engine roll `faces`, then `FAILING_FACE` for any further dice. Return the number of dice rolled."""
        rolled_faces = []

        def roll_die(_sides):
            rolled_faces.append(faces[len(rolled_faces)] if len(rolled_faces) < len(faces) else FAILING_FACE)
            return rolled_faces[-1]

        self._send_roll(runner, roll_die, **fields)
        assert len(rolled_faces) >= len(faces), f"{len(faces)} faces were given for {len(rolled_faces)} dice"
        return len(rolled_faces)

    def play_duel_turn(self, pool="wits + stamina", fox=(), hound=(), **declaration):
        """Declare a turn, then roll for Fox and for Hound. Return the number of dice that each rolled."""
        self.declare_turn(pool, **declaration)
        return self.roll_dice("Fox", *fox), self.roll_dice("Hound", *hound)

    def play_until_over(self):
        """Play the scene's route or first turn, then random complications, with the usual actions and seeded dice."""
        ruleset, roll_die = self.step.ruleset, partial(self.random.randint, 1)
        while not (state := self.state).is_over:
            assert state.turn_count < 100, "the chase does not end"
            if state.pending or (state.turn and ruleset.usual_actions):
                working_state = WorkingState(ruleset, state)
                usual_commands = (get_usual_command(working_state, i) for i in working_state.list_running())
                self.send_dict(next(filter(None, usual_commands)))
            elif state.turn:
                self._send_roll(state.turn.queue[0], roll_die)
            elif state.contest:
                self._send_roll(state.contest.waiting[0], roll_die, pool=" + ".join(ruleset.contest_pools[0]))
            elif ruleset.movement == "route" or state.route.next_index < len(state.route.locations):
                self.send_command("declare")
            else:
                if state.turn_count == 0:
                    turn, circumstances = state.last_declaration, state.last_declaration.values
                else:
                    turn = self.random.choice(list(ruleset.complications.values()))
                    circumstances = turn.circumstances
                self.declare_turn(
                    " + ".join(turn.pool) or None, consequence=turn.consequence, circumstances=dict(circumstances)
                )

    def _send_roll(self, runner, roll_die, **fields):
        """Roll through `play_script`, which does not wait for guesses."""
        command = COMMAND_ADAPTER.validate_python({"do": "roll", "runner": runner, **fields})
        self.steps += play_script(self.step, [command], roll_die, LOADER.load)


def start_ready_scene(name, seed=0):
    return SceneDriver(LOADER.load(READY_SCENES[name].ruleset), READY_SCENES[name], seed)


def start_duel(ruleset, fox=None, hound=None, **scene_circumstances):
    """Start a chase in which Fox is the prey, with the Edge if the ruleset uses it, and Hound is the pursuer.

    `ruleset` is a name or a `Ruleset`. `fox` and `hound` may mix traits, circumstances and keys of an `Entrant`.
    """
    ruleset = LOADER.load(ruleset) if isinstance(ruleset, str) else ruleset

    def create_entrant(name, side, values):
        entrant = {"name": name, "side": side}
        for key, value in (values or {}).items():
            if key in ruleset.fields:
                entrant.setdefault(f"{ruleset.fields[key].kind}s", {})[key] = value
            else:
                entrant[key] = value
        return entrant

    entrants = [create_entrant("Fox", "prey", fox), create_entrant("Hound", "pursuer", hound)]
    edge = "Fox" if ruleset.uses_edge else None
    return SceneDriver(
        ruleset, Scene(ruleset=ruleset.name, edge=edge, circumstances=scene_circumstances, runner=entrants)
    )


def get_targets(driver):
    return driver["Fox"]["target"], driver["Hound"]["target"]


def get_totals(driver):
    return driver["Fox"]["total"], driver["Hound"]["total"]


def get_statuses(driver):
    return driver["Fox"]["status"], driver["Hound"]["status"]
