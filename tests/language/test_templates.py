"""The commented house rules of a new ruleset work alone and together, under every bundled parent."""

import re
from itertools import combinations

import pytest

from headlong.catalog.ruleset_files import create_ruleset
from headlong.i18n.messages import LANGUAGES
from tests.language.support import BUNDLED_NAMES, check_text


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("parent", BUNDLED_NAMES)
def test_template_sections_check_alone_and_together(tmp_path, parent, language):
    template = create_ruleset(tmp_path, "mine", parent, language).read_text(encoding="utf-8")
    sections = re.findall(r"(?m)(?:^#   .*\n)+", template)
    assert len(sections) >= 3
    for enabled in [*combinations(sections, 1), sections]:
        text = template
        for section in enabled:
            text = text.replace(section, section.replace("#", ""))
        assert [str(diagnostic) for diagnostic in check_text(text).diagnostics] == []


@pytest.mark.parametrize(
    ("parent", "expected", "unexpected"),
    [("physical", "target 7", "move 1"), ("distance", "move 1", "category burden")],
)
def test_the_template_has_only_the_house_rules_that_suit_its_parent(tmp_path, parent, expected, unexpected):
    template = create_ruleset(tmp_path, "mine", parent).read_text(encoding="utf-8")
    assert expected in template
    assert unexpected not in template
