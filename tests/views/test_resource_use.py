"""View builders stop at their deadline, and their caches do not outlive the ruleset."""

import gc
import weakref

import pytest

from headlong.deadline import Deadline, DeadlineExceededError
from headlong.forecast.forecasts import compute_forecast
from headlong.language.loader import RulesetLoader
from headlong.play.input.commands import Swap
from headlong.views.chase import build_chase_view
from headlong.views.form import build_form
from headlong.views.odds import build_odds_view
from headlong.views.offers import build_offers
from headlong.views.prompts import build_own_prompts
from headlong.views.reference.sections import build_rules_reference
from headlong.views.swap import build_swap_preview
from tests.support.chase_driver import LOADER, ChaseDriver, create_prey, create_pursuer


@pytest.mark.parametrize(
    ("build_view", "arguments"),
    [
        (build_chase_view, ["gm"]),
        (build_own_prompts, [None]),
        (build_offers, [None, "gm"]),
        (build_swap_preview, [Swap(do="swap", ruleset="vehicle"), LOADER.load]),
    ],
)
def test_builder_raises_once_its_deadline_has_expired(build_view, arguments):
    step = ChaseDriver().declare_turn().step
    assert build_view(step, *arguments, "en", Deadline(60))
    with pytest.raises(DeadlineExceededError):
        build_view(step, *arguments, "en", Deadline(0))


def use_new_ruleset():
    """Play, show and forecast a chase under a new ruleset, and return a weak reference to that ruleset."""
    ruleset = RulesetLoader().load_text("temporary", 'ruleset "Temporary"\nextends physical\n')
    driver = ChaseDriver(create_prey(players=["ann"]), create_pursuer(hidden="traits"), rules=ruleset)
    driver.play_turn({"Fox": 1, "Hound": 0}, consequence="bashing").declare_turn()
    for audience in "gm", "players":
        assert driver.get_view(audience, "ru")
        assert driver.get_log(audience)
        assert build_offers(driver.step, None, audience, "en")
    assert build_form(ruleset, "en")
    assert build_rules_reference(ruleset, "en")
    assert build_odds_view(driver.step, compute_forecast(ruleset, driver.state), [], "gm", "en")
    return weakref.ref(ruleset)


def test_unreferenced_ruleset_is_garbage_collected():
    reference = use_new_ruleset()
    gc.collect()
    assert reference() is None
