"""The view of a completed roll, and its headline in the log."""

from headlong.language.model.ruleset import Ruleset
from headlong.play.model.steps import RollRecord
from headlong.protocol.log_view_types import RollView
from headlong.views.dice import build_die_views, describe_result
from headlong.views.labels import describe_block
from headlong.views.localization import Localizer
from headlong.views.plans import build_plan_view
from headlong.views.redaction import HiddenTraits


def build_roll_view(ruleset: Ruleset, localizer: Localizer, roll: RollRecord) -> RollView:
    """For players, `roll` must have been through `restrict_entry_visibility`."""
    hidden_traits = HiddenTraits(
        own=not localizer.can_see_runner_part(roll.runner.hidden, "traits"),
        opponent=not localizer.is_gm and bool(roll.hidden_opponents),
    )
    outcome = ruleset.outcomes.get(roll.outcome or "")
    result_text, value = localizer.translate("no_dice"), 0
    if roll.dice:
        result_text, value = describe_result(ruleset, localizer, roll.plan, roll.result, roll.difficulty)
    return {
        "runner": roll.runner.id,
        "name": roll.runner.name,
        "portrait": roll.portrait,
        "plan": build_plan_view(ruleset, localizer, roll.plan, hidden_traits),
        "dice": build_die_views(ruleset, localizer, roll.plan, roll.dice, hidden_traits),
        "typed": roll.has_typed_faces,
        "result": result_text,
        "value": value,
        "outcome": localizer.translate_label(outcome.label) if outcome else "",
        "tone": outcome.tone if outcome else "mixed",
        "about": describe_block(ruleset, localizer, outcome)["about"] if outcome else "",
        # Format 1 stored no kind, and only its contest rolls have no outcome.
        "purpose": "contest" if roll.kind == "turn" and roll.outcome is None else roll.kind,
        "purpose_label": localizer.translate_label(roll.label),
        "victim": localizer.redact_name(roll.victim) if roll.victim and _is_aimed(ruleset, roll.check) else None,
        "difficulty": roll.difficulty,
    }


def _is_aimed(ruleset: Ruleset, check_name: str | None) -> bool:
    """Return whether the check concerns its victim. Any check that another runner calls for has that runner as one."""
    check, action = ruleset.checks.get(check_name or ""), ruleset.actions.get(check_name or "")
    if check is None or (action and action.victims):
        return check is not None
    difficulty_paths = check.difficulty.dependencies if check.difficulty else ()
    return (
        bool(check.opposing_pool)
        or any(path.startswith("others") for path in difficulty_paths)
        or any(effect.subject == "victim" for effect in check.effects)
    )


def format_roll_headline(localizer: Localizer, opening: str, roll: RollView) -> str:
    """Complete `opening`, the text of the entry's first event, with the pool, the result and the outcome."""
    match roll["purpose"]:
        case "turn":
            key = "log_roll"
        case "contest":
            key = "log_contest_roll"
        case "amount":
            key = "log_named_amount" if roll["purpose_label"] else "log_amount"
        case _:
            key = "log_check_outcome" if roll["outcome"] else "log_check"
    pool, purpose = roll["plan"]["pool_label"] or roll["plan"]["label"], roll["purpose_label"]
    return localizer.translate(
        key, rolls=opening, pool=pool, purpose=purpose, result=roll["result"], outcome=roll["outcome"]
    )
