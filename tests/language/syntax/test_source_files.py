"""A ruleset file with the wrong extension or encoding gets a message that names the cause."""

import pytest

from headlong.language.loader import RulesetLoader
from headlong.language.model.diagnostics import RulesetError
from tests.support.chase_driver import LOADER

TEXT = 'ruleset "Roof"\nextends physical\n'


@pytest.mark.parametrize("file_name", ["roof.chase.txt", "Roof.CHASE.TXT", "roof.txt", "roof.chase.chase"])
def test_wrong_extension_is_named(tmp_path, file_name):
    (tmp_path / file_name).write_text(TEXT)
    loader = RulesetLoader(tmp_path)
    for load_ruleset in (lambda: loader.load("roof"), lambda: loader.load_text("mine", "extends roof")):
        with pytest.raises(RulesetError, match=rf'"{file_name}" has the wrong extension: rename it to ".oof.chase"'):
            load_ruleset()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf16_is_named(tmp_path, encoding):
    (tmp_path / "roof.chase").write_text(TEXT, encoding=encoding)
    with pytest.raises(RulesetError, match="UTF-16"):
        RulesetLoader(tmp_path).load("roof")
    with pytest.raises(RulesetError, match="UTF-16"):
        LOADER.load_text("roof", TEXT.encode(encoding).decode(errors="replace"))
