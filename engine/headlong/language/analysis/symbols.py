"""The symbol table: a ruleset's declarations after inheritance, by namespace and name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lark import Token

from headlong.i18n.source_messages import Message
from headlong.language.model.diagnostics import Advice, Edit, SourceLocation, Suggestion
from headlong.language.model.kind_names import describe_kind
from headlong.language.model.names import normalize_name
from headlong.language.syntax.blocks import Block, Line, unquote_text
from headlong.language.syntax.collector import DiagnosticCollector
from headlong.language.syntax.suggestions import suggest_name

# Every other kind of declaration has a namespace of its own name.
_SHARED_NAMESPACES = frozendict(trait="field", circumstance="field", counter="field", tilt="condition", action="check")


@dataclass
class Declaration:
    kind: str  # the declaring keyword, or "setting" for a line of which a ruleset has one, such as `target`
    owner: str  # "scene", "turn", "location" or ""
    name: str  # normalized; "" for the ordinary dice, and a serial number for an unnamed rule
    label: str
    block: Block
    arguments: Sequence[Any]  # the header's children after the name and label
    depth: int  # 0 if the ruleset itself declares it, 1 if its parent does, and so on
    replaced: Declaration | None = None  # the inherited declaration that this one overrides

    @property
    def header(self) -> Line:
        return self.block.header

    @property
    def is_inherited(self) -> bool:
        return self.depth > 0

    def get_lines(self, *kinds: str) -> list[Line]:
        """Return the lines under the header whose `Line.kind` is in `kinds`."""
        return [line for line in self.block.lines if line.kind in kinds]

    def get_effect_lines(self) -> list[Line]:
        """Return the effect lines, in source order. For a table's row, the line's `tree` is the row's effect."""
        return [
            line if line.kind == "effect" else line._replace(tree=line.children[2])
            for line in self.get_lines("effect", "table_row")
        ]


def add_article(kind: str, *, is_capitalized: bool = False) -> str:
    """Return the keyword `kind` with its indefinite article."""
    if kind[0] in "aeio":
        return Message(t"An {kind}" if is_capitalized else t"an {kind}")
    return Message(t"A {kind}" if is_capitalized else t"a {kind}")


def get_label(name: Token, text: Token | None) -> str:
    """Return the quoted label `text`, or else derive a label from `name`."""
    if text is not None and (label := unquote_text(text)):
        return label
    return name[:1].upper() + name[1:].replace("_", " ")


def get_namespace(kind: str, owner: str) -> str:
    """Return the namespace of a declaration. Fields have one for each owner, such as "scene field"."""
    namespace = _SHARED_NAMESPACES.get(kind, kind)
    return f"{owner} {namespace}" if owner and namespace == "field" else namespace


def suggest_declaration(name: Token, candidates: Iterable[Declaration], fallback: str = "") -> Advice:
    """Like `suggest_name`, but also match labels, which users often type instead of names."""
    candidates = list(candidates)
    names_by_label = {candidate.label: candidate.name for candidate in candidates}
    return suggest_name(name, (candidate.name for candidate in candidates), fallback, names_by_label)


