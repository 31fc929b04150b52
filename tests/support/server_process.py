"""`headlong serve` in a child process, started as a user starts it."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path

from headlong import limits as default_limits
from tests.support.protocol_client import ClientFactory, ProtocolClient

PAIRING_CODE = re.compile(r"ws://127\.0\.0\.1:(\d+)/ws#(\w+)")
TIMEOUT_SECONDS = 60


def build_isolated_environment(home):
    """Return environment variables with which Headlong and its libraries use `home` as the home directory."""
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("HEADLONG_", "XDG_", "SUDO_"))
    }
    return inherited | {"HOME": str(home), "HEADLONG_TRACEBACK": "1", "PYTHONIOENCODING": "utf-8"}


def build_serve_command(data_directory, port, *options):
    """If `port` is None, the engine uses the port saved in `data_directory`."""
    port_options = [] if port is None else [f"--port={port}"]
    return [
        sys.executable,
        "-m",
        "headlong",
        "serve",
        "--no-browser",
        f"--data={data_directory}",
        *port_options,
        *options,
    ]


class ServerProcess(ClientFactory):
    """The first start takes a free port, and each later start takes the same one."""

    def __init__(self, data_directory, **limits):
        """`limits` override the constants of the same names in headlong.limits."""
        if unknown_names := sorted(limits.keys() - vars(default_limits).keys()):
            raise ValueError(f"headlong.limits has no {', '.join(unknown_names)}")
        super().__init__()
        self.limits = limits
        self.data = Path(data_directory)
        self.home = self.data.with_name("home")
        application_data = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
        self.foundry_directory = self.home / application_data / "FoundryVTT"
        self.port = 0
        self.process = None
        self.output = ""  # stdout and stderr of all its starts
        self._output_changed = threading.Condition()

    def start(self, *options):
        since = len(self.output)
        command = build_serve_command(self.data, self.port, *options)
        if self.limits:
            override_limits = f"from headlong import limits; vars(limits).update({self.limits})"
            command[1:3] = "-c", f"{override_limits}; from headlong.cli.main import main; main()"
        self.process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=build_isolated_environment(self.home),
        )
        self._reader = threading.Thread(target=self._read_output, args=[self.process], daemon=True)
        self._reader.start()
        match = self.wait_for_output(PAIRING_CODE, since)
        self.pairing, self.port, self.token = match[0], int(match[1]), match[2]
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws = f"ws://127.0.0.1:{self.port}/ws"
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(TIMEOUT_SECONDS)

    def kill(self):
        self.process.kill()
        self.process.wait(TIMEOUT_SECONDS)

    def restart(self):
        self.stop()
        self.start()

    def close(self):
        self.close_clients()
        if self.process:
            self.stop()
            self._reader.join(TIMEOUT_SECONDS)

    def assert_no_traceback(self, since=0):
        """Assert that the output after the offset `since` has no traceback through the engine's code."""
        assert not re.search(r'File ".*headlong', self.output[since:]), self.output[since:]

    def wait_for_output(self, pattern, since=0):
        """Return the first match of `pattern` in the output after the offset `since`, waiting if necessary."""

        def search_output():
            return re.search(pattern, self.output[since:])

        with self._output_changed:
            self._output_changed.wait_for(lambda: search_output() or self.process.stdout.closed, TIMEOUT_SECONDS)
        assert search_output(), f"The engine did not print {pattern}:\n{self.output[since:]}"
        return search_output()

    def create_client(self, key, **hello):
        return ProtocolClient(self.ws, key, **hello)

    def _read_output(self, process):
        for line in process.stdout:
            with self._output_changed:
                self.output += line
                self._output_changed.notify_all()
        with self._output_changed:
            process.stdout.close()
            self._output_changed.notify_all()
