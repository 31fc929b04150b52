"""Build the rules reference, which describes a ruleset to players, one section for each kind of declaration."""

import copy
from collections import defaultdict
from collections.abc import Iterator

from headlong.language.model.formula import Expression, Value
from headlong.language.model.queries import can_trigger, is_pool_rolled
from headlong.language.model.ruleset import Adjustment, Field, Modifier, Ruleset
from headlong.protocol.view_types import ReferenceSection, RulesReference
from headlong.views.reference.clause_text import (
    DescribedBlock,
    format_adjustment,
    format_entry,
    format_line,
    format_offer,
    format_sentence,
    iterate_clauses_lazily,
    join_clauses,
    list_clauses,
)
from headlong.views.reference.dice_text import iterate_dice_clauses
from headlong.views.reference.effect_text import append_predicate, iterate_effect_clauses, list_shown_effects
from headlong.views.reference.formula_text import FormulaFormatter
from headlong.views.reference.simplification import is_intricate
from headlong.views.reference.turn_text import (
    describe_actions,
    describe_checks,
    describe_play,
    describe_policy,
    describe_tables,
    describe_teams,
)


def summarize_declaration(ruleset: Ruleset, block: DescribedBlock, language: str) -> str:
    """Return the `about` text of `block` or, if it has none, a sentence generated from its lines."""
    formatter = FormulaFormatter(ruleset, language)
    return formatter.translate_label(block.about) if block.about else join_clauses(list_clauses(formatter, block))


def build_rules_reference(ruleset: Ruleset, language: str) -> RulesReference:
    """Return the reference of `ruleset`, without its empty sections."""
    formatter = FormulaFormatter(ruleset, language)
    line_generators = {
        "play": describe_play,
        "target": _describe_target,
        "dice": _describe_dice,
        "outcomes": _describe_outcomes,
        "actions": describe_actions,
        "checks": describe_checks,
        "teams": describe_teams,
        "consequences": _describe_consequences,
        "choices": _describe_choices,
        "modifiers": _describe_modifiers,
        "conditions": _describe_conditions,
        "rules": _describe_rules,
        "options": _describe_options,
        "traits": _describe_traits,
        "circumstances": _describe_circumstances,
        "policy": describe_policy,
    }
    sections: list[ReferenceSection] = []
    for key, generate_lines in line_generators.items():
        if lines := list(generate_lines(formatter)):
            sections.append(ReferenceSection(title=formatter.translate(f"title.{key}"), lines=lines))
        if key == "checks":
            sections += describe_tables(formatter)
    if lines := _describe_definitions(formatter, [line for section in sections for line in section["lines"]]):
        sections.append(ReferenceSection(title=formatter.translate("title.terms"), lines=lines))
    return RulesReference(
        title=formatter.translate_label(ruleset.title),
        about=formatter.translate_label(ruleset.about),
        sections=sections,
    )


def _describe_target(formatter: FormulaFormatter) -> Iterator[str]:
    ruleset = formatter.ruleset
    if not ruleset.has_target:
        return
    base, minimum = formatter.format_formula(ruleset.target), formatter.format_value(ruleset.minimum_target)
    yield formatter.translate("target.base", value=base, least=minimum)
    if ruleset.categories:
        yield formatter.translate("target.rows")
    for category in ruleset.categories.values():
        label = formatter.translate_label(category.label)
        if category.about:
            yield format_line(formatter, label, (), category.about)
        for row in category.rows:
            heading = label if row.label == category.label else f"{label}, {formatter.quote_label(row.label)}"
            clause = append_predicate(formatter, formatter.format_signed_formula(row.amount), row.when)
            yield format_entry(formatter, heading, clause)


def _describe_dice(formatter: FormulaFormatter) -> Iterator[str]:
    ruleset = formatter.ruleset
    pool_labels = [
        " + ".join(formatter.translate_label(ruleset.groups[name].label) for name in group_names)
        for group_names in ruleset.pools
    ]
    if pool_labels and (ruleset.has_turn_roll or ruleset.contest):
        yield formatter.translate("dice.pools", pools="; ".join(pool_labels))
    if not is_pool_rolled(ruleset):
        return
    # The default dice have no name, and come first.
    for dice in sorted(ruleset.dice.values(), key=lambda dice: bool(dice.name)):
        clauses = iterate_dice_clauses(formatter, dice)
        heading = formatter.translate_label(dice.label) if dice.name else ""
        if heading or (dice.about and is_intricate(ruleset, dice)):
            yield format_line(formatter, heading, clauses, dice.about, dice.when, block=dice)
        else:
            yield f"{format_line(formatter, '', clauses)} {formatter.translate_label(dice.about)}".strip()


