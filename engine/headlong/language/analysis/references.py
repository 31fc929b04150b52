"""Resolves the leaves of an expression, such as `self.speed`, `roll.successes` and `pool has wits`."""

from collections.abc import Mapping, Sequence

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis.intervals import Interval, IntervalAnalyzer
from headlong.language.analysis.other_runners import create_related
from headlong.language.analysis.roll_statistics import StatisticResolver
from headlong.language.analysis.symbols import SymbolTable
from headlong.language.analysis.typed_expressions import (
    INVALID,
    TypedExpression,
    ValueType,
    create_operation,
    get_field_type,
)
from headlong.language.model.diagnostics import Advice, Suggestion
from headlong.language.model.formula import Expression, RollResult
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Field
from headlong.language.syntax.blocks import Line
from headlong.language.syntax.suggestions import create_edit, suggest_name

SIDES = ("prey", "pursuer")
NON_NEGATIVE = (0, 10**9)
# An owner is the word before a dot.
RUNNER_OWNERS = ("self", "opponent", "victim", "leader")
FIELD_NAMESPACES = frozendict(
    dict.fromkeys(RUNNER_OWNERS, "field") | {"scene": "scene field", "turn": "turn field", "here": "location field"}
)
_OWNERS = (*FIELD_NAMESPACES, "option", "roll", "pool", "route")
# The `EvaluationContext` attribute that holds each owner's fields. Those of the other runners are "related" reads.
_CONTEXT_ATTRIBUTES = frozendict(self="me", opponent="opponent", scene="scene", turn="terms", here="here")
_NAMESPACE_DESCRIPTIONS = frozendict({
    "field": Message("trait, circumstance or counter"),
    "scene field": Message("scene value"),
    "turn field": Message("turn circumstance"),
    "location field": Message("location circumstance"),
})  # fmt: skip
# The `EvaluationContext` attribute of each built-in value of a runner. A field of the same name takes precedence.
RUNNER_FACTS = frozendict(total="total", target="target", position="position", actions="actions_left", gap="gap")

ROLL_FIELDS = (*(name for name in RollResult._fields if name != "statistics"), "margin")
POOL_FIELDS = ("size", "specialties", "difficulty")


