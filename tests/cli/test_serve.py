import os
import re
import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

from tests.support.protocol_client import ProtocolClient


def test_bare_headlong_serves_opens_the_browser_and_stops_on_ctrl_c(terminal):
    # A stand-in for the browser: it prints the address that it is given.
    browser = f'"{sys.executable}" -c "import sys; print(\'Opened\', sys.argv[1])" %s'
    with subprocess.Popen(
        terminal.build_command("--port", 0),
        env=terminal.env | {"BROWSER": browser},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    ) as engine:
        try:
            printed = ""
            while (line := engine.stdout.readline()) and not line.startswith("Opened"):
                printed += line
            link = line.removeprefix("Opened").strip()
            assert link.startswith("http://127.0.0.1:")
            assert link in printed
            assert b"<title>Headlong" in build_opener(ProxyHandler({})).open(link).read()
            with ProtocolClient(*re.search(r"(ws://.*)#(.*)", printed).groups()) as gm:
                assert gm.request("check_ruleset", name="mine", text="extends physical")["sheet"]
        finally:
            os.killpg(engine.pid, signal.SIGINT)  # as a terminal does, to its workers too
        assert (engine.wait(), engine.stderr.read()) == (0, "")


def test_an_option_of_serve_before_another_command_is_not_ignored(terminal):
    assert "check" in terminal.run_failing("--data", "elsewhere", "check", "physical")
