"""Print a Markdown table in which each row is the ratio of two interleaved timings."""

import argparse
import os
import platform
import random
import tempfile
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the engine's worker; numpy reads it when it is imported

from benchmarks import forecasts, processes, sockets

BENCHMARKS = {
    "duels": lambda generator, _: forecasts.benchmark_duels(generator),
    "teams": lambda generator, _: forecasts.benchmark_teams(generator),
    "crowds": lambda generator, _: forecasts.benchmark_sampling(generator),
    "rulesets": lambda generator, _: forecasts.benchmark_ready_scenes(generator),
    "compare": lambda _, directory: processes.benchmark_compare(directory),
    "commands": sockets.benchmark_command,
    "check": lambda _, directory: processes.benchmark_check(directory),
    "socket-scaling": lambda _, directory: sockets.benchmark_scaling(directory),
    "cli-scaling": lambda _, directory: processes.benchmark_scaling(directory),
}

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="draws the scenes; by default a new one")
arguments = parser.parse_args()

print(f"Seed {arguments.seed}, Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores\n")
print("| Work | Headlong | Baseline | Ratio |\n|---|--:|--:|--:|")
for name in arguments.only:
    with tempfile.TemporaryDirectory() as scratch:
        for measurement in BENCHMARKS[name](random.Random(arguments.seed), Path(scratch)):
            print(measurement, flush=True)
