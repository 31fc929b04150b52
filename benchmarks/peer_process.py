"""Run a peer library in its own virtual environment, because d20 installs a parser that shadows lark."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PEER_SCRIPTS = Path(__file__).parent / "peers"
ENVIRONMENTS = Path(__file__).parent.parent / ".venv-peers"

type PeerQuery = Callable[[Any], dict[str, float]]


@contextmanager
def start_peer(script: str, requirement: str) -> Iterator[PeerQuery]:
    """Install `requirement`, start `script`, and yield a function that sends it one request and returns the reply."""
    environment = ENVIRONMENTS / requirement
    python = environment / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not (marker := environment / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "--disable-pip-version-check", requirement], check=True)
        marker.touch()
    command = [python, PEER_SCRIPTS / f"{script}.py"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def query_peer(request: Any) -> dict[str, float]:
            print(json.dumps(request), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield query_peer
