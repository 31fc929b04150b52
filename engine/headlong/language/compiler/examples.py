"""Compiles `example` blocks and checks their names and values. `headlong.play.examples` runs them."""

from typing import Any

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.analysis.literals import parse_field_value, parse_integer
from headlong.language.analysis.references import SIDES
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.example_steps import TEAMMATE_FIX, compile_step
from headlong.language.compiler.pools import compile_pool, format_sample_pool
from headlong.language.compiler.settings import has_turn_roll
from headlong.language.model.dice import PoolShape
from headlong.language.model.example import EXAMPLE_RUNNERS, Example, ExampleFact
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import MAX_CHOICE_USES, Field
from headlong.language.syntax.blocks import Block, Line, unquote_text
from headlong.language.syntax.parser import Node
from headlong.language.syntax.suggestions import suggest_name

_OWNERS = frozendict(
    given=(*EXAMPLE_RUNNERS, "scene", "turn", "here"),
    expect=(*EXAMPLE_RUNNERS, "scene", "here"),
)
_EXPECTED_ROLL_FIELDS = ("successes", "fumbles", "highest", "lowest", "sum", "total", "score")
_RUNNER_STATUSES = ("running", "won", "lost", "stopped")
# The names that have no owner, by the kind of line that accepts them.
OWNERLESS_NAMES = frozendict(
    given=("pool", "declared", "consequence", "modifier", "faces", "use", "turn"),
    expect=("target", "dice", "outcome", "gap"),
)
# For the names whose value is the name of a declaration, the namespaces of that declaration.
_VALUE_NAMESPACES = frozendict(consequence=("consequence", "condition"), use=("choice",), outcome=("outcome",))


