"""Job processes start on demand, are replaced after a failure, and end with the server."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.support.chases import create_duel_scene
from tests.support.protocol_client import TIMEOUT_SECONDS

requires_posix = pytest.mark.skipif(sys.platform == "win32", reason="It lists processes with `ps`.")


def list_processes():
    """Return the id, parent id, state and command line of every process."""
    lines = subprocess.check_output(["ps", "-axww", "-o", "pid=,ppid=,stat=,args="], text=True).splitlines()
    return [line.split(maxsplit=3) for line in lines]


def list_job_processes(engine):
    return [
        int(pid)
        for pid, parent_pid, _, command in list_processes()
        if int(parent_pid) == engine.process.pid and "spawn_main" in command
    ]


def wait_for_exit(pids):
    end_time = time.monotonic() + TIMEOUT_SECONDS
    while any(int(pid) in pids and state[0] != "Z" for pid, _, state, _ in list_processes()):
        assert time.monotonic() < end_time


@requires_posix
def test_a_job_process_starts_on_demand_is_replaced_if_killed_and_ends_with_the_server(engine):
    gm = engine.connect_gm()
    chase = gm.start(create_duel_scene())
    engine.connect_player("Ann").watch(chase)
    gm.send_command(chase, "set", runner="Hound", total=1)
    assert list_job_processes(engine) == []
    gm.watch(chase)
    # The history is computed last, so the process is idle after this.
    gm.receive("odds", lambda message: message["odds"] and len(message["odds"]["prey"][0]["history"]) == 2)

    (odds_pid,) = list_job_processes(engine)
    os.kill(odds_pid, signal.SIGKILL)
    wait_for_exit([odds_pid])
    revision = gm.send_command(chase, "set", runner="Fox", total=1)
    gm.receive("odds", lambda message: message["odds"] and message["odds"]["revision"] == revision)

    gm.send("compare", first="vehicle", second="social")
    gm.receive("progress")
    pids = list_job_processes(engine)
    assert len(pids) == 2
    engine.kill()
    wait_for_exit(pids)


def test_a_job_process_returns_results_progress_and_refusals(gm):
    assert gm.request("check_ruleset", name="draft", text="extends physical")["sheet"]
    assert gm.expect_refusal("import", text="{}").code == "not_an_export"
    text = 'ruleset "Short"\nextends physical\ntarget 1\n'
    gm.request("save_ruleset", name="short", text=text, version=None)
    assert gm.request("compare", first="short", second="short")["first"]["cells"]
    assert gm.receive("progress", lambda progress: progress["done"] == progress["of"])


@requires_posix
def test_a_cancelled_job_stops_and_keeps_its_process(engine):
    gm = engine.connect_gm()
    request_id = gm.send("compare", first="distance", second="locations")
    gm.receive("progress", lambda progress: progress["partial"]["difference"]["cells"][0][0] is not None)
    pids = list_job_processes(engine)
    gm.request("cancel", request=request_id)
    assert gm.receive_reply(request_id)["code"] == "cancelled"
    assert gm.request("fair_scene", scene=create_duel_scene())["text"]
    assert list_job_processes(engine) == pids
