"""Any ruleset text either gets diagnostics with valid locations, or plays without an internal error.

HEADLONG_LONGER=100 runs a hundred times as many edits.
"""

import random
from contextlib import suppress

import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

from headlong.language.model.dice import is_valid_pool_shape
from headlong.language.syntax.parser import get_terminal_spellings
from headlong.play import reducer
from headlong.play.input.scene import Scene
from headlong.play.mechanics.phases import get_pending_input
from headlong.play.mechanics.policy import get_usual_command
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.views.chase import build_chase_view
from headlong.views.form import build_form
from headlong.views.log import build_entry_view
from headlong.views.offers import build_offers
from headlong.views.reference.sections import build_rules_reference
from tests.language.random_action_rules import generate_action_rules
from tests.language.random_rulesets import BUNDLED_TEXTS, UNUSUAL_TOKENS, generate_house_rules, mutate_ruleset
from tests.language.support import BUNDLED_NAMES, check_text
from tests.support.chase_driver import COMMAND_ADAPTER, LOADER
from tests.support.iterations import ITERATION_FACTOR


class UsualCommand(dict):
    """A command from the ruleset's policy, which play must accept."""


def create_seeded_settings(example_count):
    return settings(derandomize=True, deadline=None, database=None, max_examples=example_count * ITERATION_FACTOR)


def generate_value(field, rng):
    if field.choices or isinstance(field.default, bool):
        return rng.choice([*(field.choices or (True, False))])
    return rng.randint(*field.bounds) if field.bounds else rng.choice([0, 0, 1, 2, 5] + [-3] * (field.kind == "trait"))


def generate_values(fields, kind, rng, probability=0.2):
    return {
        name: generate_value(field, rng)
        for name, field in fields.items()
        if field.kind == kind and rng.random() < probability
    }


def generate_command(step, pools, rng):
    ruleset, state = step.ruleset, step.state
    consequences = [*ruleset.consequences, *ruleset.conditions]
    runner_id, use = rng.randrange(len(state.runners)), rng.sample([*ruleset.choices], min(len(ruleset.choices), 1))
    if rng.random() < 0.15 and consequences:
        return {"do": "suffer", "runner": runner_id, "consequence": rng.choice(consequences)}
    if step.pointers.revisable_roll and rng.random() < 0.3:
        return {
            "do": "choose",
            "runner": step.pointers.revisable_roll.runner_id,
            "use": step.pointers.revisable_roll.available_choices[-1:],
            "dice": rng.choice([None, [0]]),
        }
    working_state = WorkingState(ruleset, state)
    phase, awaited_ids = get_pending_input(working_state, None)
    if ruleset.actions and rng.random() < 0.3:
        victim = {"victim": rng.randrange(len(state.runners))} if rng.random() < 0.3 else {}
        return {
            "do": "act",
            "runner": rng.choice([*awaited_ids, runner_id]),
            "action": rng.choice([*ruleset.actions]),
        } | victim
    if phase in ("pick", "act", "check") or (phase == "roll" and rng.random() < 0.5):
        usual_commands = [get_usual_command(working_state, awaited_id) for awaited_id in awaited_ids]
        assert any(usual_commands), f"Play waits in the phase {phase}, and nobody has a usual command."
        return UsualCommand(next(filter(None, usual_commands)))
    if state.turn:
        if (
            state.turn.guess_option
            and not state.turn.has_rolled
            and (pending_ids := {*state.turn.queue} - {*dict(state.turn.guesses)})
        ):
            return {"do": "guess", "runner": rng.choice(sorted(pending_ids)), "successes": rng.randrange(2)}
        pool_override = {"pool": rng.choice(pools)} if rng.random() < 0.3 else {}
        return {"do": "roll", "runner": state.turn.queue[0], "use": use * (rng.random() < 0.3), **pool_override}
    if state.contest:
        return {"do": "roll", "runner": state.contest.waiting[0], "pool": rng.choice(pools)}
    if state.is_over or rng.random() < 0.1:
        return {"do": "leg" if state.is_over else "contest"}
    circumstances = generate_values(ruleset.turn_fields, "circumstance", rng, probability=1)
    return {
        "do": "declare",
        "pool": rng.choice(pools),
        "circumstances": circumstances,
        "consequence": rng.choice([None, *consequences]),
    }


def generate_scene(ruleset, pools, rng):
    sides = ["prey", "pursuer", *rng.choices(["prey", "prey", "pursuer", "neutral"], k=rng.randrange(4))]
    runners = [
        {"name": f"R{index}", "side": side, "pool": rng.choice([None, None, 4])}
        | {f"{kind}s": generate_values(ruleset.fields, kind, rng) for kind in ("trait", "circumstance", "counter")}
        for index, side in enumerate(sides)
    ]
    team_sides = [side for side in ("prey", "pursuer") if ruleset.team_styles and rng.random() < 0.5]
    distinct_pools = list({frozenset(pool.split(" + ")): pool for pool in pools}.values())
    locations = [
        {
            "name": f"L{index}",
            "checks": {
                pool: rng.randrange(4)
                for pool in rng.sample(distinct_pools, min(len(distinct_pools), rng.randrange(3)))
            },
        }
        for index in range(rng.choice([1, 5, 8, 8] if ruleset.movement == "route" else [0, 0, 1, 3]))
    ]
    return Scene(
        ruleset="mine",
        runner=[runner | {"team": runner["side"]} if runner["side"] in team_sides else runner for runner in runners],
        team=[{"name": side, "style": rng.choice([*ruleset.team_styles])} for side in team_sides],
        location=locations,
        edge="R0",
        options=[name for name in ruleset.options if rng.random() < 0.3],
        circumstances=generate_values(ruleset.scene_fields, "circumstance", rng),
    )


