"""The file of a new ruleset. tests/language/test_templates.py checks its commented house rules."""

import pytest

from headlong.catalog.ruleset_files import create_ruleset
from headlong.i18n.messages import LANGUAGES
from headlong.language.loader import RulesetLoader
from headlong.play.examples import run_checks


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_new_ruleset_has_its_name_as_its_title_and_passes_check(tmp_path, language):
    path = create_ruleset(tmp_path / "rulesets", "My rules", "physical", language)
    assert path == tmp_path / "rulesets" / "my_rules.chase"
    report = run_checks(lambda: RulesetLoader(path.parent).load("My rules"))
    assert (report.diagnostics, report.ruleset.title) == ([], "My rules")
