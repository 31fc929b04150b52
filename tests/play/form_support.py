"""Small chases under rulesets that extend `form_base`: d6 pools that succeed on 5, and two dice by default."""

from headlong.play.mechanics.phases import get_pending_input
from headlong.play.mechanics.policy import get_usual_command
from headlong.play.mechanics.working_state import WorkingState
from tests.support.chase_driver import ChaseDriver, compile_house_rules

RACE_RULES = """
target 20
outcome failure "Failure"
  suffer the consequence
outcome success "Success" if roll.successes >= 1
  gain roll.successes
"""


def compile_race(text=""):
    return compile_house_rules(RACE_RULES + text, extends="form_base")


class FormDriver(ChaseDriver):
    """Ana is prey and Rex a pursuer, and she acts first. With `style`, she leads Bo and Cy in the team "Gang"."""

    def __init__(self, rules="", *, style=None, ana=(), rex=(), **scene):
        self.ruleset = compile_race(rules) if isinstance(rules, str) else rules
        team = {"team": "Gang"} if style else {}
        runners = [
            {"name": "Ana", "side": "prey", "players": ["ann"], "traits": {"wit": 3}, **team, **dict(ana)},
            {"name": "Rex", "side": "pursuer", "players": ["ray"], **dict(rex)},
        ]
        if style:
            runners += [
                {"name": "Bo", "side": "prey", "players": ["bob"], "traits": {"wit": 1}, **team},
                {"name": "Cy", "side": "prey", **team},
            ]
            scene["team"] = [{"name": "Gang", "style": style}]
        super().__init__(*runners, *scene.pop("runner", ()), rules=self.ruleset, **{"edge": None} | scene)

    def declare_turn(self, pool="run", **fields):
        return super().declare_turn(pool, **fields)

    def take_action(self, runner, action, **fields):
        return self.send_command("act", runner, action=action, **fields)

    def swap_rules(self, text):
        """Swap to `compile_race(text)`."""
        ruleset = compile_race(text)
        self.load_ruleset = lambda _: ruleset
        return self.send_command("swap", ruleset=ruleset.name)

    def create_working_state(self):
        return WorkingState(self.step.ruleset, self.state)

    def get_runner(self, name):
        return self.state.runners[self.get_runner_id(name)]

    def get_runner_id(self, name):
        return [runner.profile.name for runner in self.state.runners].index(name)

    def get_value(self, name, field):
        return self.create_working_state().get_values(self.get_runner_id(name))[field]

    def get_usual_command(self, name):
        return get_usual_command(self.create_working_state(), self.get_runner_id(name))

    @property
    def awaited(self):
        """The phase, followed by the names of the runners whom play waits for."""
        phase, runner_ids = get_pending_input(self.create_working_state(), self.step.pointers.revisable_roll)
        return [phase, *(self.state.runners[runner_id].profile.name for runner_id in runner_ids)]

    @property
    def record(self):
        return self.step.entry.roll
