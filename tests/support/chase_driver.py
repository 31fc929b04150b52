"""`ChaseDriver`: plays a chase in memory, through the same entry points as the server."""

import random
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from headlong.language.loader import RulesetLoader
from headlong.play.input.commands import Command
from headlong.play.input.scene import Scene
from headlong.play.model.events import CommandError
from headlong.play.reducer import apply_command, create_first_step
from headlong.play.summary import summarize_step
from headlong.views.chase import build_chase_view
from headlong.views.log import build_entry_view
from headlong.views.offers import build_requested_plan_view

LOADER = RulesetLoader()
_TEST_LOADER = RulesetLoader(Path(__file__).with_name("rulesets"))
COMMAND_ADAPTER = TypeAdapter(Command)
POOL = "wits + athletics"


def create_prey(name="Fox", **fields):
    """Return the fields of a prey runner, who has three dice for POOL unless `traits` overrides them."""
    return {"name": name, "side": "prey", **fields, "traits": {"athletics": 1, **fields.get("traits", {})}}


def create_pursuer(name="Hound", **fields):
    return create_prey(name, **fields) | {"side": "pursuer"}


def load_ruleset(name):
    """Return a bundled ruleset, or one from tests/support/rulesets."""
    return (_TEST_LOADER if _TEST_LOADER.is_user_ruleset(name) else LOADER).load(name)


def compile_house_rules(text, extends="physical"):
    loader = _TEST_LOADER if _TEST_LOADER.is_user_ruleset(extends) else LOADER
    return loader.load_text("house", f'ruleset "House"\nextends {extends}\n{text}\n')


class ChaseDriver:
    """Methods that send a command return the driver, for chaining. `driver[name]` is that runner's summary."""

    def __init__(self, *runners, rules=None, seed=0, **scene):
        runners = list(runners or (create_prey(), create_pursuer()))
        scene = Scene.model_validate({"ruleset": "physical", "edge": runners[0]["name"], "runner": runners} | scene)
        self.steps = [create_first_step(rules or load_ruleset(scene.ruleset), scene)]
        self.random = random.Random(seed)
        self.load_ruleset = load_ruleset

    @property
    def step(self):
        return self.steps[-1]

    @property
    def state(self):
        return self.step.state

    def send_dict(self, command, player=None, seen=None):
        step = apply_command(
            self.step,
            COMMAND_ADAPTER.validate_python(command),
            player=player,
            seen=seen,
            roll_die=lambda sides: self.random.randint(1, sides),
            load_step=self.steps.__getitem__,
            load_ruleset=self.load_ruleset,
        )
        if step is not self.step:
            self.steps.append(step)
        return self

    def send_command(self, do, runner=None, *, player=None, seen=None, **fields):
        return self.send_dict({"do": do, **fields} | ({} if runner is None else {"runner": runner}), player, seen)

    def expect_error(self, code, *command, **fields):
        """Assert that the command raises a CommandError with `code`, and return its message."""
        with pytest.raises(CommandError) as error_info:
            self.send_command(*command, **fields)
        assert error_info.value.code == code, error_info.value
        return str(error_info.value)

    def declare_turn(self, pool=POOL, **fields):
        return self.send_command("declare", pool=pool, **fields)

    def roll_faces(self, runner, *faces, **fields):
        return self.send_command("roll", runner, faces=list(faces), **fields)

    def roll_successes(self, runner, successes, **fields):
        """Roll faces that give exactly `successes`, for any size of the runner's pool."""
        dice_count = self.get_plan(runner, **fields)["count"]
        if successes <= dice_count:
            return self.roll_faces(runner, *[8] * successes, *[2] * (dice_count - successes), **fields)
        return self.roll_faces(runner, *[10] * (successes - dice_count), *[8] * dice_count, **fields)

    def play_turn(self, successes_by_name, **declaration):
        """Declare a turn, then roll for each runner in `successes_by_name`, in its order."""
        self.declare_turn(**declaration)
        for runner, successes in successes_by_name.items():
            self.roll_successes(runner, successes)
        return self

    def get_plan(self, runner, pool=None, use=()):
        return build_requested_plan_view(self.step, runner, pool, list(use), None, "en")

    def count_dice(self, runner, **fields):
        return self.get_plan(runner, **fields)["count"]

    def __getitem__(self, name):
        return next(runner for runner in summarize_step(self.step)["runners"] if runner["name"] == name)

    @property
    def edge(self):
        return summarize_step(self.step)["edge"]

    @property
    def order(self):
        """The names of the runners who have yet to roll in this turn."""
        return [self.state.runners[runner_id].profile.name for runner_id in self.state.turn.queue]

    @property
    def outcome(self):
        return self.step.entry.roll.outcome

    def get_view(self, audience="gm", language="en"):
        return build_chase_view(self.step, audience, language)

    def get_log(self, audience="gm", language="en"):
        views = (
            build_entry_view(step.revision, step.entry, step.ruleset, self.state, audience, language)
            for step in self.steps
        )
        return [view for view in views if view]

    def list_prompts(self, kind, audience="gm"):
        return [prompt for prompt in self.get_view(audience)["prompts"] if prompt["kind"] == kind]
