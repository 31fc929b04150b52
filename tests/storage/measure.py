"""Measure storage, export, import, deletion and migration of one long chase, on a real engine. Linux only.

python -m tests.storage.measure [STEP_COUNT] [RUNNER_COUNT]
"""

import random
import re
import secrets
import shutil
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

from pydantic import TypeAdapter

from headlong.language.loader import RulesetLoader
from headlong.play.input.commands import Command
from headlong.play.input.scene import Scene
from headlong.play.reducer import apply_command, create_first_step
from headlong.storage.database import open_database
from headlong.storage.records import encode_step
from headlong.storage.serialization import encode_json
from headlong.storage.store import Store
from tests.storage.support import FORMAT_1_DIRECTORY, iterate_export_parts, split_into_uploads
from tests.support.chases import POOL
from tests.support.server_process import ServerProcess

PLAYED = "2027-01-01T00:00:00.000+00:00"
CHASE = "0123456789abcdef"


def generate_steps(ruleset, step_count, runner_count):
    rng = random.Random(1)
    traits = ["wits", "athletics", "dexterity", "strength", "stamina"]
    runners = [
        {"name": f"Runner {index}", "side": ["prey", "pursuer"][index % 2]}
        | {"traits": {trait: rng.randint(1, 4) for trait in traits}}
        for index in range(runner_count)
    ]
    step = create_first_step(ruleset, Scene.model_validate({"ruleset": "physical", "runner": runners}))
    adapter = TypeAdapter(Command)
    for _ in range(step_count):
        yield step
        state = step.state
        if state.is_over:
            command = {"do": "leg"}
        elif state.turn:
            command = {"do": "roll", "runner": state.turn.queue[0]}
        elif state.edge is None or state.contest:
            command = {"do": "edge", "runner": [runner.status for runner in state.runners].index("running")}
        else:
            command = {"do": "declare", "pool": POOL}
        options = {"player": None, "seen": None, "load_step": None, "load_ruleset": None}
        step = apply_command(
            step, adapter.validate_python(command), roll_die=lambda sides: rng.randint(1, sides), **options
        )


def write_databases(format_1_path, format_2_path, step_count, runner_count):
    """Write the same chase in both formats, with one commit for each step."""
    ruleset, seconds = RulesetLoader(format_1_path.parent).load("physical"), {1: 0.0, 2: 0.0}
    shutil.copy(FORMAT_1_DIRECTORY / "chases.sqlite", format_1_path)
    with closing(sqlite3.connect(format_1_path)) as old, closing(open_database(format_2_path, print)) as new:
        old.execute("INSERT INTO chases VALUES (?, '')", (CHASE,))
        old.execute("REPLACE INTO rulesets VALUES (?, ?)", (ruleset.digest, encode_json(ruleset.sources).decode()))
        store = Store(new)
        store.add_chase(CHASE, "", [], [ruleset])
        for step in generate_steps(ruleset, step_count, runner_count):
            record, request = encode_step(step, PLAYED), secrets.token_hex(16)
            texts = [part.decode() for part in (record.entry, record.trail, record.state)]
            started = time.process_time()
            with old:
                values = CHASE, step.revision, request, PLAYED, record.digest, *texts
                old.execute("INSERT INTO steps VALUES (?, ?, '', ?, ?, ?, ?, ?, ?)", values)
            seconds[1] += (middle := time.process_time()) - started
            store.add_step(CHASE, None, request, record, ruleset)
            seconds[2] += time.process_time() - middle
    for version, path in (1, format_1_path), (2, format_2_path):
        size, cost = path.stat().st_size / 1e6, seconds[version] / step_count * 1000
        print(f"Format {version}: {size:.1f} MB, {cost:.2f} ms of processor time for each commit")


def read_peak_megabytes(engine):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{engine.process.pid}/status").read_text())[1]) // 1024


def measure_operation(engine, label, operation):
    """Run `operation` while another connection records its longest wait for an answer."""
    probe, longest_wait, started = engine.connect_gm(), 0.0, time.monotonic()
    with ThreadPoolExecutor(1) as executor:
        future = executor.submit(operation)
        while not wait([future], timeout=0.01).done:
            sent = time.monotonic()
            probe.request("ping")
            longest_wait = max(longest_wait, time.monotonic() - sent)
    print(
        f"{label}: {time.monotonic() - started:.1f} s, longest wait {longest_wait * 1000:.0f} ms,"
        f" peak memory so far {read_peak_megabytes(engine)} MB"
    )
    return future.result()


def run_measurements(directory, step_count=5_000, runner_count=60):
    engine = ServerProcess(directory)
    write_databases(directory / "chases.sqlite", directory / "format-2.sqlite", step_count, runner_count)
    with closing(engine):
        started = time.monotonic()
        gm = engine.start().connect_gm()
        print(f"Start with migration: {time.monotonic() - started:.1f} s, peak memory {read_peak_megabytes(engine)} MB")
        measure_operation(engine, "Open", lambda: gm.request("log", chase=CHASE, before=1))
        text = measure_operation(engine, "JSON in parts", lambda: "".join(iterate_export_parts(gm, CHASE)))
        measure_operation(engine, "Markdown in parts", lambda: list(iterate_export_parts(gm, CHASE, format="markdown")))
        assert measure_operation(engine, "JSON whole", lambda: gm.request("export", chase=CHASE)["text"]) == text
        print(f"JSON export: {len(text.encode()) / 1e6:.1f} MB")
        parts = split_into_uploads(text, 1_000_000)
        copy = measure_operation(
            engine, "Import", lambda: [gm.request("import", **part) for part in parts][-1]["chase"]
        )
        measure_operation(engine, "Delete, with the backup", lambda: gm.request("delete", chase=CHASE))
        measure_operation(engine, "Delete", lambda: gm.request("delete", chase=copy))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        run_measurements(Path(directory), *map(int, sys.argv[1:]))
