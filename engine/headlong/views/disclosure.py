"""Static analysis of a ruleset: whose secrets each of its reasons, log texts, difficulties and dice would disclose."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from typing import NamedTuple

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.formula import Expression, Formula
from headlong.language.model.queries import iterate_formulas
from headlong.language.model.ruleset import Adjustment, Choice, Effect, Ruleset
from headlong.play.mechanics.targets import find_revealed_parties

_SPECIALTY_FACTS = ("pool.specialty", "pool.specialties")
_AGAIN_ADJUSTMENT_KINDS = ("again", "no again", "rote", "reroll failures")


class Disclosure(NamedTuple):
    """What something depends on, besides public values."""

    own: bool = False  # the traits of the runner that it concerns
    opponent: bool = False  # the traits of their opponent
    others: bool = False  # the traits of any runner; it implies `own` and `opponent`
    tracks: bool = False  # another runner's position or the like, which is secret if that runner is wholly hidden
    totals: bool = False  # a runner's total
    location: bool = False  # the circumstances of a location

    def merge(self, other: Disclosure) -> Disclosure:
        return Disclosure(*map(max, self, other, strict=True))


NO_DISCLOSURE = Disclosure()
_ANY_TRAITS = Disclosure(own=True, opponent=True, others=True)


class RulesetDisclosures(NamedTuple):
    """Stored entries identify a line of the ruleset only by its text, so lines with the same text are merged."""

    reasons: Mapping[str, Disclosure]  # by the label of an adjustment, or of the dice that an effect gives
    effects: Mapping[str, Disclosure]  # by the text of a `note`, the label of given dice, or that of a `take` counter
    difficulties: Mapping[str, Disclosure]  # by the name of a check
    dice: Disclosure  # which `dice` block applies, and its groups and thresholds
    again: Disclosure  # the again face and rote
    plans: Disclosure  # anything in a roll plan
    targets: Disclosure  # anything in a target


@cache_per_ruleset(maxsize=1)
def analyze_disclosures(ruleset: Ruleset) -> RulesetDisclosures:
    adjustments, effects = list(_analyze_adjustments(ruleset)), list(_analyze_effects(ruleset))
    reasons = _merge_by_text(
        [(adjustment.label, disclosure) for adjustment, disclosure in adjustments if adjustment.kind == "dice"]
        + [(text, disclosure) for effect, text, disclosure in effects if effect.kind == "get dice"]
    )
    all_dice = [*ruleset.dice.values(), *(check.dice for check in ruleset.checks.values() if check.dice)]
    dice = _merge_all(
        [_analyze_formulas(dice.when, *dice.list_formulas()) for dice in all_dice]
        + [disclosure for adjustment, disclosure in adjustments if adjustment.kind == "succeed"]
    )
    again = _merge_all(
        disclosure for adjustment, disclosure in adjustments if adjustment.kind in _AGAIN_ADJUSTMENT_KINDS
    )
    rows = [row for category in ruleset.categories.values() for row in category.rows]
    return RulesetDisclosures(
        reasons=reasons,
        effects=_merge_by_text((text, disclosure) for _, text, disclosure in effects),
        difficulties=frozendict({name: _analyze_formulas(check.difficulty) for name, check in ruleset.checks.items()}),
        dice=dice,
        again=again._replace(own=True),  # a character sheet can set both
        plans=_merge_all([dice, again, *reasons.values()]),
        targets=_analyze_formulas(ruleset.target, *(formula for row in rows for formula in (row.amount, row.when))),
    )


def _analyze_adjustments(ruleset: Ruleset) -> Iterator[tuple[Adjustment, Disclosure]]:
    blocks = [(choice.adjustments, _analyze_choice(choice)) for choice in ruleset.choices.values()]
    for declarations in ruleset.modifiers, ruleset.conditions, ruleset.checks:
        blocks += [(block.adjustments, NO_DISCLOSURE) for block in declarations.values()]
    for adjustments, block_disclosure in blocks:
        for adjustment in adjustments:
            yield adjustment, block_disclosure.merge(_analyze_formulas(adjustment.when, adjustment.amount))


def _analyze_effects(ruleset: Ruleset) -> Iterator[tuple[Effect, str, Disclosure]]:
    """An action's own predicate is left out: taking an action is as public as the runner who takes it."""
    blocks = [(choice.effects, _analyze_choice(choice)) for choice in ruleset.choices.values()]
    blocks += [(rule.effects, _analyze_formulas(rule.when)) for rule in ruleset.rules.values()]
    blocks += [(style.helper_effects, NO_DISCLOSURE) for style in ruleset.team_styles.values()]
    for declarations in ruleset.outcomes, ruleset.consequences, ruleset.endings, ruleset.actions:
        blocks += [(block.effects, NO_DISCLOSURE) for block in declarations.values()]
    for effects, block_disclosure in blocks:
        for effect in effects:
            yield from _analyze_effect(ruleset, effect, block_disclosure)
    for check in ruleset.checks.values():
        for effect in check.effects:
            # A margin that is shown beside the roll discloses the difficulty.
            shown_formulas = effect.amount, *(placeholder.formula for placeholder in effect.placeholders)
            shows_margin = any("difficulty" in formula.dependencies for formula in shown_formulas if formula)
            yield from _analyze_effect(ruleset, effect, _analyze_formulas(check.difficulty if shows_margin else None))


