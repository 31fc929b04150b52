"""The views of a variant ruleset contain no vocabulary of the other rulesets."""

import re
from functools import cache

import pytest

from headlong.forecast.forecasts import compute_forecast, compute_full_forecast
from headlong.i18n.messages import load_catalog
from headlong.views.chase import build_chase_view
from headlong.views.form import build_form
from headlong.views.localization import Localizer
from headlong.views.log import build_entry_view
from headlong.views.odds import build_odds_view
from headlong.views.offers import build_offers
from headlong.views.reference.sections import build_rules_reference
from tests.rulesets.scene_driver import READY_SCENES, start_ready_scene

FOOT_CHASE_PATTERN = (
    r"\b(?:run|ran\b|prey|pursu|catch|caught|escap|got away|gets away|leg\b|trail)|speed|wound|health|physical pools"
)
FOOT_CHASE_PATTERN += (
    r"|бег|беж(?!д)|гнат|гонит|жертв|преслед|настиг|от погони|в погон|скорост|\bран[аы]\b|здоровь|физические пулы"
)
STORYTELLING_PATTERN = r"\bedge|contest|guess|willpower|speed|wound|health|tilt|reroll|adds a die|chance die|successes"
STORYTELLING_PATTERN += (
    r"|преимуществ|прогноз|\bвол[яию]\b|скорост|здоровь|помех|перебр|добавляет дайс|дайс удачи|успех(?:а|и|ов)\b"
)
OTHER_GAME_PATTERN = r"\bedge|contest|guess|willpower|tilt|adds a die|chance die|successes|fill\w* \w+ track"
OTHER_GAME_PATTERN += r"|pool|\d success(?! level)|\bпул|\d успех"
OTHER_GAME_PATTERN += r"|преимуществ|прогноз|помех|добавляет дайс|дайс удачи|заполн\w+ шкал"
FORBIDDEN_PATTERNS = {
    "social": FOOT_CHASE_PATTERN,
    "clocks": STORYTELLING_PATTERN + r"|success|succeed|failure|consequence|успех|провал|последстви",
    "d20": STORYTELLING_PATTERN + r"|pool|\bdice\b|\d success|\bпул|дайс(?:а|ов|ы)\b|\d успех",
    "hunger": r"\bedge|guess|speed|tilt|adds a die|chance die|преимуществ|прогноз|скорост|добавляет дайс|дайс удачи",
    "obstacles": OTHER_GAME_PATTERN + r"|reroll|перебр",
    "distance": OTHER_GAME_PATTERN + r"|target|\bцел[ьи]\b|reroll|перебр",
    "locations": OTHER_GAME_PATTERN + r"|target|\bцел[ьи]\b|reroll|перебр",
    "pursuit": OTHER_GAME_PATTERN + r"|target|\bцел[ьи]\b",
}
SAMPLED_SCENES = {"before_dawn", "embassy_ball", "signet_thief", "sanatorium", "unpaid_bill", "clay_sentinel"}
# View keys that hold identifiers, and vocabulary keys that cards render only if the ruleset has that feature.
IDENTIFIER_KEYS = {"name", "side", "status", "kind", "phase", "pool", "command", "origin", "aliases", "digest"}
UNUSED_VOCABULARY_KEYS = {"social": set(), "d20": {"edge", "give_edge", "contest", "guess"}}
UNUSED_VOCABULARY_KEYS |= dict.fromkeys(["hunger", "obstacles"], UNUSED_VOCABULARY_KEYS["d20"])
UNUSED_VOCABULARY_KEYS |= dict.fromkeys(
    ["distance", "locations", "pursuit"], UNUSED_VOCABULARY_KEYS["d20"] | {"total", "target"}
)
UNUSED_VOCABULARY_KEYS["clocks"] = UNUSED_VOCABULARY_KEYS["d20"] | {"consequence"}


def iter_displayed_texts(view, unused_keys, key=""):
    if key == "vocabulary":
        yield from (word for name, word in view.items() if name not in unused_keys)
    elif isinstance(view, dict):
        for name, child in view.items():
            if name not in IDENTIFIER_KEYS or (name == "status" and "phase" in view):
                yield from iter_displayed_texts(child, unused_keys, name)
    elif isinstance(view, list):
        for child in view:
            yield from iter_displayed_texts(child, unused_keys)
    elif isinstance(view, str):
        yield view


