"""Compiles the `pools` setting, and the pools that other lines name."""

from collections.abc import Sequence

from lark import Token

from headlong import limits
from headlong.i18n.source_messages import Message
from headlong.language.compiler.context import Compiler
from headlong.language.model.diagnostics import join_alternatives
from headlong.language.model.dice import PoolShape, find_first_pool, is_valid_pool_shape
from headlong.language.model.names import normalize_name
from headlong.language.syntax.blocks import Line
from headlong.language.syntax.parser import Node


def compile_pool_shapes(compiler: Compiler) -> tuple[PoolShape, ...]:
    """Return the shapes that at least one pool matches, and report the others."""
    line = compiler.symbols.get_setting_line("pools")
    if line is None:
        return ()
    shapes = []
    for node in line.children:
        shape = tuple(map(normalize_name, node.children))
        groups = [compiler.symbols.resolve("group", line, name, "group") for name in node.children]
        if len(shape) > limits.MAX_POOL_TRAITS:
            cause = Message(t"This pool is over the limit of {limits.MAX_POOL_TRAITS} traits.")
            compiler.report_error(line, node, cause, Message("Use fewer groups."))
        elif find_first_pool(shape, compiler.fields["field"]):
            shapes.append(shape)
        elif all(groups) and not compiler.diagnostics.unparsed_words:
            fix = Message(t'Put more traits in its groups, as in: trait daring "Daring": {node.children[-1]}')
            compiler.report_error(
                line, node, Message(t"There are too few traits to make a pool of {line.get_text(node)}."), fix
            )
    return tuple(shapes)


def compile_pool(compiler: Compiler, line: Line, node: Node, shapes: tuple[PoolShape, ...]) -> tuple[str, ...]:
    """Return the trait names of `node`, and report an error if they match none of `shapes`."""
    traits = tuple(map(normalize_name, node.children))
    declarations = [compiler.symbols.resolve_field("trait", line, name) for name in node.children]
    if all(declarations) and shapes and not is_valid_pool_shape(traits, compiler.fields["field"], shapes):
        fix = Message(
            t"A pool is made of different traits, as {join_alternatives(' + '.join(shape) for shape in shapes)}."
        )
        compiler.report_error(line, node, Message(t"{line.get_text(node)} is not a pool that can be rolled."), fix)
    return traits


def compile_check_pool(compiler: Compiler, line: Line, names: Sequence[Token]) -> tuple[str, ...]:
    """Return the trait names of a check's or an action's pool, which need not match a shape."""
    traits = tuple(map(normalize_name, names))
    for index, name in enumerate(names):
        if index == limits.MAX_POOL_TRAITS:
            cause = Message(t"This pool is over the limit of {limits.MAX_POOL_TRAITS} traits.")
            compiler.report_error(line, name, cause, Message("Use fewer traits."))
            break
        if compiler.symbols.resolve_field("trait", line, name) and traits[index] in traits[:index]:
            fix = Message(t'Remove one. To count it again, add the line "+self.{name} dice".')
            compiler.report_error(line, name, Message(t'"{name}" is in this pool twice.'), fix)
    return traits


def compile_contest_pools(compiler: Compiler, shapes: tuple[PoolShape, ...]) -> tuple[tuple[str, ...], ...]:
    """Inherited pools that match none of `shapes` are dropped. If none remains, the first valid pool is used."""
    setting, fields = compiler.symbols.namespaces["setting"].get("contest with"), compiler.fields["field"]
    if setting and not setting.is_inherited:
        return tuple(compile_pool(compiler, setting.header, node, shapes) for node in setting.arguments)
    inherited_pools = (tuple(map(normalize_name, node.children)) for node in (setting.arguments if setting else ()))
    valid_pools = tuple(pool for pool in inherited_pools if is_valid_pool_shape(pool, fields, shapes))
    return valid_pools or tuple(pool for shape in shapes[:1] if (pool := find_first_pool(shape, fields)))


def format_sample_pool(compiler: Compiler, shapes: tuple[PoolShape, ...]) -> str:
    """Return the source text of a valid pool, for use in advice."""
    traits = find_first_pool(shapes[0], compiler.fields["field"]) if shapes else None
    return " + ".join(traits or ["TRAIT"])
