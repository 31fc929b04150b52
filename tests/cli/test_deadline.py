"""The command line stops at the same cooperative deadline as the server."""

import sys

import pytest

from tests.support.chases import POOL

SET_EXPIRED_LIMITS = """
from headlong import limits
from headlong.cli.main import main
limits.REQUEST_TIMEOUT_SECONDS = limits.JOB_TIMEOUT_SECONDS = 0
main()
"""


@pytest.mark.parametrize("arguments", [["play", "courier", "--commands", "moves.jsonl"], ["check", "physical"]])
def test_work_past_the_deadline_is_refused_with_the_limit(terminal, arguments):
    terminal.write("moves.jsonl", f'{{"do": "declare", "pool": "{POOL}"}}')
    terminal.build_command = lambda *arguments: [sys.executable, "-c", SET_EXPIRED_LIMITS, *arguments]
    assert "limit of 0 seconds" in terminal.run_failing(*arguments)
