"""Follows `extends` lines from a file to its last ancestor."""

from collections.abc import Callable, Iterable, Sequence

from headlong import limits
from headlong.i18n.source_messages import Message, join_messages
from headlong.language.model.diagnostics import Advice, RulesetError
from headlong.language.model.names import normalize_name
from headlong.language.syntax.blocks import Line, ParsedFile, get_referenced_ruleset
from headlong.language.syntax.source_files import SourceFile

# Takes the `extends` line of a chain's last file, and the chain. Returns the parent, or raises `RulesetError`.
type FindParent = Callable[[Line, Sequence[SourceFile]], SourceFile]
# `syntax.blocks.parse_file`, memoized by the caller.
type ParseFile = Callable[[SourceFile], ParsedFile]


def resolve_chain(
    first_file: SourceFile, find_parent: FindParent, parse_file: ParseFile, *, detect_cycles: bool = True
) -> tuple[SourceFile, ...]:
    """Return `first_file` and its ancestors, nearest first.

    Raises `RulesetError` if a parent is missing, the chain has a cycle, or it exceeds `MAX_INHERITANCE_DEPTH`.
    """
    chain = [first_file]
    while line := parse_file(chain[-1]).layers[-1].extends_line:
        name, parent = get_referenced_ruleset(line), find_parent(line, chain)
        if detect_cycles and any(
            normalize_name(file.source.name) == normalize_name(name) and file.is_bundled == parent.is_bundled
            for file in chain
        ):
            cycle = join_messages(Message(" extends "), [*(file.source.name for file in chain), name])
            fix = Message('Make one of them extend another ruleset, such as "physical".')
            raise _create_chain_error(
                map(parse_file, chain), line, Message(t"This goes round in a circle: {cycle}."), fix
            )
        chain.append(parent)
        if sum(len(parse_file(file).layers) for file in chain) > limits.MAX_INHERITANCE_DEPTH:
            cause = Message(t"This chain of rulesets is longer than the limit of {limits.MAX_INHERITANCE_DEPTH}.")
            raise _create_chain_error(map(parse_file, chain), line, cause, Message("Merge some of them into one file."))
    return tuple(chain)


def create_missing_parent_error(chain: Iterable[ParsedFile], line: Line, fix: str | Advice) -> RulesetError:
    cause = Message(t'There is no ruleset called "{get_referenced_ruleset(line)}" to extend.')
    return _create_chain_error(chain, line, cause, fix)


def _create_chain_error(chain: Iterable[ParsedFile], line: Line, cause: str, fix: str | Advice) -> RulesetError:
    """Return an error at the `extends` line `line`, together with the syntax errors of `chain`."""
    syntax_errors = [diagnostic for file in chain for diagnostic in file.diagnostics]
    return RulesetError(sorted([*syntax_errors, line.locate(line.children[0]).create_diagnostic(cause, fix)]))