def _analyze_effect(
    ruleset: Ruleset, effect: Effect, block_disclosure: Disclosure
) -> Iterator[tuple[Effect, str, Disclosure]]:
    disclosure = block_disclosure.merge(_analyze_formulas(*iterate_formulas([effect])))
    if effect.text and effect.kind != "get dice":
        yield effect, effect.text, disclosure
        return
    # These events concern the effect's subject, who need not be the runner that its formulas read as `self`.
    if effect.subject == "opponent" and effect.kind == "take":
        disclosure = disclosure._replace(own=disclosure.opponent, opponent=disclosure.own)
    elif (effect.subject != "self" or effect.kind == "get dice") and (disclosure.own or disclosure.opponent):
        disclosure = disclosure.merge(_ANY_TRAITS)
    if effect.text:
        yield effect, effect.text, disclosure
    elif effect.kind == "take" and effect.name is not None:
        yield effect, ruleset.fields[effect.name].label, disclosure


def _analyze_choice(choice: Choice) -> Disclosure:
    """Every choice discloses its runner's traits, since which choices they have is part of their sheet."""
    return _analyze_formulas(choice.when, choice.max_uses)._replace(own=True)


def _analyze_formulas(*formulas: Formula[object] | None) -> Disclosure:
    paths = {path for formula in formulas if formula for path in formula.dependencies}
    # The path "others" qualifies another path of the same formula, and "others.KEY" is a value of another runner.
    reads_others = any(path.startswith("others.") for path in paths)
    own, opponent = find_revealed_parties(formula and _without_path(formula, "others") for formula in formulas)
    own = own or any(_reads_specialty(formula.expression) for formula in formulas if formula)
    disclosure = Disclosure(
        own=own,
        opponent=opponent,
        tracks=not paths.isdisjoint(("others", "gap")),
        totals=not paths.isdisjoint(("total", "opponent_total")),
        location=any(path.startswith("here.") for path in paths),
    )
    if reads_others or ("others" in paths and not paths.isdisjoint(("target", "actions_left"))):
        return disclosure.merge(_ANY_TRAITS)
    return disclosure


def _without_path(formula: Formula[object], path: str) -> Formula[object]:
    return Formula(formula.evaluate, formula.dependencies - {path}, formula.expression)


def _reads_specialty(expression: Expression) -> bool:
    if expression.operator == "fact":
        return expression.operands[0] in _SPECIALTY_FACTS
    return any(_reads_specialty(operand) for operand in expression.operands if isinstance(operand, Expression))


def _merge_all(disclosures: Iterable[Disclosure]) -> Disclosure:
    return reduce(Disclosure.merge, disclosures, NO_DISCLOSURE)


def _merge_by_text(items: Iterable[tuple[str, Disclosure]]) -> frozendict[str, Disclosure]:
    merged: dict[str, Disclosure] = {}
    for text, disclosure in items:
        merged[text] = disclosure.merge(merged.get(text, NO_DISCLOSURE))
    return frozendict(merged)