def _describe_outcomes(formatter: FormulaFormatter) -> Iterator[str]:
    """Without a turn roll, only checks select an outcome, and its effects never run."""
    ruleset = formatter.ruleset
    if not ruleset.has_turn_roll and not any(check.has_outcome for check in ruleset.checks.values()):
        return
    outcomes = ruleset.outcomes.values()
    conditional = [outcome for outcome in outcomes if outcome.when]
    fallback = [outcome for outcome in outcomes if outcome.when is None][-1:]
    if len(conditional) > 1:
        yield formatter.translate("outcomes.order")
    for outcome in fallback + conditional:
        label = formatter.translate_label(outcome.label)
        heading = label if outcome.when else formatter.translate("outcomes.otherwise", label=label)
        if outcome.when and not (outcome.about and is_intricate(ruleset, outcome.when)):
            heading = formatter.translate("guarded", label=label, test=formatter.format_formula(outcome.when))
        if outcome.about:
            yield format_line(formatter, heading, (), outcome.about)
        elif ruleset.has_turn_roll and outcome.effects:
            yield format_entry(formatter, heading, "; ".join(list_clauses(formatter, outcome)))
        else:
            yield format_sentence(heading)


def _describe_consequences(formatter: FormulaFormatter) -> Iterator[str]:
    ruleset = formatter.ruleset
    for consequence in ruleset.consequences.values() if ruleset.default_consequence else ():
        heading = formatter.translate_label(consequence.label)
        if consequence.name == ruleset.default_consequence:
            heading = formatter.translate("consequence.default", label=heading)
        yield format_line(
            formatter, heading, iterate_clauses_lazily(formatter, consequence), consequence.about, block=consequence
        )


def _describe_choices(formatter: FormulaFormatter) -> Iterator[str]:
    for choice in formatter.ruleset.choices.values():
        heading = formatter.translate(f"choice.{choice.timing}", label=formatter.translate_label(choice.label))
        yield format_offer(formatter, heading, choice)


def _describe_modifiers(formatter: FormulaFormatter) -> Iterator[str]:
    for modifier in formatter.ruleset.modifiers.values():
        if modifier.adjustments:
            heading = formatter.translate_label(modifier.label)
            clauses = (format_adjustment(formatter, adjustment) for adjustment in _strip_block_predicate(modifier))
            yield format_line(formatter, heading, clauses, modifier.about, modifier.when, block=modifier)


def _strip_block_predicate(modifier: Modifier) -> Iterator[Adjustment]:
    """Yield the adjustments without `modifier.when`, which the compiler joins to each and the heading states once."""
    for adjustment in modifier.adjustments:
        predicate = adjustment.when
        if modifier.when is None or predicate is None:
            yield adjustment
        elif predicate is modifier.when:
            yield adjustment._replace(when=None)
        else:
            yield adjustment._replace(when=copy.replace(predicate, expression=predicate.expression.operands[1]))


def _describe_conditions(formatter: FormulaFormatter) -> Iterator[str]:
    for condition in formatter.ruleset.conditions.values():
        heading = formatter.translate_label(condition.label)
        yield format_line(
            formatter, heading, iterate_clauses_lazily(formatter, condition), condition.about, block=condition
        )


def _describe_rules(formatter: FormulaFormatter) -> Iterator[str]:
    """Yield the lines for tracks, endings and triggered rules."""
    ruleset, translate = formatter.ruleset, formatter.translate
    for track in ruleset.tracks.values():
        labels = {name: formatter.quote_label(ruleset.fields[name].label) for name in track.counters}
        clauses = [
            translate(
                "track",
                boxes=formatter.format_formula(track.boxes),
                counters=formatter.join_list("and", labels.values()),
            )
        ]
        clauses += [translate("track.overflow", first=labels[old], second=labels[new]) for old, new in track.overflow]
        yield format_line(formatter, formatter.translate_label(track.label), clauses, track.about)
    for ending in ruleset.endings.values():
        effects = iterate_effect_clauses(formatter, ending.effects)
        yield format_line(formatter, formatter.translate_label(ending.label), effects, ending.about, block=ending)
    for rule in ruleset.rules.values():
        if not can_trigger(ruleset, rule) or not (rule.about or list_shown_effects(ruleset, rule.effects)):
            continue
        moment = translate(f"moment.{rule.trigger.replace(' ', '_')}")
        if rule.for_each == "runner":
            moment = translate("moment.each_runner", moment=moment)
        elif rule.for_each:
            moment = translate("moment.each", moment=moment, side=translate(f"side.{rule.for_each}"))
        heading = "" if rule.name.isdigit() else formatter.translate_label(rule.label)  # a number names an unnamed rule
        effects = iterate_effect_clauses(formatter, rule.effects)
        yield format_line(formatter, heading, effects, rule.about, rule.when, moment=moment, block=rule)


