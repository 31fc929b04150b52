"""Format a ruleset's expressions as natural-language text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import reduce
from itertools import groupby
from typing import Any

from headlong import limits
from headlong.language.model.dice_declaration import RollStatistic
from headlong.language.model.formula import Expression, Formula, Value
from headlong.language.model.ruleset import Check, Field, Ruleset
from headlong.views.localization import get_localizer
from headlong.views.reference.simplification import (
    INEQUALITIES,
    SignedTest,
    get_conjunction,
    list_joined_tests,
    split_by_side,
    unwrap_negations,
)

_MESSAGE_KEY_PREFIX = "sheet."  # released: rulesets' `say` lines use these keys
_COMPARISON_KEYS = frozendict(
    {"=": "equal", "!=": "unequal", "<": "less", "<=": "at_most", ">": "more", ">=": "at_least"}
)
_NEGATED_COMPARISONS = frozendict({"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"})
_ROLL_COUNT_KEYS = frozendict({"roll.successes": "rolled.successes", "roll.fumbles": "rolled.fumbles"})
_RUNNER_FACTS = frozenset({"total", "target", "position", "gap", "actions_left"})
_MARGIN = Expression("-", (Expression("fact", ("roll.score",)), Expression("fact", ("difficulty",))))
_LABEL_MARKER = "\0"  # no ruleset has this character
_ARITHMETIC_SYMBOLS = frozendict({"+": "+", "-": "−", "*": "×", "/": "÷"})

# Precedence levels. An operand is parenthesized if its level is lower than the one that its context requires.
_CONDITIONAL, _OR, _AND, _COMPARISON, _SUM, _PRODUCT, _ATOM = range(7)
_PRECEDENCE = frozendict(
    dict.fromkeys(("if", "min", "max"), _CONDITIONAL)
    | {"or": _OR, "and": _AND}
    | dict.fromkeys(_COMPARISON_KEYS, _COMPARISON)
    | dict.fromkeys(("+", "-", "negative"), _SUM)
    | dict.fromkeys(("*", "/"), _PRODUCT)
)


class FormulaFormatter:
    """Formats the formulas, values and labels of one ruleset in one language.

    A `field` parameter is the field that the value belongs to, which supplies the labels of its choices.
    """

    def __init__(self, ruleset: Ruleset, language: str) -> None:
        self.ruleset = ruleset
        self.mentioned_definitions: dict[str, Expression] = {}  # by label, in order of first mention
        self._localizer = get_localizer(ruleset, language, "gm")
        self._needs_possessive = False  # the current formula reads another runner, so own values get "your"
        self._subject = "me"  # whom `self` stands for: "me", a `Relation`, or "each" runner of an aggregate

    def translate(self, key: str, /, **parameters: object) -> str:
        return self._localizer.translate(_MESSAGE_KEY_PREFIX + key, **parameters)

    def translate_label(self, label: str) -> str:
        return self._localizer.translate_label(label)

    def quote_label(self, label: str) -> str:
        return self.translate("quoted", text=self.translate_label(label))

    def join_texts(self, conjunction_key: str, texts: Iterable[str]) -> str:
        return reduce(lambda first, second: self.translate(conjunction_key, first=first, second=second), texts)

    def join_list(self, conjunction_key: str, texts: Iterable[str]) -> str:
        """Return "a, b or c". `texts` must not be empty."""
        *leading, last = texts
        return self.translate(conjunction_key, first=", ".join(leading), second=last) if leading else last

    def format_formula(self, formula: Formula[Any], field: Field | None = None) -> str:
        return self.format_expression(formula.expression, field)

    def format_expression(self, expression: Expression, field: Field | None = None) -> str:
        self._needs_possessive = _reads_other_runner(expression)
        return self._format_node(expression, field)

    def format_signed_formula(self, formula: Formula[Any]) -> str:
        """Format `formula` as an amount to add, such as "+2" or "minus Armor"."""
        text, (operator, operands) = self.format_formula(formula), formula.expression
        if operator == "constant":
            return text if operands[0] < 0 else f"+{text}"
        key, magnitude = ("minus", operands[0]) if operator == "negative" else ("plus", formula.expression)
        return self.translate(key, value=self._format_operand(magnitude, _PRODUCT))

    def format_value(self, value: Value, field: Field | None = None) -> str:
        if isinstance(value, bool):
            return self.translate("yes" if value else "no")
        if isinstance(value, int):
            return str(value).replace("-", "−")
        if field:
            return self.quote_label((field.choices or {}).get(value, value))
        outcome = self.ruleset.outcomes.get(value)
        return self.quote_label(outcome.label if outcome else value)

    def format_field_label(self, field: Field) -> str:
        """Quote the label unless `field` is a trait, since other labels often consist of several words."""
        return self.translate_label(field.label) if field.kind == "trait" else self.quote_label(field.label)

    def format_check_label(self, check: Check) -> str:
        """Return the label of `check`, with its pool or dice if another check has the same label."""
        label, ruleset = self.translate_label(check.label), self.ruleset
        if sum(other.label == check.label for other in ruleset.checks.values()) == 1:
            return label
        details = [self.format_field_label(ruleset.fields[name]) for name in check.pool or ()]
        details = details or ([f"d{check.dice.sides}"] if check.dice else [])
        return f"{label} ({' + '.join(details)})" if details else label

    def _format_node(self, expression: Expression, field: Field | None = None, *, negate: bool = False) -> str:
        expression, negate = unwrap_negations(expression, negate)
        operator, operands = expression
        key_suffix = ".not" if negate else ""
        match operator:
            case _ if operator in _COMPARISON_KEYS:
                return self._format_comparison(_NEGATED_COMPARISONS[operator] if negate else operator, *operands)
            case "and" | "or":
                return self._format_joined_tests(expression, negate)
            case "constant":
                return self.format_value(not operands[0] if negate else operands[0], field)
            case "read":
                return self._format_read(operands[0], operands[1], key_suffix)
            case "fact":
                return self._format_fact(operands[0], key_suffix)
            case "chose":
                label = self.quote_label(self.ruleset.actions[operands[0]].label)
                return self._translate_for_subject("chose" + key_suffix, label=label)
            case "statistic":
                return self._format_statistic(*operands)
            case "related":
                with self._use_subject(operands[0]):
                    return self._format_node(operands[1], field, negate=negate)
            case "aggregate":
                return self._format_aggregate(*operands)
            case _ if expression == _MARGIN:
                return self.translate("roll.margin")
            case "pool has":
                return self.translate("pool.has" + key_suffix, trait=self._format_pool_trait(operands[0], operands[2]))
            case "named":
                label, body, kind = operands[:3]
                self.mentioned_definitions.setdefault(label, body)
                label = self.translate_label(label)
                if kind == "define" and negate:
                    return self.translate("named.not", label=label)
                return label if kind == "define" else self.translate("pool.is" + key_suffix, label=label)
            case _ if negate:
                return self.translate("not", test=self._format_operand(expression, _COMPARISON))
            case _:
                return self._format_calculation(expression, field)

    @contextmanager
    def _use_subject(self, subject: str) -> Iterator[None]:
        previous_subject, self._subject = self._subject, subject
        try:
            yield
        finally:
            self._subject = previous_subject

    def _translate_for_subject(self, key: str, /, **parameters: object) -> str:
        """Translate a message about the current subject, which has a "me." and an "other." form."""
        if self._subject == "me":
            return self.translate(f"me.{key}", **parameters)
        runner, owner = (self.translate(f"runner.{self._subject}{suffix}") for suffix in ("", ".genitive"))
        return self.translate(f"other.{key}", runner=runner, owner=owner, **parameters)

    def _format_other_value(self, label: str) -> str:
        """Return the value `label` of a subject other than "me". In an aggregate, it needs no owner."""
        return label if self._subject == "each" else self._translate_for_subject("value", label=label)

    def _format_fact(self, path: str, key_suffix: str) -> str:
        if path == "is_leader":
            return self._translate_for_subject("leads" + key_suffix)
        if path in _RUNNER_FACTS and self._subject != "me":
            return self._format_other_value(self.translate(f"value.{path}"))
        return self.translate(path + key_suffix)

    def _format_statistic(self, statistic: RollStatistic, group_label: str) -> str:
        kind, _, minimum, maximum = statistic
        if kind != "count":
            text = self.translate(f"roll.{kind}")
        elif maximum == limits.MAX_NUMBER:
            text = self.translate("statistic.count_from", face=minimum)
        else:
            text = self.translate("statistic.count" if minimum == maximum else "statistic.count_up_to", face=maximum)
        return (
            self.translate("statistic.in_group", value=text, label=self.quote_label(group_label))
            if group_label
            else text
        )

    def _format_aggregate(self, function: str, group: str, is_here_only: bool, inner: Expression) -> str:
        group_text = self.translate(f"runners.{group.replace(' ', '_')}")
        if is_here_only:
            group_text = self.translate("aggregate.here", group=group_text)
        with self._use_subject("each"):
            value = self._format_arithmetic_operand(inner, _ATOM)
        return self.translate(f"aggregate.{function}", value=value, group=group_text)

    def _format_joined_tests(self, expression: Expression, negate: bool) -> str:
        """Consecutive tests of one value share their words, as in "Size is more than 2 and is less than 6"."""
        conjunction, texts, previous = get_conjunction(expression, negate), list[str](), None
        tests = list_joined_tests(expression, negate)
        if len(tests) == 1:
            return self._format_node(tests[0][0], negate=tests[0][1])
        for template, group in groupby(tests, key=lambda test: self._find_shared_template(test, conjunction)):
            if template:
                labels = dict.fromkeys(self._format_tested_label(test) for test, _ in group)
                key = "or" if conjunction == "or" else "nor"
                texts.append(template.replace(_LABEL_MARKER, self.join_list(key, labels)))
                previous = None
                continue
            for test, is_negated in group:
                if not is_negated and previous and _is_second_bound(previous, test):
                    bound = self._format_operand(test.operands[1], _SUM)
                    texts.append(self.translate(_COMPARISON_KEYS[test.operator], first="", second=bound).strip())
                else:
                    texts.append(self._format_inner_test(test, is_negated))
                previous = None if is_negated else test
        return self.join_texts(conjunction, texts)

    def _format_inner_test(self, test: Expression, negate: bool) -> str:
        """Joined tests that share all their words but a label need no parentheses."""
        if conjunction := get_conjunction(test, negate):
            templates = {self._find_shared_template(inner, conjunction) for inner in list_joined_tests(test, negate)}
            if len(templates) == 1 and "" not in templates:
                return self._format_node(test, negate=negate)
        return self._format_operand(test, _COMPARISON, negate)

    def _find_shared_template(self, signed_test: SignedTest, conjunction: str) -> str:
        """Return the test's text with a marker for its label, or "" if `conjunction` cannot join such labels."""
        test, negate = signed_test
        is_negative = negate != (test.operator == "!=")
        if is_negative != (conjunction == "and") or not (label := self._format_tested_label(test)):
            return ""
        text = self._format_node(test, negate=negate)
        return text.removesuffix(label) + _LABEL_MARKER if text.endswith(label) else ""

    def _format_tested_label(self, test: Expression) -> str:
        """Return the choice, outcome, purpose or trait that `test` asks for, or "" for any other test."""
        match test:
            case "pool has", (names, _, trait_value):
                return self._format_pool_trait(names, trait_value)
            case "=" | "!=", (("fact", ("purpose",)), ("constant", (str(purpose),))):
                return self._format_purpose(purpose)
            case "=" | "!=", (left, ("constant", (str(value),))):
                leaf = left.operands[1] if left.operator == "related" else left
                return self.format_value(value, self._find_field(*leaf.operands) if leaf.operator == "read" else None)
        return ""

    def _format_purpose(self, purpose: str) -> str:
        check = self.ruleset.checks.get(purpose) or self.ruleset.actions.get(purpose)
        return self.quote_label(check.label) if check else self.translate(f"purpose.{purpose.replace(' ', '_')}")

    def _format_calculation(self, expression: Expression, field: Field | None) -> str:
        operator, operands = expression
        if values_by_side := split_by_side(expression):
            prey, others = (
                self._format_operand(value, _OR) if field is None else self._format_node(value, field)
                for value in values_by_side
            )
            return self.translate("by_side", prey=prey, others=others)
        if operator == "if":
            predicate, if_true, if_false = operands
            true_text = self._format_node(if_true, field)
            return self.translate(
                "if_then_else",
                test=self._format_node(predicate),
                then=f"({true_text})" if if_true.operator == "if" else true_text,
                otherwise=self._format_node(if_false, field),
            )
        if operator == "negative":
            return f"−{self._format_operand(operands[0], _PRODUCT)}"
        if operator in ("min", "max"):
            value, limit = sorted(operands[:2], key=lambda operand: operand.operator == "constant")
            first, second = self._format_operand(value, _OR), self._format_operand(limit, _OR)
            return self.translate(operator, first=first, second=second)
        left = self._format_arithmetic_operand(operands[0], _PRECEDENCE[operator])
        right = self._format_arithmetic_operand(operands[1], _PRECEDENCE[operator] + 1)
        return f"{left} {_ARITHMETIC_SYMBOLS[operator]} {right}"

    def _format_arithmetic_operand(self, operand: Expression, min_precedence: int) -> str:
        """Quote the label of a definition, which would otherwise be hard to tell from the terms around it."""
        if operand.operator == "named":
            return self.translate("quoted", text=self._format_node(operand))
        return self._format_operand(operand, min_precedence)

    def _format_operand(self, operand: Expression, min_precedence: int, negate: bool = False) -> str:
        text = self._format_node(operand, negate=negate)
        return f"({text})" if _get_precedence(operand, negate) < min_precedence else text

    def _format_comparison(self, operator: str, left: Expression, right: Expression) -> str:
        is_constant = right.operator == "constant"
        subject, leaf = left.operands if left.operator == "related" else (self._subject, left)
        with self._use_subject(subject):
            if is_constant and (text := self._format_built_in_test(leaf, right.operands[0], operator == "=")):
                return text
        if left.operator == "fact" and left.operands[0] in _ROLL_COUNT_KEYS and is_constant and ">" in operator:
            return self.translate(_ROLL_COUNT_KEYS[left.operands[0]], n=right.operands[0] + (operator == ">"))
        field = self._find_field(*leaf.operands) if leaf.operator == "read" else None
        second = self._format_node(right, field) if is_constant else self._format_operand(right, _SUM)
        return self.translate(_COMPARISON_KEYS[operator], first=self._format_operand(left, _SUM), second=second)

    def _format_built_in_test(self, leaf: Expression, value: Any, is_equal: bool) -> str | None:
        """Format the comparison of `leaf` with `value`, if `leaf` is a side, the Edge, a team's style or a purpose."""
        key_suffix = "" if is_equal else ".not"
        match leaf:
            case "read", (owner, "side"):
                side = self.translate(f"side.{value}")
                if owner == "me":
                    return self._translate_for_subject("is" + key_suffix, side=side)
                return self.translate(f"{owner}.is{key_suffix}", side=side)
            case "fact", ("edge",):
                if value and self._subject != "me":
                    return self._translate_for_subject("edge" + key_suffix)
                return self.translate(("edge" if value else "opponent_edge") + key_suffix)
            case "fact", ("style",):
                if not value:
                    return self._translate_for_subject("in_team.not" if is_equal else "in_team")
                label = self.quote_label(self.ruleset.team_styles[value].label)
                return self.translate(
                    "with_style", text=self._translate_for_subject("in_team" + key_suffix), label=label
                )
            case "fact", ("purpose",):
                return self.translate("purpose" + key_suffix, label=self._format_purpose(value))
        return None

    def _find_field(self, owner: str, name: str) -> Field | None:
        ruleset = self.ruleset
        fields_by_owner = {"scene": ruleset.scene_fields, "terms": ruleset.turn_fields, "here": ruleset.location_fields}
        return fields_by_owner.get(owner, ruleset.fields).get(name)

    def _format_read(self, owner: str, value_key: str, key_suffix: str) -> str:
        """`value_key` is a field's name, "side", or a name after "unchanged ", "has " or "option "."""
        prefix, _, name = value_key.partition(" ")
        if name and prefix == "unchanged":
            return self.translate("unchanged", value=self._format_read(owner, name, ""))
        if (owner, value_key) == ("here", "has checks"):
            return self.translate("here.checks" + key_suffix)
        if name:
            declaration = self.ruleset.conditions[name] if prefix == "has" else self.ruleset.options[name]
            return self._format_boolean_read(owner, "has" + key_suffix, declaration.label)
        field = self._find_field(owner, value_key)
        if field and isinstance(field.default, bool):
            verb = "marked" if owner in ("me", "opponent") else "has"
            return self._format_boolean_read(owner, verb + key_suffix, field.label)
        label = self.translate("side") if field is None else self.format_field_label(field)
        if owner == "me" and self._subject != "me":
            return self._format_other_value(label)
        if owner == "me" and self._needs_possessive:
            return self.translate("self", label=label)
        return self.translate(owner, label=label) if owner in ("opponent", "here") else label

    def _format_boolean_read(self, owner: str, key: str, label: str) -> str:
        if owner == "me":
            return self._translate_for_subject(key, label=self.quote_label(label))
        return self.translate(f"{'scene' if owner == 'terms' else owner}.{key}", label=self.quote_label(label))

    def _format_pool_trait(self, names: tuple[str, ...], trait_value: int | None) -> str:
        groups, fields = self.ruleset.groups, self.ruleset.fields
        labels = " ".join(
            self.translate_label((groups[name] if name in groups else fields[name]).label) for name in names
        )
        trait = self.translate("pool.group", groups=labels) if all(name in groups for name in names) else labels
        if trait_value is None:
            return trait
        return self.translate("pool.at", trait=trait, value=self.format_value(trait_value))


def _get_precedence(expression: Expression, negate: bool) -> int:
    """Return the precedence of the operator that is outermost after `unwrap_negations`."""
    expression, negate = unwrap_negations(expression, negate)
    operator = expression.operator
    if operator in ("and", "or"):
        tests = list_joined_tests(expression, negate)
        return _PRECEDENCE[operator] if len(tests) > 1 else _get_precedence(*tests[0])
    return _ATOM if expression == _MARGIN else _PRECEDENCE.get(operator, _ATOM)


def _reads_other_runner(expression: Expression) -> bool:
    """Return whether `expression` reads a value of another runner outside the definitions that it names."""
    operator, operands = expression
    if operator in ("related", "aggregate"):
        return True
    if operator == "read":
        return bool(operands[0] == "opponent")
    return operator != "named" and any(
        isinstance(operand, Expression) and _reads_other_runner(operand) for operand in operands
    )


def _is_second_bound(previous: Expression, test: Expression) -> bool:
    is_inequality = {previous.operator, test.operator} <= INEQUALITIES
    return is_inequality and previous.operands[0] == test.operands[0] and test.operands[0].operator == "read"
