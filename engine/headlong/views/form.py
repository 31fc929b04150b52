"""A ruleset's declarations, in the shape that clients build their forms from."""

from collections.abc import Iterable

from headlong import limits
from headlong.forecast.policy import get_default_declaration
from headlong.language.model.formula import Expression
from headlong.language.model.queries import iterate_effects, iterate_formulas
from headlong.language.model.ruleset import Condition, Consequence, Field, Ruleset
from headlong.play.input.lookup import list_aliases
from headlong.protocol.common_view_types import Aliased, Named
from headlong.protocol.form_view_types import ConsequenceView, FieldView, Form
from headlong.views.declarations import build_declaration_view
from headlong.views.labels import build_vocabulary, describe_block, describe_ruleset, format_pool
from headlong.views.localization import Localizer, get_localizer
from headlong.views.locations import build_location_template


def build_form(ruleset: Ruleset, language: str) -> Form:
    localizer = get_localizer(ruleset, language, "gm")
    conditions = [condition for name, condition in ruleset.conditions.items() if name not in ruleset.consequences]
    consequences: list[Condition | Consequence] = [*ruleset.consequences.values(), *conditions]
    return {
        "ruleset": describe_ruleset(ruleset, localizer),
        "digest": ruleset.digest,
        "vocabulary": build_vocabulary(ruleset, localizer),
        "fields": build_field_views(ruleset, localizer, ruleset.fields.values()),
        "scene_fields": build_field_views(ruleset, localizer, ruleset.scene_fields.values()),
        "turn_fields": build_field_views(ruleset, localizer, ruleset.turn_fields.values()),
        "pool_parts": _build_pool_parts(ruleset, localizer),
        "contest_pools": [
            {"name": " + ".join(pool), "label": format_pool(ruleset, localizer, pool)} for pool in ruleset.contest_pools
        ],
        "consequences": [_build_consequence_view(ruleset, localizer, block) for block in consequences],
        "default_consequence": ruleset.default_consequence,
        "terms": build_declaration_view(ruleset, localizer, get_default_declaration(ruleset)),
        "categories": [
            {"name": name, "label": localizer.translate_label(category.label)}
            for name, category in ruleset.categories.items()
        ],
        "options": [
            _build_aliased_view(ruleset, localizer, option.name, option.label, option.about)
            for option in ruleset.options.values()
        ],
        "uses_edge": ruleset.uses_edge,
        "uses_again": "" in ruleset.dice and ruleset.dice[""].again is not None,
        "uses_pool": ruleset.has_turn_roll,
        "uses_target": ruleset.has_target,
        "uses_hazards": _uses_hazards(ruleset),
        "uses_checks": (ruleset.movement == "route" and ruleset.has_turn_roll)
        or any(check.uses_location_pool for check in ruleset.checks.values())
        or any(complication.checks for complication in ruleset.complications.values()),
        "team_styles": [
            _build_aliased_view(ruleset, localizer, style.name, style.label, style.about)
            for style in ruleset.team_styles.values()
        ],
        "movement": ruleset.movement,
        "unit": localizer.translate_label(ruleset.unit),
        "location_fields": build_field_views(ruleset, localizer, ruleset.location_fields.values()),
        "terrains": [
            {"name": name, "label": localizer.translate_label(label)} for name, label in ruleset.terrains.values()
        ],
        "location_templates": [
            build_location_template(ruleset, localizer, complication) for complication in ruleset.complications.values()
        ],
    }


def _uses_hazards(ruleset: Ruleset) -> bool:
    """Return whether a rule is for each hazard, or a formula that decides an effect mentions hazards."""
    if any(rule.for_each == "neutral" for rule in ruleset.rules.values()):
        return True
    predicates = [block.when for blocks in (ruleset.rules, ruleset.outcomes) for block in blocks.values() if block.when]
    return any(
        _has_hazard_operand(formula.expression)
        for formula in (*predicates, *iterate_formulas(iterate_effects(ruleset)))
    )


def _has_hazard_operand(expression: Expression) -> bool:
    return any(
        _has_hazard_operand(operand) if isinstance(operand, Expression) else operand == "neutral"
        for operand in expression.operands
    )


def build_field_views(ruleset: Ruleset, localizer: Localizer, fields: Iterable[Field]) -> list[FieldView]:
    return [_build_field_view(ruleset, localizer, field) for field in fields]


def _build_field_view(ruleset: Ruleset, localizer: Localizer, field: Field) -> FieldView:
    counter_bounds = -limits.MAX_NUMBER if field.may_be_negative else 0, limits.MAX_NUMBER
    minimum, maximum = field.bounds or (counter_bounds if field.kind == "counter" else (None, None))
    if field.groups:
        group_label = localizer.translate_label(ruleset.groups[field.groups[-1]].label)
    else:
        group_label = localizer.translate(f"group_{field.kind}")
    return {
        "name": field.name,
        "label": localizer.translate_label(field.label),
        "kind": field.kind,
        "type": "choice" if field.choices else "flag" if isinstance(field.default, bool) else "number",
        "start": None if field.formula or field.required else field.default,
        "required": field.required,
        "least": minimum,
        "most": maximum,
        "choices": [
            _build_aliased_view(ruleset, localizer, name, label) for name, label in (field.choices or {}).items()
        ],
        "group": group_label,
        "aliases": list_aliases(ruleset, field.label),
    }


def _build_aliased_view(ruleset: Ruleset, localizer: Localizer, name: str, label: str, about: str = "") -> Aliased:
    return {
        "name": name,
        "label": localizer.translate_label(label),
        "about": localizer.translate_label(about),
        "aliases": list_aliases(ruleset, label),
    }


def _build_consequence_view(ruleset: Ruleset, localizer: Localizer, block: Condition | Consequence) -> ConsequenceView:
    return {
        **describe_block(ruleset, localizer, block),
        "kind": block.kind if isinstance(block, Condition) else "consequence",
        "scene": isinstance(block, Condition) and block.is_scene_wide,
        "aliases": list_aliases(ruleset, block.label),
    }


def _build_pool_parts(ruleset: Ruleset, localizer: Localizer) -> list[list[Named]]:
    """Return the traits for each position in a pool: those of the first shape, then of other shapes of its length."""
    shapes = [shape for shape in ruleset.pools if len(shape) == len(ruleset.pools[0])]
    parts: list[list[Named]] = []
    for groups in zip(*shapes, strict=True):
        labels = {
            field.name: field.label for group in groups for field in ruleset.fields.values() if group in field.groups
        }
        parts.append([{"name": name, "label": localizer.translate_label(label)} for name, label in labels.items()])
    return parts
