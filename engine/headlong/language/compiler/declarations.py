"""Compiles the blocks that hold effects (consequences, endings, outcomes, rules and choices), and options."""

from bisect import bisect
from collections.abc import Mapping
from typing import Any

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis import scopes
from headlong.language.analysis.scopes import Scope
from headlong.language.analysis.symbols import Declaration
from headlong.language.compiler.adjustments import compile_adjustment, is_trait_adjustment
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.dice import compile_reroll
from headlong.language.compiler.effects import compile_effects
from headlong.language.model.dice_declaration import Dice
from headlong.language.model.formula import Formula
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import (
    MAX_CHOICE_USES,
    Choice,
    Consequence,
    Ending,
    Option,
    Outcome,
    Predicate,
    Rule,
)
from headlong.language.syntax.blocks import get_trigger, join_keywords
from headlong.language.syntax.suggestions import suggest_name

TONES = ("dire", "bad", "mixed", "good", "great")


def compile_consequence(compiler: Compiler, declaration: Declaration) -> Consequence:
    effects = compile_effects(compiler, declaration, scopes.CONSEQUENCE)
    return Consequence(declaration.name, declaration.label, effects, compiler.compile_about(declaration))


def compile_ending(compiler: Compiler, declaration: Declaration) -> Ending:
    effects = compile_effects(compiler, declaration, scopes.ENDING)
    return Ending(declaration.name, declaration.label, effects, compiler.compile_about(declaration))


def compile_outcome(compiler: Compiler, declaration: Declaration) -> Outcome:
    guard = compiler.compile_guard(declaration.header, declaration.arguments[0], scopes.OUTCOME)
    # A choice can make any roll count as this outcome, so `guard` may be false when the effects run.
    effects = compile_effects(compiler, declaration, scopes.OUTCOME)
    has_gain = any(effect.kind == "gain" and effect.subject == "self" for effect in effects)
    tone: Any = _find_declared_tone(compiler, declaration) or ("good" if has_gain else "bad")
    return Outcome(declaration.name, declaration.label, guard, tone, effects, compiler.compile_about(declaration))


def _find_declared_tone(compiler: Compiler, declaration: Declaration | None) -> str | None:
    """Return the tone of the outcome's `looks` line, or else of the nearest replaced outcome that has one."""
    while declaration:
        if line := compiler.get_single_line(declaration, "tone"):
            token = line.children[0]
            if (tone := normalize_name(token)) not in TONES:
                compiler.report_error(
                    line, token, Message(t'An outcome cannot look "{tone}".'), suggest_name(token, TONES)
                )
            return tone
        declaration = declaration.replaced
    return None


def compile_rule(compiler: Compiler, declaration: Declaration) -> Rule:
    timing_node, runners_node, guard_node = declaration.arguments[0].children
    trigger = get_trigger(timing_node)
    for_each: Any = runners_node and join_keywords(runners_node).replace("hazard", "neutral")
    if for_each and trigger == "after a roll":
        fix = Message('Remove "for each". For one side, test "self is prey" or "self is pursuer" after "if".')
        compiler.report_error(
            declaration.header, runners_node, Message("A rule after a roll is for the runner who rolled."), fix
        )
    scope = scopes.get_rule_scope(trigger, has_for_each=bool(for_each))
    guard = compiler.compile_guard(declaration.header, guard_node, scope)
    effects = compile_effects(compiler, declaration, scope, guard)
    for effect, line in zip(effects, declaration.get_effect_lines(), strict=True):
        if trigger == "reaching the target" and effect.kind == "gain":
            cause = Message("A rule on reaching the target cannot add to a total: that could reach the target again.")
            compiler.report_error(line, None, cause, Message("Remove this line, or move it to a rule at end of turn."))
    about = compiler.compile_about(declaration)
    return Rule(declaration.name, declaration.label, trigger, for_each, guard, effects, about)