def _describe_options(formatter: FormulaFormatter) -> Iterator[str]:
    for option in formatter.ruleset.options.values():
        label = formatter.translate_label(option.label)
        clauses = (
            [formatter.translate("option.guess", value=formatter.format_formula(option.guess))] if option.guess else []
        )
        yield format_line(formatter, label, clauses, option.about) if clauses or option.about else label


def _describe_traits(formatter: FormulaFormatter) -> Iterator[str]:
    """Yield a line of default values for each group, then a line for each formula of derived traits."""
    ruleset = formatter.ruleset
    traits = [field for field in ruleset.fields.values() if field.kind == "trait"]
    labels_by_group: defaultdict[str | None, defaultdict[Value, list[str]]] = defaultdict(lambda: defaultdict(list))
    for trait in traits:
        if trait.formula is None:
            group = trait.groups[-1] if trait.groups else None
            labels_by_group[group][trait.default].append(formatter.translate_label(trait.label))
    for group, labels_by_default in labels_by_group.items():
        clauses = [
            formatter.translate("trait.start", labels=", ".join(labels), value=formatter.format_value(default))
            for default, labels in labels_by_default.items()
        ]
        if group is None:
            yield join_clauses(clauses)
        else:
            yield format_entry(formatter, formatter.translate_label(ruleset.groups[group].label), "; ".join(clauses))
    labels_by_formula: defaultdict[str, list[str]] = defaultdict(list)
    for trait in traits:
        if trait.formula:
            labels_by_formula[formatter.format_formula(trait.formula)].append(formatter.translate_label(trait.label))
    for value, labels in labels_by_formula.items():
        yield formatter.translate("trait.derived", labels=", ".join(labels), value=value)


def _describe_circumstances(formatter: FormulaFormatter) -> Iterator[str]:
    ruleset = formatter.ruleset
    for key, fields in (
        ("", ruleset.fields),
        ("of.scene", ruleset.scene_fields),
        ("of.turn", ruleset.turn_fields),
        ("of.location", ruleset.location_fields),
    ):
        for field in fields.values():
            if field.kind == "circumstance" and field.display != "hidden":
                label = formatter.translate_label(field.label)
                heading = formatter.translate(key, label=label) if key else label
                yield format_entry(formatter, heading, _format_allowed_values(formatter, field))


def _format_allowed_values(formatter: FormulaFormatter, field: Field) -> str:
    if field.bounds:
        minimum, maximum = map(formatter.format_value, field.bounds)
        return formatter.translate("range", low=minimum, high=maximum)
    if field.choices:
        return formatter.join_list("or", map(formatter.quote_label, field.choices.values()))
    return formatter.join_texts("or", map(formatter.format_value, (True, False)))


def _describe_definitions(formatter: FormulaFormatter, shown_lines: list[str]) -> list[str]:
    """Return a line for each definition that `shown_lines` mention, directly or through another definition.

    A ruleset's `say` line can omit a definition that was formatted. Formatting one can add to `mentioned_definitions`.
    """
    definitions, lines = formatter.mentioned_definitions, dict[str, str]()
    shown_text = "\n".join(shown_lines).casefold()

    def is_undefined(label: str) -> bool:
        is_trivial = definitions[label] == Expression("constant", (True,))
        return label not in lines and not is_trivial and formatter.translate_label(label).casefold() in shown_text

    while label := next(filter(is_undefined, definitions), None):
        text = formatter.format_expression(definitions[label])
        lines[label] = format_entry(formatter, formatter.quote_label(label), text)
        shown_text += f"\n{text.casefold()}"
    return list(lines.values())
