"""Benchmarks of the command line, each timing a whole process."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter
from typing import Any

from benchmarks import scenes
from benchmarks.peer_process import PEER_SCRIPTS
from benchmarks.report import Measurement, measure_minimums

ROUND_COUNT = 7


def _create_python_timer(directory: Path, *arguments: str | Path) -> Callable[[], float]:
    """Return a timer for `python *arguments`. Bytecode is cached, as after an install, so round 1 is a warm-up."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    environment = inherited | {"PYTHONPYCACHEPREFIX": str(directory / "bytecode")}

    def time_process() -> float:
        start_time = perf_counter()
        subprocess.run([sys.executable, *arguments], env=environment, stdout=subprocess.DEVNULL, check=True)
        return perf_counter() - start_time

    return time_process


def _create_headlong_timer(directory: Path, *arguments: str | Path) -> Callable[[], float]:
    return _create_python_timer(directory, "-m", "headlong", *arguments, "--data", directory)


def benchmark_check(directory: Path) -> Iterator[Measurement]:
    times = measure_minimums(
        3 * ROUND_COUNT,
        _create_headlong_timer(directory, "check", "physical"),
        _create_python_timer(directory, PEER_SCRIPTS / "bare_imports.py"),
    )
    yield Measurement("`headlong check physical`, against only the imports", *times)


def benchmark_compare(directory: Path) -> Iterator[Measurement]:
    def create_timer(name: str, consequence: str, options: list[str]) -> Callable[[], float]:
        scene = scenes.create_duel([5, 5], 5) | {"turn": {"pool": scenes.POOL, "consequence": consequence}}
        path = _write_scene(directory / f"{name}.toml", scene | {"options": options})
        return _create_headlong_timer(directory, "compare", "physical", "physical", "--scene", path, "--json")

    [plain_seconds] = measure_minimums(3, create_timer("plain", "lose_success", []))
    seconds = create_timer("wounds", "bashing", ["guessing"])()
    yield Measurement("`headlong compare` with damage and guessing, against without", seconds, plain_seconds)


def _write_scene(path: Path, scene: dict[str, Any]) -> Path:
    path.write_text("".join(f"{key} = {_format_toml(value)}\n" for key, value in scene.items()))
    return path


def _create_play_timer(
    directory: Path, turn_count: int, runner_count: int = 2, ruleset: str = "physical"
) -> Callable[[], float]:
    scene, turn = scenes.create_endless_scene(runner_count, ruleset)
    name = directory / f"{ruleset}-{runner_count}-{turn_count}"
    name.with_suffix(".jsonl").write_text("".join(f"{json.dumps(command)}\n" for command in turn * turn_count))
    _write_scene(name.with_suffix(".toml"), scene)
    return _create_headlong_timer(
        directory, "play", name.with_suffix(".toml"), "--commands", name.with_suffix(".jsonl")
    )


def _format_toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {_format_toml(item)}' for key, item in value.items())}}}"
    return f"[{', '.join(map(_format_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def benchmark_scaling(directory: Path) -> Iterator[Measurement]:
    """Time a command as the difference between a longer and a shorter script, divided by their commands."""
    (directory / "rulesets").mkdir()
    (directory / "rulesets" / "tenfold.chase").write_text(scenes.generate_tenfold_ruleset(), encoding="utf-8")
    scripts = [(0,), (1000,), (2000,), (0, 50), (60, 50), (0, 2, "tenfold"), (1000, 2, "tenfold")]
    empty, first, second, empty_group, group, empty_tenfold, tenfold = measure_minimums(
        ROUND_COUNT, *(_create_play_timer(directory, *item) for item in scripts)
    )
    baseline = (first - empty) / 3000
    yield Measurement("`play`: a command with 50 runners, against 2", (group - empty_group) / (60 * 51), baseline)
    yield Measurement(
        "`play`: a command in turns 1,001 to 2,000, against 1 to 1,000", (second - first) / 3000, baseline
    )
    yield Measurement(
        "`play`: a command under tenfold rules, against `physical`", (tenfold - empty_tenfold) / 3000, baseline
    )
    times = measure_minimums(
        ROUND_COUNT,
        _create_headlong_timer(directory, "check", "tenfold"),
        _create_headlong_timer(directory, "check", "physical"),
    )
    yield Measurement("`check` of tenfold rules, against `physical`", *times)
