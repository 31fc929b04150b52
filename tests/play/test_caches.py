"""The caches of play belong to a ruleset, and do not keep it alive."""

import copy
import gc
import weakref

from headlong.play.summary import summarize_step
from tests.support.chase_driver import ChaseDriver, compile_house_rules


def test_a_played_ruleset_is_collected_when_nothing_refers_to_it():
    # A copy, because the loader refers to the original.
    driver = ChaseDriver(rules=copy.replace(compile_house_rules("target 6"), caches={}))
    driver.declare_turn().send_command("amend", modifier=1).send_command("roll", "Fox")
    assert summarize_step(driver.step)["runners"][0]["target"] == 6
    reference = weakref.ref(driver.step.ruleset)
    del driver
    gc.collect()
    assert reference() is None
