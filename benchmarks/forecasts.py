"""Odds against icepool, and sampling against d20. All timings are CPU time on one thread."""

import gc
from collections.abc import Iterator
from functools import partial
from math import inf
from random import Random
from statistics import mean
from time import process_time
from typing import Any

from benchmarks import scenes
from benchmarks.peer_process import PeerQuery, start_peer
from benchmarks.report import Measurement, measure_minimums
from headlong import limits, load_scene
from headlong.forecast import policy
from headlong.forecast.forecasts import compute_first_forecast
from headlong.forecast.odds import compute_odds
from headlong.language.loader import RulesetLoader
from headlong.play.input.scene import Scene
from headlong.play.mechanics.dice import roll_dice, summarize_dice
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.rolls import DiceSpec
from headlong.play.model.steps import Step
from headlong.play.reducer import create_first_step

LOADER = RulesetLoader()
DUELS_PER_TARGET = 4
SAMPLED_SCENES = [
    (2, 2, "lose_success"),
    (3, 3, "lose_success"),
    (3, 3, "bashing"),
    (3, 3, "bashing", "guessing"),
    (5, 5, "lose_success"),
    (10, 10, "lose_success"),
    (10, 10, "bashing", "guessing"),
    (25, 25, "lose_success"),
]
READY_SCENES = ["night_market", "bread_van", "signet_thief", "sanatorium", "unpaid_bill"]  # too large to solve


def benchmark_duels(random: Random) -> Iterator[Measurement]:
    with start_peer("icepool_duel", "icepool") as icepool:
        for target in 5, 8, 11:
            times = [_time_duel(random, target, icepool) for _ in range(DUELS_PER_TARGET)]
            first_seconds, next_seconds, peer_seconds = map(mean, zip(*times, strict=True))
            for label, seconds in ("First odds of a duel", first_seconds), ("Odds after the next roll", next_seconds):
                yield Measurement(
                    f"{label} at target {target}, against icepool", seconds, peer_seconds, show_speedup=True
                )


def _time_duel(random: Random, target: int, icepool: PeerQuery) -> list[float]:
    pools = [random.randint(4, 9), random.randint(4, 9)]
    step, request = _start_scene(scenes.create_duel(pools, target)), {"pools": pools, "target": target}
    _assert_same_chance(step, icepool(request))

    def time_next_odds() -> float:
        played = [later for _ in range(5) for later, _ in _iter_played_steps(step, random) if not later.state.is_over]
        return _time_odds(*played) / len(played)

    return measure_minimums(7, partial(_time_cold_odds, step), time_next_odds, lambda: icepool(request)["seconds"])


def benchmark_teams(random: Random) -> Iterator[Measurement]:
    pools, course = [random.randint(2, 6) for _ in range(4)], scenes.create_obstacle_course(random)
    bonuses = [
        [
            max(runner["traits"][skill] - dc for skill, dc in location["checks"].items())
            for location in course["location"]
        ]
        for runner in course["runner"][:-1]
    ]
    points = [location["circumstances"]["points"] for location in course["location"]]
    for label, scene, script, request in (
        ("a teamwork duel", scenes.create_teamwork_duel(pools, 8), "icepool_duel", {"pools": pools, "target": 8}),
        ("a party on 8 obstacles", course, "icepool_obstacles", {"points": points, "bonuses": bonuses}),
    ):
        with start_peer(script, "icepool") as icepool:
            _assert_same_chance(step := _start_scene(scene), icepool(request))
            times = measure_minimums(5, partial(_time_cold_odds, step), partial(_time_peer, icepool, request))
            yield Measurement(f"Exact odds of {label}, against icepool", *times, show_speedup=True)


def _assert_same_chance(step: Step, reply: dict[str, float]) -> None:
    """In a duel icepool stops at 20 turns and three added dice, so its result is approximate."""
    odds = compute_odds(step.ruleset, step.state)
    assert odds.method == "exact", "expected exact odds, but they are sampled"
    chance = next(iter(odds.prey_wins.values()))
    assert abs(chance - reply["chance"]) < 0.002, f"Headlong's chance is {chance}, but icepool's is {reply['chance']}"


def benchmark_sampling(random: Random) -> Iterator[Measurement]:
    with start_peer("d20_loop", "d20") as d20:
        for prey, pursuers, consequence, *options in SAMPLED_SCENES:
            scene = scenes.create_group_scene(random, prey, pursuers, consequence) | {"options": options}
            settings = ", ".join(f"`{name}`" for name in (consequence, *options))
            yield from _measure_sampling(f"{prey} and {pursuers}, {settings}", _start_scene(scene), random, d20)


def benchmark_ready_scenes(random: Random) -> Iterator[Measurement]:
    with start_peer("d20_loop", "d20") as d20:
        for name in READY_SCENES:
            yield from _measure_sampling(f"`{name}`", _start_scene(load_scene(name)), random, d20)


def _measure_sampling(label: str, step: Step, random: Random, d20: PeerQuery) -> Iterator[Measurement]:
    """d20 throws the dice of some played chases, and its time is scaled to the chases that the same margin needs."""
    chase_count = 800 // len(step.state.runners)
    expressions = [_format_dice(spec) for _ in range(chase_count) for _, spec in _iter_played_steps(step, random)]
    timers = partial(_time_first_estimate, step), partial(_time_cold_odds, step), partial(_time_peer, d20, expressions)
    first_seconds, seconds, peer_seconds = measure_minimums(1 if chase_count < 100 else 2, *timers)
    peer_seconds *= limits.MAX_SAMPLE_COUNT / chase_count
    yield Measurement(f"A one-point margin, {label}, against d20", seconds, peer_seconds, show_speedup=True)
    yield Measurement(f"First estimate, {label}, against that", first_seconds, seconds)


def _format_dice(spec: DiceSpec) -> str:
    return f"{spec.dice_count}d{spec.sides}" + (f"e{spec.sides}" if spec.again else "")


def _start_scene(scene: dict[str, Any] | Scene) -> Step:
    scene = Scene.model_validate(scene)
    return create_first_step(LOADER.load(scene.ruleset), scene)


def _iter_played_steps(step: Step, random: Random) -> Iterator[tuple[Step, DiceSpec]]:
    """Play one chase from `step` in a plain loop, yielding the position after each roll and the dice of that roll."""
    state: WorkingState = policy.list_start_states(step.ruleset, step.state)[0]
    while state.list_running():
        if (roll := policy.plan_assumed_roll(state)) is None:
            policy.start_assumed_turn(state)
        else:
            spec = roll.plan.spec
            policy.apply_assumed_roll(state, roll, summarize_dice(spec, roll_dice(spec, partial(random.randint, 1))))
        policy.apply_assumed_inputs(state)
        if roll is not None:
            yield step._replace(state=state.to_state()), roll.plan.spec


def _time_peer(peer: PeerQuery, request: Any) -> float:
    return peer(request)["seconds"]


def _time_first_estimate(step: Step) -> float:
    start_time = _clear_caches(step)
    compute_first_forecast(step.ruleset, step.state)
    return process_time() - start_time


def _time_odds(*steps: Step) -> float:
    start_time = process_time()
    for step in steps:
        compute_odds(step.ruleset, step.state)
    return process_time() - start_time


def _time_cold_odds(step: Step) -> float:
    start_time = _clear_caches(step)
    compute_odds(step.ruleset, step.state, timeout_seconds=inf)
    return process_time() - start_time


def _clear_caches(step: Step) -> float:
    """Clear every cache of the ruleset, which stays compiled as the peer stays imported. Return `process_time()`."""
    step.ruleset.caches.clear()
    gc.collect()
    return process_time()
