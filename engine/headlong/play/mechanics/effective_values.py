"""The values that formulas read: explicit values, the ruleset's defaults and derived traits, and their adjustments."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, cast, override

from headlong import limits
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.formula import EvaluationContext, Value
from headlong.language.model.ruleset import Adjustment, Field, Ruleset, Side
from headlong.play.model.state import ActiveConditions, FieldValues

TRAIT_ADJUSTMENT_KINDS = ("becomes", "changes", "halved")


def is_valid_value(field: Field, value: Value) -> bool:
    """Return whether `value` has the type and range of `field`. A value set under another ruleset may not."""
    if field.choices is not None:
        return value in field.choices
    if type(value) is not type(field.default):
        return False
    return field.bounds is None or field.bounds[0] <= int(value) <= field.bounds[1]


def clamp_number(number: int) -> int:
    return max(-limits.MAX_NUMBER, min(limits.MAX_NUMBER, number))


def _apply_defaults(fields: Mapping[str, Field], values: FieldValues) -> dict[str, Value]:
    """Return a value for each of `fields`: the one in `values` if it is valid, and otherwise the default."""
    valid_values = {name: value for name, value in values if name in fields and is_valid_value(fields[name], value)}
    return {name: field.default for name, field in fields.items()} | valid_values


class EffectiveValues(dict[str, Any]):
    """The values of the scene or of a runner, under the keys that `EvaluationContext` documents.

    Instances are shared and must not be changed. They compare by identity, which makes them cheap cache keys.
    """

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(
        self, ruleset: Ruleset, conditions: ActiveConditions, inherited_adjustments: tuple[Adjustment, ...]
    ) -> None:
        self.conditions = tuple(ruleset.conditions[name] for name, _ in conditions if name in ruleset.conditions)
        self.adjustments = inherited_adjustments + tuple(
            adjustment for condition in self.conditions for adjustment in condition.adjustments
        )
        self.update({f"has {condition.name}": True for condition in self.conditions})

    def __missing__(self, key: str) -> Any:
        if key.startswith(("has ", "option ")):
            return False
        raise KeyError(key)


class RunnerValues(EffectiveValues):
    """Computes each value on first access. Also the `EvaluationContext` of formulas that read `me` and `scene`."""

    def __init__(
        self, ruleset: Ruleset, values: FieldValues, side: Side, conditions: ActiveConditions, scene: EffectiveValues
    ) -> None:
        super().__init__(ruleset, conditions, scene.adjustments)
        self.scene = scene
        self["side"] = side
        self.context = cast(EvaluationContext, self)
        self.roll_adjustments = tuple(
            adjustment for adjustment in self.adjustments if adjustment.kind not in TRAIT_ADJUSTMENT_KINDS
        )
        self._fields = ruleset.fields
        self._explicit_values = dict(values)
        self._adjustments_by_trait: dict[str | None, list[Adjustment]] = defaultdict(list)
        for adjustment in self.adjustments:
            self._adjustments_by_trait[adjustment.trait].append(adjustment)

    @property
    def me(self) -> RunnerValues:
        return self

    @override
    def __missing__(self, key: str) -> Any:
        if key.startswith("has "):
            return False
        name = key.removeprefix("unchanged ")
        is_adjusted = name == key and name in self._adjustments_by_trait
        self[key] = value = self._compute_adjusted_value(name) if is_adjusted else self._compute_base_value(name)
        return value

    def _compute_base_value(self, name: str) -> Value:
        field = self._fields[name]
        value = self._explicit_values.get(name)
        if value is not None and is_valid_value(field, value):
            return value
        return clamp_number(field.formula.evaluate(self.context)) if field.formula else field.default

    def _compute_adjusted_value(self, name: str) -> int:
        """Apply the last `becomes`, then the sum of the `changes`, then `halved` at most once."""
        value, change, is_halved = self[f"unchanged {name}"], 0, False
        for adjustment in self._adjustments_by_trait[name]:
            if adjustment.when is None or adjustment.when.evaluate(self.context):
                if adjustment.amount is None:
                    is_halved = True
                elif adjustment.kind == "becomes":
                    value = adjustment.amount.evaluate(self.context)
                else:
                    change += adjustment.amount.evaluate(self.context)
        return clamp_number((value + change) // 2 if is_halved else value + change)


@cache_per_ruleset(maxsize=512)
def get_scene_values(
    ruleset: Ruleset, values: FieldValues, conditions: ActiveConditions, options: tuple[str, ...]
) -> EffectiveValues:
    adjustments = tuple(adjustment for modifier in ruleset.modifiers.values() for adjustment in modifier.adjustments)
    scene_values = EffectiveValues(ruleset, conditions, adjustments)
    scene_values.update(_apply_defaults(ruleset.scene_fields, values))
    scene_values.update({f"option {name}": True for name in options})
    return scene_values


@cache_per_ruleset(maxsize=4096)
def get_runner_values(
    ruleset: Ruleset, values: FieldValues, side: Side, conditions: ActiveConditions, scene: EffectiveValues
) -> RunnerValues:
    return RunnerValues(ruleset, values, side, conditions, scene)


@cache_per_ruleset(maxsize=64)
def get_turn_values(ruleset: Ruleset, values: FieldValues) -> Mapping[str, Value]:
    """Return every turn circumstance, given the `values` of a declaration."""
    return frozendict(_apply_defaults(ruleset.turn_fields, values))


@cache_per_ruleset(maxsize=256)
def get_location_values(ruleset: Ruleset, values: FieldValues, has_checks: bool) -> Mapping[str, Value]:
    """Return every location circumstance, given the `values` of a location, and the key "has checks"."""
    return frozendict(_apply_defaults(ruleset.location_fields, values) | {"has checks": has_checks})
