"""Finds upper bounds for counters and for the turn number, by static analysis of a ruleset.

A number that grows without limit would give a chase infinitely many states. But if it never decreases, and formulas
only compare it with constants (its *thresholds*), then all values above the greatest threshold behave alike. A state
key can clamp it to that threshold plus one.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.formula import Expression, Formula
from headlong.language.model.ruleset import Effect, Ruleset

type Threshold = int | str  # a constant, or the name of a scene value that no effect changes

_COMPARISON_OPERATORS = ("=", "!=", "<", "<=", ">", ">=")


def find_turn_thresholds(ruleset: Ruleset) -> list[Threshold] | None:
    """Return the thresholds of the turn number, or None if a formula uses it in any other way."""
    if "turn" not in ruleset.dependencies:
        return []
    return _find_thresholds(ruleset, {"turn": Expression("fact", ("turn",))})


@cache_per_ruleset(maxsize=1024)
def find_counter_bound(ruleset: Ruleset, name: str) -> int | None:
    """Return the value to which the runner or scene counter `name` can be clamped, or None if there is none."""
    if any(name in track.counters for track in ruleset.tracks.values()):
        return None
    effects = _find_instances(ruleset, Effect)
    if any(effect.name == name and effect.kind == "add" and _can_add_negative(effect) for effect in effects):
        return None
    references = {f"{owner}.{name}": Expression("read", (owner, name)) for owner in ("me", "opponent", "scene")}
    references[f"others.{name}"] = references[f"me.{name}"]
    thresholds = _find_thresholds(ruleset, references)
    if thresholds is None or not all(isinstance(threshold, int) for threshold in thresholds):
        return None
    return max([-1, *map(int, thresholds)]) + 1


def _can_add_negative(effect: Effect) -> bool:
    if effect.dice is not None and effect.dice.is_subtracted:
        return True
    match effect.amount and effect.amount.expression:
        case ("constant", (number,)):
            return bool(number < 0)
        case ("fact", ("roll.successes" | "roll.fumbles",)):
            return False
    return True


def _find_thresholds(ruleset: Ruleset, references: dict[str, Expression]) -> list[Threshold] | None:
    """Return the thresholds of a number, or None if a formula uses it in any other way.

    `references` holds the expressions that read the number, each under its name in `Formula.dependencies`.
    """
    changed_scene_values = {effect.name for effect in _find_instances(ruleset, Effect) if effect.subject == "scene"}
    formulas = _find_instances(ruleset, Formula)
    stack = [formula.expression for formula in formulas if not formula.dependencies.isdisjoint(references)]
    thresholds: list[Threshold] = []
    while stack:
        operator, operands = expression = stack.pop()
        if expression in references.values():
            return None
        if operator not in _COMPARISON_OPERATORS or not any(operand in references.values() for operand in operands):
            stack += [operand for operand in operands if isinstance(operand, Expression)]
            continue
        left, right = operands
        match right if left in references.values() else left:
            case ("constant", (number,)):
                thresholds.append(number)
            case ("read", ("scene", name)) if name not in changed_scene_values:
                thresholds.append(name)
            case _:
                return None
    return thresholds


@cache_per_ruleset(maxsize=2)
def _find_instances(ruleset: Ruleset, node_type: type) -> tuple[Any, ...]:
    """Return every `node_type` object in the declarations of `ruleset`."""
    declarations = tuple(getattr(ruleset, field.name) for field in fields(ruleset) if field.name != "caches")
    return tuple(node for node in _walk_nodes(declarations) if isinstance(node, node_type))


def _walk_nodes(node: Any) -> Iterator[Any]:
    """Yield `node` and everything nested in it. Declarations are named tuples, so this reaches all their fields."""
    yield node
    if isinstance(node, Mapping | tuple):
        for child in node.values() if isinstance(node, Mapping) else node:
            yield from _walk_nodes(child)
