"""A ruleset's own name keeps its meaning when it is spelled like a keyword or a built-in value."""

import pytest

from headlong.i18n.messages import load_catalog
from headlong.language.syntax.parser import RESERVED_WORDS, get_terminal_spellings
from tests.language.support import check_text, compile_rules

# These have a meaning of their own in some line of the templates, and had it in the first release.
BUILT_IN_WORDS = {
    "yes",
    "no",
    "turn",
    "total",
    "target",
    "side",
    "opponent",
    "pool",
    "unchanged",
    "extends",
    "included",
}
BUILT_IN_VALUES = {"gap", "position", "actions", "here", "leader", "away", "hazard", "route", "score", "d", "d6", "к"}
WORDS = sorted(
    ({word for word in get_terminal_spellings().values() if word.isalpha()} | BUILT_IN_VALUES)
    - RESERVED_WORDS
    - BUILT_IN_WORDS
)
PREAMBLE = """
group g
trait t: g = 1
pools g
target 50
dice
  roll 1 d6 plus the pool
"""
# In each, WORD is the name under test.
TEMPLATES = {
    "definition": """
        define WORD = self.t + 1
        counter c
        modifier m if WORD is 2 or WORD > WORD
          +WORD dice
        category k
          +WORD + WORD + WORD + WORD + WORD + WORD "Six times"
        outcome o
          gain WORD successes if not WORD = 0
          take WORD c
          add WORD to c
          set c to self.c * WORD
        example "E"
          given pool = t, faces = 3
          expect target = 62, dice = 3, self.total = 2, self.c = 8
        """,
    "counter": """
        counter WORD
        track k
          boxes 9
          holds WORD
        outcome o
          take 1 WORD
          opponent takes self.WORD WORD if self.WORD > 0
          add 2 to WORD
          set WORD to self.WORD + opponent.WORD
        example "E"
          given self.WORD = 1, pool = t, faces = 3
          expect self.WORD = 6, opponent.WORD = 2
        """,
    "trait": """
        trait WORD: g = 2
        modifier m
          WORD changes by 2
          +1 die if pool has WORD
        outcome o
          gain unchanged self.WORD
        complication x
          pool WORD
        example "E"
          given pool = WORD, faces = 3
          expect dice = 5, self.total = 2
        """,
    "condition": """
        condition WORD
          +1 die
        circumstance c: other | WORD
        outcome o
          get WORD
          opponent gets WORD if self has WORD
          set c to WORD
          gain 1 if self.c is WORD
        example "E"
          given pool = t, faces = 3
          expect self has WORD, opponent has WORD, self.total = 1, self.status = running
        """,
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", TEMPLATES)
def test_any_keyword_can_be_a_name(kind):
    failures = {}
    for word in WORDS:
        report = check_text((PREAMBLE + TEMPLATES[kind]).replace("WORD", word))
        if report.diagnostics:
            failures[word] = str(report.diagnostics[0])
    assert failures == {}


def test_an_outcome_for_each_of_two_sides_covers_every_roll():
    ruleset = compile_rules("remove every outcome\noutcome a if self is prey\noutcome b if self is pursuer", "clocks")
    assert list(ruleset.outcomes) == ["a", "b"]


def test_say_accepts_every_message_key():
    keys = load_catalog("en").keys()
    ruleset = compile_rules("words en\n" + "\n".join(f'say {key} "Text"' for key in keys))
    assert ruleset.translations["en"].messages.keys() == keys