def compile_choice(compiler: Compiler, declaration: Declaration, dice_by_name: Mapping[str, Dice]) -> Choice:
    is_before_roll = join_keywords(declaration.arguments[0]) == "before"
    scope = scopes.BEFORE_ROLL if is_before_roll else scopes.AFTER_ROLL
    guard = compiler.compile_guard(declaration.header, declaration.arguments[2], scope)
    _check_choice_lines(compiler, declaration, is_before_roll=is_before_roll)
    counts_as = successes = None
    if line := compiler.get_single_line(declaration, "counts_as", "counts_as_successes"):
        if line.kind == "counts_as":
            compiler.symbols.resolve("outcome", line, line.children[0], "outcome")
            counts_as = normalize_name(line.children[0])
        else:
            successes = compiler.compile_number(line, line.children[0], scope, guard, (0, limits.MAX_NUMBER))
    adjustment_lines = declaration.get_lines("adjustment") if is_before_roll else []
    reroll_line = compiler.get_single_line(declaration, "reroll")
    if reroll_line and line:
        cause = Message(t"A choice cannot both reroll and settle the result, as line {line.number} does.")
        compiler.report_error(reroll_line, None, cause, Message("Make them two choices."))
    effect_line_numbers = [line.number for line in declaration.get_lines("effect")]
    return Choice(
        declaration.name,
        declaration.label,
        timing="before" if is_before_roll else "after",
        when=guard,
        adjustments=tuple(compile_adjustment(compiler, declaration, line, dice_by_name) for line in adjustment_lines),
        counts_as=counts_as,
        successes=successes,
        blocks_play=compiler.get_single_line(declaration, "waits") is not None,
        effects=compile_effects(compiler, declaration, scope, guard),
        about=compiler.compile_about(declaration),
        max_uses=_compile_max_uses(compiler, declaration, scope, guard),
        adjustment_offsets=tuple(bisect(effect_line_numbers, line.number) for line in adjustment_lines),
        reroll=reroll_line and compile_reroll(compiler, reroll_line, guard),
    )


def _check_choice_lines(compiler: Compiler, declaration: Declaration, *, is_before_roll: bool) -> None:
    """Report the lines that a choice of this timing cannot have."""
    timing, other_timing = ("before", "after") if is_before_roll else ("after", "before")
    for line in declaration.get_lines(*(("waits", "counts_as_successes") if is_before_roll else ("adjustment",))):
        cause = Message(t'A choice made {timing} a roll cannot say "{line.get_text(line.tree)}".')
        compiler.report_error(
            line, None, cause, Message(t'Remove this line, or make the choice "{other_timing} a roll".')
        )
    for line in declaration.get_lines("adjustment"):
        if is_before_roll and is_trait_adjustment(line):
            fix = Message('Make a condition with this line, and "get" that here.')
            compiler.report_error(line, None, Message("A choice bends one roll, so it cannot change a trait."), fix)


def _compile_max_uses(
    compiler: Compiler, declaration: Declaration, scope: Scope, guard: Predicate
) -> Formula[int] | None:
    if declaration.arguments[1] is None:
        return None
    line, (node,) = declaration.header, declaration.arguments[1].children
    max_uses = compiler.compile_number(line, node, scope, guard, (0, MAX_CHOICE_USES))
    low, high = compiler.intervals.compute_interval(max_uses.expression)
    if high < 1:
        cause = Message(t'With "up to {line.get_text(node)} times", this choice can never be used.')
        compiler.report_error(line, node, cause, Message("Give a number of 1 or more."))
    elif low > MAX_CHOICE_USES:
        cause = Message(t"This is over the limit of {MAX_CHOICE_USES} uses of a choice on one roll.")
        compiler.report_error(line, node, cause, Message("Give a smaller number."))
    return max_uses


def compile_option(compiler: Compiler, declaration: Declaration) -> Option:
    line = compiler.get_single_line(declaration, "guess")
    guess = line and compiler.compile_number(line, line.children[0], scopes.GUESS)
    return Option(declaration.name, declaration.label, guess, compiler.compile_about(declaration))
