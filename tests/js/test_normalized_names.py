"""`normalize_name` gives the results that ui/names.test.js expects of JavaScript's `normalizeName`."""

import json
from pathlib import Path

import pytest

from headlong.language.model.names import normalize_name

CASES = json.loads(Path(__file__).with_name("normalized-names.json").read_text("utf-8"))


@pytest.mark.parametrize(("name", "expected"), CASES)
def test_python_normalizes_the_shared_cases(name, expected):
    assert normalize_name(name) == expected
