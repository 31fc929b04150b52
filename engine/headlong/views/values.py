"""Views of field values and active conditions, which runners and the scene both have."""

from collections.abc import Iterable, Mapping

from headlong.language.model.formula import Value
from headlong.language.model.ruleset import Field, Ruleset
from headlong.play.model.state import ActiveConditions
from headlong.protocol.common_view_types import ConditionView, ValueView
from headlong.views.labels import describe_block
from headlong.views.localization import Localizer


def format_signed_number(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def build_value_view(localizer: Localizer, field: Field, value: Value) -> ValueView:
    """A flag that is set has an empty `text`, since its label is enough."""
    if isinstance(value, bool):
        text = "" if value else localizer.translate("no")
    else:
        text = localizer.translate_label(field.choices[str(value)]) if field.choices else str(value)
    return {"name": field.name, "label": localizer.translate_label(field.label), "text": text}


def build_value_views(localizer: Localizer, fields: Iterable[Field], values: Mapping[str, Value]) -> list[ValueView]:
    """Return the values that a card shows: those that are `always shown`, and changed ones that are not `hidden`."""
    return [
        build_value_view(localizer, field, values[field.name])
        for field in fields
        if field.display == "always" or (field.display != "hidden" and values[field.name] != field.default)
    ]


def build_condition_views(ruleset: Ruleset, localizer: Localizer, conditions: ActiveConditions) -> list[ConditionView]:
    """Conditions that `ruleset` does not declare, which a swap can leave behind, are omitted."""
    return [
        {
            **describe_block(ruleset, localizer, ruleset.conditions[name]),
            "kind": ruleset.conditions[name].kind,
            "lasts": "" if remaining_turns is None else localizer.translate("lasts", turns=remaining_turns),
        }
        for name, remaining_turns in conditions
        if name in ruleset.conditions
    ]