class ReferenceResolver:
    """Each `resolve_` method reports an unknown name and returns `INVALID` or None.

    The possible values of each leaf that it creates are registered with `intervals`.
    """

    def __init__(self, symbols: SymbolTable, fields: Mapping[str, Mapping[str, Field]]) -> None:
        self.symbols = symbols
        self.fields = fields  # by namespace, then name
        self.intervals = IntervalAnalyzer()
        self.face_interval: Interval = (0, limits.MAX_DIE_SIDES)  # of `roll.highest` and `roll.lowest`
        self.statistics = StatisticResolver(symbols, self.intervals)
        self.dice_groups = self.statistics.dice_groups  # the label of each, by name
        # A ruleset that never tests for a hazard need not cover that side, as in its outcomes or divisors.
        self.sides = (*SIDES, "neutral") if _has_hazard_test(symbols) else SIDES
        self._diagnostics = symbols.diagnostics
        # The traits that each name after `pool has` matches: a group's members, or the trait of that name.
        self._traits_by_name: dict[str, set[str]] = {name: set() for name in symbols.namespaces["group"]}
        for field in fields["field"].values():
            for name in (field.name, *field.groups) if field.kind == "trait" else ():
                self._traits_by_name.setdefault(name, set()).add(field.name)

    def resolve_member(self, line: Line, owner_token: Token, name: Token) -> TypedExpression:
        """Resolve `OWNER.NAME`."""
        owner, key = normalize_name(owner_token), normalize_name(name)
        match owner, key:
            case _ if owner in RUNNER_OWNERS and key in RUNNER_FACTS and key not in self.fields["field"]:
                return self.create_runner_fact(owner, key)
            case _ if owner in FIELD_NAMESPACES:
                if (field := self.resolve_field(line, owner_token, name)) is None:
                    return INVALID
                is_unsigned = field.kind == "counter" and not field.may_be_negative
                interval = (0, limits.MAX_NUMBER) if is_unsigned else field.bounds
                return self.create_read(owner, key, get_field_type(field), interval)
            case "option", _:
                if self.symbols.resolve("option", line, name, "option"):
                    return self.create_read("scene", f"option {key}", "boolean")
            case "roll", "highest" | "lowest":
                return self.create_fact(f"roll.{key}", "number", self.face_interval)
            case "roll", "margin":
                operands = [self.create_fact("roll.score", "number"), self.create_fact("difficulty", "number")]
                return create_operation("-", "number", operands)
            case "roll", _ if key in ROLL_FIELDS:
                return self.create_fact(f"roll.{key}", "number", None if key in ("total", "score") else NON_NEGATIVE)
            case "pool", "size" | "difficulty":
                return self.create_fact(key, "number")
            case "route", "length":
                return self.create_fact("route_length", "number", (0, limits.MAX_LOCATIONS))
            case "pool", "specialties":
                return self.create_fact("pool.specialties", "number", (0, limits.MAX_NUMBER))
            case "roll" | "pool" | "route", _:
                fix = suggest_name(name, {"roll": ROLL_FIELDS, "pool": POOL_FIELDS, "route": ("length",)}[owner])
                self._diagnostics.add_error(line.locate(name), Message(t'A {owner} has nothing called "{name}".'), fix)
            case _ if owner in self.dice_groups:
                return self.statistics.resolve_group_member(line, owner, name, self.face_interval)
            case _ if owner in self._diagnostics.unparsed_words and "as" in self._diagnostics.unparsed_words:
                self._diagnostics.count_suppressed_error()  # It may name a group of dice in a line that did not parse.
            case _:
                cause = Message(t'"{owner_token}" cannot stand before a dot.')
                fix = suggest_name(owner_token, [*_OWNERS, *self.dice_groups], names_by_label={"location": "here"})
                self._diagnostics.add_error(line.locate(owner_token), cause, fix)
        return INVALID

    def resolve_field(
        self, line: Line, owner_token: Token | None, name: Token, default_owner: str = "self"
    ) -> Field | None:
        """Resolve `[OWNER.]NAME`. The owner must be a key of `FIELD_NAMESPACES`."""
        owner = normalize_name(owner_token) if owner_token else default_owner
        namespace = FIELD_NAMESPACES[owner]
        if field := self.fields[namespace].get(normalize_name(name)):
            return field
        known_names = [*self.fields[namespace], *(RUNNER_FACTS if owner in RUNNER_OWNERS else ())]
        if owner_token is None and owner == "self":
            fix = suggest_name(name, known_names).with_declaration(f"counter {name}")
        else:
            fix = suggest_name(name, known_names, Message("Declare it first, or check its spelling."))
        fix = fix.with_preferred(self.suggest_references(name, owner_token))
        self.symbols.report_missing([namespace], line, name, _NAMESPACE_DESCRIPTIONS[namespace], fix)
        return None

    def resolve_unchanged(self, line: Line, owner_token: Token, name: Token) -> TypedExpression:
        """Resolve `unchanged OWNER.NAME`."""
        owner = normalize_name(owner_token)
        if owner not in RUNNER_OWNERS:
            fix = suggest_name(owner_token, RUNNER_OWNERS)
            self._diagnostics.add_error(
                line.locate(owner_token), Message('Only a runner\'s trait can be "unchanged".'), fix
            )
        elif self.symbols.resolve_field("trait", line, name):
            return self.create_read(owner, f"unchanged {normalize_name(name)}", "number")
        return INVALID

    def resolve_has_condition(self, line: Line, owner_token: Token, name: Token) -> TypedExpression:
        """Resolve `OWNER has NAME`."""
        owner, key = normalize_name(owner_token), normalize_name(name)
        if owner == "here":
            if key == "checks":
                return self.create_read(owner, "has checks", "boolean")
            cause = Message(t'A location cannot have "{name}".')
            fix = Advice(
                Message('Write "here has checks", or read a circumstance with a dot.'),
                (*self.suggest_references(name, owner_token),),
            )
            self._diagnostics.add_error(line.locate(name), cause, fix)
            return INVALID
        if owner not in (*RUNNER_OWNERS, "scene"):
            fix = suggest_name(owner_token, [*RUNNER_OWNERS, "scene", "pool"])
            self._diagnostics.add_error(
                line.locate(owner_token), Message(t'"{owner_token}" cannot have anything.'), fix
            )
            return INVALID
        if key not in self.symbols.namespaces["condition"] and (field := self.fields["field"].get(key)):
            replacement = f"{owner}.{field.name}{' > 0' if get_field_type(field) == 'number' else ''}"
            edit = create_edit(owner_token, replacement, name)
            cause = Message(t'"has" asks for a condition, and "{name}" is a {field.kind}.')
            fix = Advice(Message("Read it with a dot, and compare it."), (Suggestion(edit),))
            self._diagnostics.add_error(line.locate(name), cause, fix)
            return INVALID
        condition = self.symbols.resolve("condition", line, name, Message("condition or tilt"))
        if condition is None:
            return INVALID
        if bool(condition.owner) != (owner == "scene"):
            cause = Message(
                t'"{name}" falls on the whole scene.' if condition.owner else t'"{name}" falls on one runner.'
            )
            edit = create_edit(owner_token, f"{condition.owner or 'self'} has {name}", name)
            fix = Advice(Message("Name another condition."), (Suggestion(edit),))
            self._diagnostics.add_error(line.locate(owner_token), cause, fix)
            return INVALID
        return self.create_read(owner, f"has {condition.name}", "boolean")

    def resolve_pool_has(self, line: Line, names: Sequence[Token], value: int | None) -> TypedExpression:
        """Resolve `pool has NAMES [at VALUE]`, which matches the traits that belong to all of `names`."""
        for name in names:
            if normalize_name(name) not in self._traits_by_name:
                fix = suggest_name(name, self._traits_by_name)
                self.symbols.report_missing(["field", "group"], line, name, Message("trait or group"), fix)
                return INVALID
        keys = tuple(map(normalize_name, names))
        traits = frozenset(set.intersection(*(self._traits_by_name[key] for key in keys)))
        dependencies = frozenset({"pool", *(f"me.{trait}" for trait in (() if value is None else traits))})
        expression = Expression("pool has", (keys, traits, value))
        return TypedExpression(expression, "boolean", dependencies, node_count=1 + len(dependencies) // 10)

    def suggest_references(self, name: Token, owner_token: Token | None = None) -> list[Suggestion]:
        """Return the valid ways to refer to `name`, for a reference that has no owner or the wrong one."""
        key, namespaces = normalize_name(name), self.symbols.namespaces
        references = [f"{owner}.{key}" for owner in _CONTEXT_ATTRIBUTES if key in self.fields[FIELD_NAMESPACES[owner]]]
        other_prefixes = {
            "roll.": ROLL_FIELDS,
            "self.": RUNNER_FACTS.keys() - self.fields["field"].keys(),
            "pool.": ("specialties", "difficulty"),
            "option.": namespaces["option"],
            "pool is ": namespaces["kind of pool"],
        }
        references += [prefix + key for prefix, names in other_prefixes.items() if key in names]
        if condition := namespaces["condition"].get(key):
            is_opponent = owner_token is not None and normalize_name(owner_token) == "opponent"
            references.append(f"{condition.owner or ('opponent' if is_opponent else 'self')} has {key}")
        return [Suggestion(create_edit(owner_token or name, reference, name)) for reference in references]

    def create_read(
        self, owner: str, key: str, value_type: ValueType, interval: Interval | None = None
    ) -> TypedExpression:
        """Return a "read" leaf for `key` of `owner`, which is a key of `FIELD_NAMESPACES`."""
        if owner not in _CONTEXT_ATTRIBUTES:
            return self.apply_relation(owner, self.create_read("self", key, value_type, interval))
        attribute = _CONTEXT_ATTRIBUTES[owner]
        return self._create_leaf(Expression("read", (attribute, key)), f"{attribute}.{key}", value_type, interval)

    def create_runner_fact(self, owner: str, key: str) -> TypedExpression:
        """Return the value `key` of `RUNNER_FACTS` for `owner`, which is one of `RUNNER_OWNERS`."""
        interval = NON_NEGATIVE if key == "total" else None
        if owner == "opponent" and key in ("total", "target"):
            return self.create_fact(f"opponent_{key}", "number", interval)
        return self.apply_relation(owner, self.create_fact(RUNNER_FACTS[key], "number", interval))

    def apply_relation(self, owner: str, inner: TypedExpression) -> TypedExpression:
        """Return `inner`, which reads `self`, as evaluated for `owner`, which is one of `RUNNER_OWNERS`."""
        related = create_related(owner, inner)
        if isinstance(related.type, tuple):
            self.intervals.leaf_choices[related.expression] = related.type
        return related

    def create_fact(self, path: str, value_type: ValueType, interval: Interval | None = None) -> TypedExpression:
        """Return a "fact" leaf for `path`, an attribute path into `EvaluationContext`."""
        dependency = "pool" if path.startswith("pool.") else path
        return self._create_leaf(Expression("fact", (path,)), dependency, value_type, interval)

    def _create_leaf(
        self, leaf: Expression, dependency: str, value_type: ValueType, interval: Interval | None
    ) -> TypedExpression:
        if isinstance(value_type, tuple):
            self.intervals.leaf_choices[leaf] = value_type
        elif value_type == "boolean":
            self.intervals.leaf_intervals[leaf] = (0, 1)
        elif interval:
            self.intervals.leaf_intervals[leaf] = interval
        return TypedExpression(leaf, value_type, frozenset({dependency}))


def _has_hazard_test(symbols: SymbolTable) -> bool:
    """Return whether some line compares a runner with `hazard`, as in `self is hazard`."""
    return "hazard" not in symbols.namespaces["define"] and any(
        normalize_name(line.get_text(node.children[0])) in RUNNER_OWNERS
        and normalize_name(line.get_text(node.children[2])) == "hazard"
        for declaration in symbols
        for line in (declaration.header, *declaration.block.lines)
        if "hazard" in line.text.casefold()
        for node in line.find_nodes("is_", "comparison")
    )
