"""Questions about a compiled ruleset that the compiler, the checker and the rules reference share."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from headlong.language.model.formula import Formula
from headlong.language.model.ruleset import Choice, Consequence, Effect, Ending, Outcome, Rule, Ruleset


def iterate_effects(ruleset: Ruleset) -> Iterator[Effect]:
    """Yield the effects of every block of `ruleset`."""
    for blocks in (
        ruleset.outcomes, ruleset.choices, ruleset.consequences, ruleset.rules, ruleset.endings, ruleset.actions,
        ruleset.checks,
    ):  # fmt: skip
        for block in blocks.values():
            yield from block.effects
    for style in ruleset.team_styles.values():
        yield from style.helper_effects


def list_block_effects(ruleset: Ruleset, kind: str, name: str) -> tuple[Effect, ...]:
    """Return the effects of the block that is declared as `kind` `name`, in source order. Other kinds have none."""
    if kind == "team":
        return ruleset.team_styles[name].helper_effects
    if kind in ("action", "check"):
        blocks = (ruleset.actions.get(name), ruleset.checks.get(name))
        return tuple(effect for block in blocks if block for effect in block.effects)
    blocks_by_kind: dict[str, Mapping[str, Outcome | Choice | Consequence | Rule | Ending]] = {
        "outcome": ruleset.outcomes,
        "choice": ruleset.choices,
        "consequence": ruleset.consequences,
        "rule": ruleset.rules,
        "ending": ruleset.endings,
    }
    return blocks_by_kind[kind][name].effects if kind in blocks_by_kind else ()


def iterate_formulas(effects: Iterable[Effect]) -> Iterator[Formula[Any]]:
    for effect in effects:
        yield from filter(None, (effect.when, effect.amount, effect.dice and effect.dice.dice_count))
        yield from (placeholder.formula for placeholder in effect.placeholders if placeholder.formula)


def is_total_used(ruleset: Ruleset) -> bool:
    """Return whether a target or any formula may depend on a runner's total."""
    return ruleset.has_target or not ruleset.dependencies.isdisjoint({"total", "opponent_total"})


def is_pool_rolled(ruleset: Ruleset) -> bool:
    """Return whether any roll uses the ruleset's `dice` blocks."""
    return (
        ruleset.has_turn_roll
        or ruleset.contest is not None
        or any(check.dice is None for check in ruleset.checks.values())
    )


def can_trigger(ruleset: Ruleset, rule: Rule) -> bool:
    """Return whether `ruleset` has the feature that the trigger of `rule` belongs to."""
    match rule.trigger:
        case "after a roll":
            return ruleset.has_turn_roll
        case "after a contest":
            return ruleset.contest is not None
        case "after moving":
            return any(effect.kind in ("move", "move to") for effect in iterate_effects(ruleset))
        case "reaching the target":
            return ruleset.has_target
    return True