class SymbolTable:
    """`inheritance.LayerMerger` fills it. Failed lookups are reported to `diagnostics`."""

    def __init__(self, diagnostics: DiagnosticCollector) -> None:
        self.diagnostics = diagnostics
        self.namespaces: defaultdict[str, dict[str, Declaration]] = defaultdict(dict)
        self.removals: dict[tuple[str, str], SourceLocation] = {}  # the `remove` line, by namespace and name

    def __iter__(self) -> Iterator[Declaration]:
        for declarations in self.namespaces.values():
            yield from declarations.values()

    def get_declarations(self, *namespaces: str) -> list[Declaration]:
        return [declaration for namespace in namespaces for declaration in self.namespaces[namespace].values()]

    def get_setting_line(self, name: str) -> Line | None:
        setting = self.namespaces["setting"].get(name)
        return setting.header if setting else None

    def list_usually_lines(self) -> list[tuple[Declaration, Line]]:
        """Return the `usually` lines by priority: a ruleset's own in source order, then those that it inherits."""
        pairs = [
            (declaration, line)
            for declaration in self.get_declarations("usually")
            for line in (declaration.header, *declaration.block.lines)
        ]
        return sorted(pairs, key=lambda pair: (pair[0].depth, pair[1].number))

    def resolve(self, namespace: str, line: Line, name: Token, description: str) -> Declaration | None:
        """Return the declaration called `name`, or report that there is no such `description`."""
        if declaration := self.namespaces[namespace].get(normalize_name(name)):
            return declaration
        fix = suggest_declaration(
            name, self.get_declarations(namespace), Message("Declare it first, or check its spelling.")
        )
        self.report_missing([namespace], line, name, description, fix)
        return None

    def resolve_field(self, kind: str, line: Line, name: Token) -> Declaration | None:
        """Return the runner's field called `name` if it is of `kind` ("trait" or "counter"), or report an error."""
        declaration = self.namespaces["field"].get(normalize_name(name))
        if declaration and declaration.kind == kind:
            return declaration
        candidates = [field for field in self.get_declarations("field") if field.kind == kind]
        if declaration:
            cause = Message(t'"{name}" is a {declaration.kind}, and here a {kind} is needed.')
            fix = suggest_declaration(name, candidates, Message(t"Name a {kind}."))
            self.diagnostics.add_error(line.locate(name), cause, fix)
            return None
        if kind == "counter":
            fix = suggest_declaration(name, candidates).with_declaration(f"counter {name}")
        else:
            fix = suggest_declaration(name, candidates, Message("Declare it first, or check its spelling."))
        self.report_missing(["field"], line, name, kind, fix)
        return None

    def resolve_check(self, kind: str, line: Line, name: Token) -> None:
        """Report an error unless `name` is declared with `kind`, which is "check" or "action"."""
        declaration = self.namespaces["check"].get(normalize_name(name))
        if declaration is None:
            candidates = [candidate for candidate in self.get_declarations("check") if candidate.kind == kind]
            fix = suggest_declaration(name, candidates, Message(t'Declare it with "{kind}", or check its spelling.'))
            self.report_missing(["check"], line, name, kind, fix)
        elif declaration.kind != kind:
            cause = Message(t'"{name}" is {add_article(declaration.kind)}, and here {add_article(kind)} is needed.')
            if kind == "check":
                advice = Message(t'Offer it with "choose between {name}", or declare it with "check".')
            else:
                advice = Message(t'Declare an action with the line "make {name}" under it, and name that.')
            self.diagnostics.add_error(line.locate(name), cause, advice)

    def report_missing(
        self, namespaces: Sequence[str], line: Line, name: Token, description: str, fix: str | Advice
    ) -> None:
        """Report that `name` is in none of `namespaces`. If a `remove` line is the reason, the error names it."""
        key, location = normalize_name(name), line.locate(name)
        removal = next(filter(None, (self.removals.get((namespace, key)) for namespace in namespaces)), None)
        if removal and removal.file != line.file:
            self._report_removal_in_use(removal, line, name)
        elif removal:
            cause = Message(t'"{name}" was removed on line {removal.line}.')
            self.diagnostics.add_error(location, cause, Message("Keep it, or stop using it here."))
        elif key in self.diagnostics.unparsed_words:
            self.diagnostics.count_suppressed_error()
        else:
            self.diagnostics.add_error(
                location, Message(t'There is no {describe_kind(description)} called "{name}".'), fix
            )

    def _report_removal_in_use(self, removal: SourceLocation, line: Line, name: Token) -> None:
        """Report the error at the `remove` line, because `line`, which uses `name`, is in another file."""
        dependent = self._find_declaration_with_line(line)
        fix: str | Advice
        if dependent and dependent.kind != "setting" and dependent.name[:1].isalpha():
            subject = Message(t"the {dependent.kind} {dependent.name}")
            edit = Edit(0, 0, "", f"remove {dependent.kind} {dependent.name}")
            message = Message(t'Add "{edit.declaration}", or replace that {dependent.kind} with your own.')
            fix = Advice(
                Message(t"Keep it, or replace that {dependent.kind} with your own."), (Suggestion(edit, message),)
            )
        else:
            subject, fix = (
                Message(t"line {line.number}"),
                Message(t"Keep it, or replace the inherited line: {line.text.strip()}"),
            )
        cause = Message(t'"{name}" is removed here, but {subject} of {line.file} still uses it.')
        self.diagnostics.add_error(removal, cause, fix)

    def _find_declaration_with_line(self, line: Line) -> Declaration | None:
        for declaration in self:
            lines = (declaration.header, *declaration.block.lines)
            if any((own.file, own.number) == (line.file, line.number) for own in lines):
                return declaration
        return None