def generate_pools(ruleset, rng):
    traits = [name for name, field in ruleset.fields.items() if field.groups]
    candidates = (
        tuple(rng.choices(traits, k=len(rng.choice(ruleset.pools)))) for _ in range(50 if ruleset.pools else 0)
    )
    return [" + ".join(pool) for pool in candidates if is_valid_pool_shape(pool, ruleset.fields, ruleset.pools)]


def play_random_commands(ruleset, rng):
    """Send 30 random commands and build their views. Return the number of accepted commands."""
    pools = generate_pools(ruleset, rng)
    steps = [reducer.create_first_step(ruleset, generate_scene(ruleset, pools, rng))]
    accepted_count = 0
    for _ in range(30):
        raw_command = generate_command(steps[-1], pools or [None], rng)
        try:
            step = reducer.apply_command(
                steps[-1], COMMAND_ADAPTER.validate_python(raw_command), player=None, seen=None,
                roll_die=lambda sides: rng.randint(1, sides), load_step=steps.__getitem__, load_ruleset=LOADER.load,
            )  # fmt: skip
        except CommandError as error:
            assert not isinstance(raw_command, UsualCommand) or "past the limit" in str(error), raw_command
            if steps[-1].state.is_over and rng.random() < 0.5:  # Too few runners may be left for another leg.
                steps = steps[:1]
            continue
        accepted_count += 1
        steps.append(step)
        viewer = rng.choice(["gm", "players"]), rng.choice(["en", "ru"])
        build_chase_view(step, *viewer)
        build_entry_view(step.revision, step.entry, ruleset, step.state, *viewer)
    with suppress(CommandError):
        build_offers(steps[0], None, "gm", "en")
    return accepted_count


def assert_rejected_or_playable(text, rng):
    report = check_text(text)
    for diagnostic in report.diagnostics:
        source = (
            text if diagnostic.file == "mine.chase" else BUNDLED_TEXTS[diagnostic.file.removesuffix(".chase")]
        ).split("\n")
        assert diagnostic.source_line in (source[diagnostic.line - 1].removeprefix("\ufeff"), "")
        assert 1 <= diagnostic.column <= len(diagnostic.source_line) + 1
        assert diagnostic.cause
        assert diagnostic.fix
    assert report.ruleset or report.diagnostics
    event("loads" if report.ruleset else "is rejected")
    if report.ruleset:
        assert build_rules_reference(report.ruleset, "en")["sections"]
        assert build_rules_reference(report.ruleset, "ru")["sections"]
        if report.ruleset.playable:
            build_form(report.ruleset, "ru")
            play_random_commands(report.ruleset, rng)


def test_random_commands_are_often_accepted():
    for name in set(BUNDLED_NAMES) - {"core"}:
        assert sum(play_random_commands(LOADER.load(name), random.Random(seed)) for seed in range(5)) >= 60, name


@pytest.mark.slow
@create_seeded_settings(200)
@given(st.sampled_from(BUNDLED_NAMES), st.integers(0, 2**64))
def test_mutated_bundled_ruleset_is_rejected_or_playable(name, seed):
    rng = random.Random(seed)
    assert_rejected_or_playable(mutate_ruleset(name, rng), rng)


@pytest.mark.slow
@create_seeded_settings(250)
@given(st.integers(0, 2**64))
def test_random_house_rules_are_rejected_or_playable(seed):
    rng = random.Random(seed)
    assert_rejected_or_playable(generate_house_rules(rng), rng)


@pytest.mark.slow
@create_seeded_settings(150)
@given(st.integers(0, 2**64))
def test_random_teams_actions_and_routes_are_rejected_or_playable(seed):
    rng = random.Random(seed)
    assert_rejected_or_playable(generate_action_rules(rng), rng)


def test_random_action_rules_often_load():
    assert sum(check_text(generate_action_rules(random.Random(seed))).ruleset is not None for seed in range(20)) >= 10


@pytest.mark.slow
@create_seeded_settings(200)
@given(
    st.lists(
        st.sampled_from([*get_terminal_spellings().values(), *UNUSUAL_TOKENS, "\n", "\n", "x", '"x"'])
        | st.text(max_size=3),
        max_size=12,
    )
)
def test_random_tokens_are_rejected_or_playable(words):
    assert_rejected_or_playable("extends d20\n" + " ".join(words).replace("\r", ""), random.Random(0))
