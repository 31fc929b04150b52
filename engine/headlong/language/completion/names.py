"""Selects the names that can come next in a line, from the symbol table and the words before them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from headlong.i18n.messages import LANGUAGES
from headlong.language.analysis.references import FIELD_NAMESPACES, POOL_FIELDS, ROLL_FIELDS, RUNNER_FACTS
from headlong.language.analysis.roll_statistics import GROUP_STATISTICS, collect_dice_groups
from headlong.language.analysis.symbols import Declaration, SymbolTable, get_label
from headlong.language.compiler.declarations import TONES
from headlong.language.compiler.examples import OWNERLESS_NAMES
from headlong.language.model.names import normalize_name

_FIELD_NAMESPACES = FIELD_NAMESPACES | {"teammate": "field"}
_BUILT_IN_MEMBERS = frozendict(roll=ROLL_FIELDS, pool=POOL_FIELDS, route=("length",))
_EXPRESSION_STARTS = (
    "self.", "opponent.", "scene.", "roll.", "self", "opponent", "pool", "outcome", "turn", "gap", "turn.", "pool.",
    "victim.", "leader.", "here.", "option.", "route.", "min(", "max(",
)  # fmt: skip
_ASSIGNED_OWNERS = ("opponent.", "victim.", "leader.", "scene.", "here.")
_FIELD_KINDS = ("trait", "circumstance", "counter")
# The kinds of declaration that can come next, by a pattern for the tokens so far. The first match counts.
_KINDS_BY_PATTERN = frozendict({
    r"\b(?:gets?|clears?)$": ("condition", "tilt"),
    r"\bpool has(?: \w+)*$": ("trait", "group"),
    r"\bhas$": ("condition", "tilt"),
    r"\bin a team$": ("team",),
    r"\bmakes?$": ("check",),
    r"^usually$|\b(?:chose|chooses)$|\bbetween(?: \w+ (?:,|and|or))*$": ("action",),
    r"\brolling for$": ("action", "check"),
    r"\b(?:using|uses)(?: \w+)*$|\buse (?:=|is)$": ("choice",),
    r"^(?:risks|default consequence)$|\bconsequence (?:=|is)$": ("consequence", "condition", "tilt"),
    r"^counts as$|\boutcome (?:!?=|is(?: not)?)$": ("outcome",),
    r"^(?:holds|when full)\b": ("counter",),
    r"^shares\b|\b(?:lowest|highest|sum)$": _FIELD_KINDS,
    r"^pools\b|^trait [^=]*:[^=]*$": ("group",),
    r"^terrain(?: \w+ ,)*$": ("terrain",),
})  # fmt: skip
_TRAIT_LIST = re.compile(r"(?:^pool|^check|\bwith|\b(?:pool|declared) =|\brolls)(?: \w+ \+)*$")
_COMPARED_FIELD = re.compile(r"(?:(\w+) \. )?(\w+) (?:!?=|is(?: not)?|to)$")
_REMOVAL = re.compile(r"remove (?:(?:scene|turn|location) )?(kind of pool|\w+)(?: \w+ ,)*")


class Name(NamedTuple):
    text: str
    help_key: str  # of the catalog, after "completion."
    label: str = ""  # the ruleset's own text for it, untranslated


class NameFinder:
    def __init__(self, symbols: SymbolTable, ruleset_names: Sequence[str]) -> None:
        self._symbols, self._ruleset_names = symbols, ruleset_names

    def list_names(self, words: str, start_symbol: str, *, starts_expression: bool) -> list[Name]:
        """Return the names that are specific to this position. `words` are the line's normalized tokens so far."""
        if not words:
            return self._list_line_starts(start_symbol)
        if match := re.search(r"(\w+) \.$", words):
            return list(self._iterate_members(match[1]))
        if names := self._list_values(words) or self._list_special_names(words):
            return names
        kinds = next((kinds for pattern, kinds in _KINDS_BY_PATTERN.items() if re.search(pattern, words)), ())
        if kinds:
            return self._list_declared(*kinds)
        if starts_expression:
            return self._list_declared("trait") if re.search(r"\bagainst(?: \w+ \+)*$", words) else []
        if _TRAIT_LIST.search(words) and (words != "check" or start_symbol == "in_complication"):
            return self._list_declared("trait")
        if re.search(r"\btakes? ", words):
            return self._list_declared("counter")
        if re.search(r"(?:^|: )(?:set|add .* to)$", words):
            return [*self._list_declared("counter", "circumstance"), *_create_built_ins(_ASSIGNED_OWNERS)]
        return []

    def list_expression_names(self) -> list[Name]:
        """Return the names that can start any expression."""
        return [*_create_built_ins(_EXPRESSION_STARTS), *self._list_declared("define")]

    def _list_line_starts(self, start_symbol: str) -> list[Name]:
        if start_symbol == "in_words":
            return _create_names(item for item in self._symbols if item.kind not in ("setting", "usually"))
        return self._list_declared("trait") if start_symbol in ("in_modifier", "in_condition") else []

    def _iterate_members(self, owner: str) -> Iterator[Name]:
        if namespace := _FIELD_NAMESPACES.get(owner, "option" if owner == "option" else None):
            yield from _create_names(self._symbols.get_declarations(namespace))
            if namespace == "field":
                yield from _create_built_ins(RUNNER_FACTS)
        elif owner in _BUILT_IN_MEMBERS:
            for member in _BUILT_IN_MEMBERS[owner]:
                yield Name(member, "name.roll.total" if member == "total" else f"name.{member}")
        elif owner in collect_dice_groups(self._symbols):
            yield from _create_built_ins(GROUP_STATISTICS)

    def _list_values(self, words: str) -> list[Name]:
        """Return the values of the circumstance that the line is comparing or assigning."""
        if not (match := _COMPARED_FIELD.search(words)):
            return []
        owner = match[1] or ("turn" if words.startswith("sets ") else "self")
        field = self._symbols.namespaces[_FIELD_NAMESPACES.get(owner, "")].get(match[2])
        if field is None or field.kind != "circumstance":
            return []
        domain = field.arguments[0]
        if domain.data != "choices":
            return _create_built_ins(("yes", "no") if domain.data == "yes_or_no" else ())
        return [Name(str(value.children[0]), "kind.value", get_label(*value.children)) for value in domain.children]

    def _list_special_names(self, words: str) -> list[Name]:
        if match := _REMOVAL.fullmatch(words):
            return _create_names(item for item in self._symbols if item.kind == match[1] and item.is_inherited)
        if words == "extends":
            return [Name(name if name.isidentifier() else f'"{name}"', "kind.ruleset") for name in self._ruleset_names]
        if words == "words":
            return [Name(language, "kind.language") for language in LANGUAGES]
        if words == "looks":
            return [Name(tone, "kind.tone") for tone in TONES]
        if words == "sets":
            return [*_create_names(self._symbols.get_declarations("turn field")), *_create_built_ins(["here."])]
        if match := re.fullmatch(r"(given|expect)(?: .* ,)?", words):
            owners = ("self.", "opponent.", "teammate.", "scene.", "here.", "turn." if match[1] == "given" else "roll.")
            return _create_built_ins((*owners, "self", "opponent", *OWNERLESS_NAMES[match[1]]))
        if words == "then":
            return _create_built_ins(("self", "opponent"))
        if words.endswith("here has"):
            return _create_built_ins(["checks"])
        if re.search(r"\b(?:self|opponent|victim|leader) is(?: not)?$", words):
            return _create_built_ins(("prey", "pursuer", "hazard"))
        if re.search(r"\bpool is(?: not)?$", words):
            return [*self._list_declared("kind of pool"), *_create_built_ins(["declared"])]
        if re.search(r"\bexcept(?: \w+)*$|\bcount of .* in$", words):
            return [Name(name, "kind.dice_group", label) for name, label in collect_dice_groups(self._symbols).items()]
        return []

    def _list_declared(self, *kinds: str) -> list[Name]:
        """Of fields, only a runner's are listed, as the others need their owner."""
        return _create_names(
            item for item in self._symbols if item.kind in kinds and not (item.owner and item.kind in _FIELD_KINDS)
        )


def _create_names(declarations: Iterable[Declaration]) -> list[Name]:
    """Return the ruleset's own names first. Unnamed dice and rules are omitted."""
    return [
        Name(declaration.name, f"kind.{normalize_name(declaration.kind)}", declaration.label)
        for declaration in sorted(declarations, key=lambda declaration: declaration.depth)
        if declaration.name and not declaration.name.isdigit()
    ]


def _create_built_ins(texts: Iterable[str]) -> list[Name]:
    return [Name(text, f"name.{text.removesuffix('(')}") for text in texts]