class ExampleCompiler:
    """A built-in name, such as `turn`, gets a synthetic `Field`, so that `parse_field_value` can check its value."""

    def __init__(self, compiler: Compiler, shapes: tuple[PoolShape, ...]) -> None:
        self._compiler = compiler
        self._diagnostics = compiler.diagnostics
        self._shapes = shapes

    def compile(self, block: Block) -> Example:
        facts: dict[str, list[ExampleFact]] = {"given": [], "expect": []}
        for line in block.lines:
            if line.kind in facts:
                facts[line.kind] += [fact for node in line.children if (fact := self._compile_fact(line, node))]
        has_team = any(fact.name == "is in a team" and fact.value for fact in facts["given"])
        runners = EXAMPLE_RUNNERS if has_team else EXAMPLE_RUNNERS[:2]
        steps = tuple(
            compile_step(self._compiler, line, runners, self._shapes) for line in block.lines if line.kind == "step"
        )
        location = block.header.locate()
        if block.is_complete and not any(line.kind == "expect" for line in block.lines):
            fix = Message("Add a line under it, such as: expect target = 6")
            self._diagnostics.add_error(location, Message("This example expects nothing, so it cannot fail."), fix)
        elif block.is_complete and not self._diagnostics.has_errors:
            if not has_team:
                self._check_no_team_facts([*facts["given"], *facts["expect"]])
            if not steps:
                self._check_prerequisites(facts["given"], facts["expect"])
        label = unquote_text(block.header.children[0])
        return Example(label, location, tuple(facts["given"]), tuple(facts["expect"]), steps)

    def _check_no_team_facts(self, facts: list[ExampleFact]) -> None:
        for fact in facts:
            if fact.owner == "teammate" or (fact.name == "is the leader" and not fact.value):
                self._diagnostics.add_error(
                    fact.location, Message("This needs a team, and the example has none."), TEAMMATE_FIX
                )
                return

    def _check_prerequisites(self, given_facts: list[ExampleFact], expected_facts: list[ExampleFact]) -> None:
        """Report a fact that would be ignored because the example gives no pool or no faces."""
        given_names = {fact.name for fact in given_facts if not fact.owner}
        for fact in (*given_facts, *expected_facts):
            needs_turn = fact.owner in ("turn", "roll") or (
                not fact.owner and fact.name not in ("turn", "target", "gap")
            )
            if needs_turn and "pool" not in given_names:
                cause = Message("This needs a turn to be played, and the example gives no pool.")
                fix = Message(
                    t"Add one to what is given, such as: pool = {format_sample_pool(self._compiler, self._shapes)}"
                )
                self._diagnostics.add_error(fact.location, cause, fix)
                return
            needs_roll = fact.owner == "roll" or (fact.owner, fact.name) == ("", "outcome")
            if needs_roll and not given_names & {"faces", "use"}:
                subject = Message("This" if fact.owner else "An outcome")
                cause = Message(t"{subject} needs a roll, and the example gives no faces.")
                fix = Message('Add "faces =" to what is given, then the number on each die.')
                self._diagnostics.add_error(fact.location, cause, fix)

    def _compile_fact(self, line: Line, node: Node) -> ExampleFact | None:
        compiler, location = self._compiler, line.locate(node)
        owner: Any
        match node.data:
            case "fact_turn_ends":
                if line.kind == "expect":
                    compiler.report_error(
                        line, node, Message('"the turn ends" cannot be expected.'), Message('It belongs after "given".')
                    )
                return ExampleFact("", "the turn ends", True, location)
            case "fact_has":
                negation, owner_token, name = node.children
                owner = normalize_name(owner_token)
                if owner in ("victim", "leader", "here"):
                    fix = suggest_name(owner_token, [*EXAMPLE_RUNNERS, "scene"])
                    compiler.report_error(
                        line, owner_token, Message(t'"{owner_token}" cannot have anything in an example.'), fix
                    )
                    return None
                if compiler.resolver.resolve_has_condition(line, _replace_teammate(owner_token), name).type is None:
                    return None
                return ExampleFact(owner, f"has {normalize_name(name)}", negation is None, location)
            case "fact_has_the_edge":
                owner = normalize_name(node.children[0])
                if owner not in EXAMPLE_RUNNERS[:2]:
                    fix = suggest_name(node.children[0], EXAMPLE_RUNNERS[:2])
                    compiler.report_error(line, node, Message("Only a runner can have the Edge."), fix)
                    return None
                return ExampleFact(owner, "has the edge", True, location)
            case "fact_is_leader" | "fact_is_in_team":
                return self._compile_team_fact(line, node)
            case "fact_check":
                if line.kind == "expect":
                    compiler.report_error(
                        line, node, Message("A check cannot be expected."), Message('It belongs after "given".')
                    )
                name = " ".join(("check", *compile_pool(compiler, line, node.children[0], self._shapes)))
                return ExampleFact("here", name, parse_integer(line, node.children[1], self._diagnostics), location)
        return self._compile_value_fact(line, node)

    def _compile_team_fact(self, line: Line, node: Node) -> ExampleFact | None:
        """Compile `RUNNER is [not] the leader` or `RUNNER is [not] in a team [STYLE]`."""
        compiler, (runner_node, negation, *rest) = self._compiler, node.children
        owner: Any = normalize_name(line.get_text(runner_node))
        is_given_team = line.kind == "given" and node.data == "fact_is_in_team"
        if owner not in (("self",) if is_given_team else ("self", "teammate")):
            cause = Message(t'In an example, "{line.get_text(runner_node)}" cannot be put in a team.')
            compiler.report_error(
                line, runner_node, cause, Message('The team is "self" and "teammate": self is in a team')
            )
            return None
        if node.data == "fact_is_leader":
            return ExampleFact(owner, "is the leader", negation is None, line.locate(node))
        if not compiler.symbols.namespaces["team"]:
            compiler.report_error(
                line, node, Message("This ruleset has no teams."), Message('Declare a style with "team".')
            )
            return None
        if (style := rest[0]) and not is_given_team:
            compiler.report_error(
                line, style, Message("A team's style cannot be expected."), Message("Remove its name.")
            )
        elif style:
            compiler.symbols.resolve("team", line, style, Message("style of team"))
        value = negation is None and (normalize_name(style) if style else True)
        return ExampleFact(owner, "is in a team", value, line.locate(node))

    def _compile_value_fact(self, line: Line, node: Node) -> ExampleFact | None:
        """Compile `[OWNER.]NAME = VALUE`."""
        (owner_token, name), value_node = node.children[0].children, node.children[1]
        owner: Any = normalize_name(owner_token) if owner_token else ""
        key = normalize_name(name)
        field: Field | None
        match line.kind, owner, key:
            case "given", "", "self" | "opponent":
                owner, key, field = key, "side", _create_choice_field(key, SIDES)
            case "given", "", "pool" | "declared" | "faces":
                return self._compile_list_fact(line, key, value_node)
            case "given", "pool", "specialties":
                owner, field = "", Field("pool.specialties", "", "circumstance", 0, bounds=(0, MAX_CHOICE_USES))
            case _, "", _:
                field = self._resolve_ownerless_name(line, name)
            case _:
                field = self._resolve_member(line, owner_token, name)
        if field is None:
            return None
        if len(value_node.children) > 1:
            fix = Message("Put a comma before the next thing.")
            self._compiler.report_error(line, value_node, Message(t"{field.name} takes one value."), fix)
            return None
        value = parse_field_value(field, line, value_node.children[0], self._diagnostics)
        return ExampleFact(owner, key, value, line.locate(node))

    def _compile_list_fact(self, line: Line, key: str, value_node: Node) -> ExampleFact | None:
        """`faces` takes a list of integers; `pool` and `declared` take a list of traits."""
        compiler, location = self._compiler, line.locate(value_node)
        if not has_turn_roll(compiler.symbols):
            fix = Message("Take an action in a line of its own, such as: then self chooses ACTION and rolls 8 3")
            compiler.report_error(
                line, value_node, Message('With "no roll each turn", a turn has no pool and no faces.'), fix
            )
            return None
        if key == "faces" and value_node.data == "integers":
            faces = tuple(parse_integer(line, face, self._diagnostics) for face in value_node.children)
            return ExampleFact("", key, faces, location)
        if key != "faces" and value_node.data == "traits":
            return ExampleFact("", key, compile_pool(compiler, line, value_node, self._shapes), location)
        sample_value = "10 8 3" if key == "faces" else format_sample_pool(compiler, self._shapes)
        cause = Message(t'{key} cannot be "{line.get_text(value_node)}".')
        compiler.report_error(line, value_node, cause, Message(t"It looks like: {key} = {sample_value}"))
        return None

    def _resolve_ownerless_name(self, line: Line, name: Token) -> Field | None:
        compiler, key = self._compiler, normalize_name(name)
        if key not in OWNERLESS_NAMES[line.kind]:
            other_kind = "expect" if line.kind == "given" else "given"
            advice = suggest_name(name, OWNERLESS_NAMES[line.kind])
            advice = advice.with_preferred(compiler.resolver.suggest_references(name))
            fix = Message(t'It belongs after "{other_kind}".') if key in OWNERLESS_NAMES[other_kind] else advice
            compiler.report_error(line, name, Message(t'"{name}" cannot stand after "{line.kind}".'), fix)
            return None
        if key not in _VALUE_NAMESPACES:
            return Field(key, "", "circumstance", 0, bounds=(1, limits.MAX_NUMBER) if key == "turn" else None)
        if declarations := compiler.symbols.get_declarations(*_VALUE_NAMESPACES[key]):
            return _create_choice_field(key, tuple(declaration.name for declaration in declarations))
        compiler.report_error(
            line, name, Message(t'This ruleset has nothing that "{name}" could be.'), Message("Remove it.")
        )
        return None

    def _resolve_member(self, line: Line, owner_token: Token, name: Token) -> Field | None:
        compiler, owner, key = self._compiler, normalize_name(owner_token), normalize_name(name)
        is_built_in = key not in compiler.fields["field"]
        match line.kind, "self" if owner in EXAMPLE_RUNNERS else owner, key:
            case _, "self", "total":
                return Field(key, "", "counter", 0)
            case "expect", "self", "target":
                return Field(key, "", "trait", 0)
            case (_, "self", "position") | ("expect", "self", "actions" | "gap") if is_built_in:
                return Field(key, "", "trait", 0)
            case "given", "self", "actions" | "gap" if is_built_in:
                compiler.report_error(
                    line, name, Message(t'"{name}" is worked out, not given.'), Message('Move it after "expect".')
                )
                return None
            case "given", "route", "length":
                return Field("route.length", "", "circumstance", 1, bounds=(1, limits.MAX_LOCATIONS))
            case "expect", "roll", _:
                if key in _EXPECTED_ROLL_FIELDS:
                    return Field(f"roll.{key}", "", "trait", 0)
                cause = Message(t"roll.{name} cannot be expected.")
                compiler.report_error(line, name, cause, suggest_name(name, _EXPECTED_ROLL_FIELDS))
                return None
            case "given", "self", "target":
                compiler.report_error(
                    line, name, Message("A target is worked out, not given."), Message('Move it after "expect".')
                )
                return None
            case "expect", "self", "status" if is_built_in:
                return _create_choice_field(key, _RUNNER_STATUSES)
            case "given", "option", _:
                option = compiler.symbols.resolve("option", line, name, "option")
                return Field(key, "", "circumstance", False) if option else None
        if owner not in (valid_owners := _OWNERS[line.kind]):
            cause = Message(t'"{owner_token}" cannot stand before a dot after "{line.kind}".')
            compiler.report_error(line, owner_token, cause, suggest_name(owner_token, valid_owners))
            return None
        return compiler.resolver.resolve_field(line, _replace_teammate(owner_token), name)


def _replace_teammate(owner: Token) -> Token:
    """Return a token that expressions accept as an owner: `teammate` has the fields and conditions of `self`."""
    return owner.update(value="self") if normalize_name(owner) == "teammate" else owner


def _create_choice_field(name: str, choices: tuple[str, ...]) -> Field:
    return Field(name, "", "circumstance", choices[0], choices={choice: choice for choice in choices})
