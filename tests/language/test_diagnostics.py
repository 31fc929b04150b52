"""Snapshot tests: each file in diagnostics/ ends with its expected diagnostics, on lines that start with #>.

To add a test, add a file. After changing a message, run with HEADLONG_PIN=1 and review the diff.
"""

import os
import re
from pathlib import Path

import pytest

from headlong.play.examples import run_checks
from tests.support.chase_driver import LOADER

SAMPLES_DIRECTORY = Path(__file__).parent / "diagnostics"
SAMPLE_FILES = sorted(SAMPLES_DIRECTORY.glob("*.chase"))


def check_file(file):
    return run_checks(lambda: LOADER.load_file(Path(file.name))).diagnostics


@pytest.mark.parametrize("file", SAMPLE_FILES, ids=lambda file: file.stem)
def test_diagnostics_match_the_snapshot(file, monkeypatch):
    monkeypatch.chdir(SAMPLES_DIRECTORY)
    diagnostics = check_file(file)
    actual_lines = [f"#> {line}".rstrip() for diagnostic in diagnostics for line in str(diagnostic).splitlines()]
    if os.environ.get("HEADLONG_PIN"):
        source = file.read_text(encoding="utf-8").partition("\n#>")[0].rstrip()
        file.write_text("\n".join([source, "", *actual_lines, ""]), encoding="utf-8")
    assert actual_lines == [line for line in file.read_text(encoding="utf-8").splitlines() if line.startswith("#>")]
    assert diagnostics
    assert all(diagnostic.is_warning == file.stem.startswith("warning") for diagnostic in diagnostics)
    assert not any(re.search(r"\b(NAME|NUMBER|TEXT|EQUAL|[LR]PAR)\b|\$END|Token|in_\w+", line) for line in actual_lines)