def play_eventful_chase(scene, seed):
    """Add and remove runners, play the chase to its end, then make one side give up on the next leg."""
    driver = start_ready_scene(scene, seed)
    driver.send_command("add", name="Kit", side="prey", pool=0)
    driver.send_command("add", name="Lou", side="pursuer", pool=3, mark="Kit")
    driver.send_command("add", name="Max", side="pursuer", pool=3)
    driver.send_command("remove", runner="Max")
    if not driver.state.pending:
        driver.send_command("mark", runner="Lou", prey=0)
    if driver.step.ruleset.uses_edge:
        driver.send_command("set", options=["guessing"])
        driver.send_command("contest")
    driver.play_until_over()
    driver.send_command("leg")
    for runner in driver.runners:
        if runner["side"] == ("prey", "pursuer")[seed % 2] and runner["status"] == "running":
            driver.send_command("give_up", runner=runner["name"])
    return driver


@cache
def compute_scene_forecast(scene):
    step = start_ready_scene(scene).step
    if scene in SAMPLED_SCENES:  # their what-ifs take seconds to sample
        return compute_forecast(step.ruleset, step.state, seed=0, timeout_seconds=1)
    return compute_full_forecast(step.ruleset, step.state)


def iter_views(scene, language):
    first_step = start_ready_scene(scene).step
    yield from (
        build_form(first_step.ruleset, language),
        build_rules_reference(first_step.ruleset, language),
        build_offers(first_step, None, "gm", language),
    )
    forecast = compute_scene_forecast(scene)
    yield build_odds_view(first_step, forecast, [], "gm", language)
    for seed in range(8 if len(first_step.state.runners) == 2 else 3):
        for step in play_eventful_chase(scene, seed).steps:
            for audience in "gm", "players":
                yield build_chase_view(step, audience, language)
                yield build_entry_view(step.revision, step.entry, step.ruleset, step.state, audience, language)


def find_forbidden_texts(scene, language, variant):
    texts = {
        text
        for view in iter_views(scene, language)
        for text in iter_displayed_texts(view, UNUSED_VOCABULARY_KEYS[variant])
    }
    return sorted(text for text in texts if re.search(FORBIDDEN_PATTERNS[variant], text, re.IGNORECASE))


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("scene", [name for name, scene in READY_SCENES.items() if scene.ruleset in FORBIDDEN_PATTERNS])
def test_no_view_holds_a_word_that_does_not_apply(scene, language):
    assert find_forbidden_texts(scene, language, READY_SCENES[scene].ruleset) == []


@pytest.mark.parametrize("language", ["en", "ru"])
def test_social_errors_and_log_messages_use_no_chase_vocabulary(language):
    localizer = Localizer(start_ready_scene("patron").step.ruleset, language)
    messages = [
        localizer.translate(key)
        for key in load_catalog(language)
        if key.startswith(("refuse_", "note_", "sheet.moment")) and not key.startswith("refuse_example_")
    ]
    assert [text for text in messages if re.search(FOOT_CHASE_PATTERN + "|chase|погон", text, re.IGNORECASE)] == []


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("variant", FORBIDDEN_PATTERNS)
def test_forbidden_patterns_match_a_foot_chase(variant, language):
    assert len(find_forbidden_texts("courier", language, variant)) > 10


@pytest.mark.parametrize(
    ("scene", "is_expected"), [("courier", True), ("coast_road", True), ("patron", False), ("grey_hat", False)]
)
@pytest.mark.parametrize(
    ("language", "expected_text"), [("en", "one instant action"), ("ru", "одно мгновенное действие")]
)
def test_a_catch_earns_an_instant_action_where_a_fight_may_follow(scene, is_expected, language, expected_text):
    driver = start_ready_scene(scene)
    pursuer = next(runner for runner in driver.runners if runner["side"] == "pursuer")
    driver.send_command("set", runner=pursuer["name"], total=pursuer["target"])
    driver.send_command("edge", runner=pursuer["name"])
    driver.declare_turn("wits + stamina")
    driver.roll_dice(pursuer["name"], 8)
    assert driver[pursuer["name"]]["status"] == "won"
    assert (
        expected_text in " ".join(build_chase_view(driver.step, "players", language)["ending"]["lines"])
    ) == is_expected
