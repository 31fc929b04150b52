"""Compiles the `then` lines of an example."""

from collections.abc import Collection

from lark import Token

from headlong.i18n.source_messages import Message
from headlong.language.analysis.literals import parse_integer
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.pools import compile_pool
from headlong.language.model.dice import PoolShape
from headlong.language.model.example import ExampleStep
from headlong.language.model.names import normalize_name
from headlong.language.syntax.blocks import Line
from headlong.language.syntax.parser import Node
from headlong.language.syntax.suggestions import suggest_name

TEAMMATE_FIX = Message('Add "self is in a team" to what is given.')


def compile_step(
    compiler: Compiler, line: Line, runners: Collection[str], shapes: tuple[PoolShape, ...]
) -> ExampleStep:
    """`runners` are the names of the example's runners."""
    (node,), location = line.children, line.locate()
    if node.data in ("turn_starts", "turn_ends"):
        return ExampleStep("start turn" if node.data == "turn_starts" else "end turn", location)
    runner_token, *arguments = node.children
    step = ExampleStep("act", location, _resolve_runner(compiler, line, runner_token, runners))
    match node.data:
        case "step_rolls":
            throw, choices = arguments
            step = step._replace(kind="roll")
        case "step_chooses":
            action, victim, choices, throw = arguments
            compiler.symbols.resolve_check("action", line, action)
            victim_name = victim and _resolve_runner(compiler, line, victim, runners)
            step = step._replace(action=normalize_name(action), victim=victim_name)
        case "step_uses":
            choices, dice, throw = arguments
            step = step._replace(kind="choose", dice_indexes=dice and _parse_dice_indexes(compiler, line, dice))
        case _:
            return step
    if choices:
        for name in choices.children:
            compiler.symbols.resolve("choice", line, name, "choice")
        step = step._replace(choices=tuple(map(normalize_name, choices.children)))
    if throw:
        pool, *faces = throw.children
        if pool and step.kind == "choose":
            compiler.report_error(
                line, pool, Message("A reroll has the pool of its roll."), Message("Give only the new faces.")
            )
        step = step._replace(
            pool=pool and compile_pool(compiler, line, pool, shapes),
            faces=tuple(parse_integer(line, face, compiler.diagnostics) for face in faces),
        )
    return step


def _resolve_runner(compiler: Compiler, line: Line, token: Token, runners: Collection[str]) -> str:
    if (name := normalize_name(token)) not in runners:
        fix = TEAMMATE_FIX if name == "teammate" else suggest_name(token, runners)
        compiler.report_error(line, token, Message(t'This example has no runner called "{token}".'), fix)
    return name


def _parse_dice_indexes(compiler: Compiler, line: Line, node: Node) -> tuple[int, ...]:
    numbers = [parse_integer(line, token, compiler.diagnostics) for token in node.children]
    if 0 in numbers:
        compiler.report_error(line, node, Message("There is no die 0."), Message("Count the dice of the roll from 1."))
    return tuple(number - 1 for number in numbers)
