"""Removes from a ruleset what cannot affect its odds: choices, notes, and counters that only keep a record.

The policy uses no choice. A counter is *live* if a remaining formula reads it, and an effect that changes any other
counter is removed, which may leave more counters unread. Odds then distinguish fewer states and fewer roll results.
"""

from collections.abc import Iterable, Mapping
from copy import replace
from dataclasses import fields
from typing import Any

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.formula import Formula
from headlong.language.model.queries import iterate_formulas
from headlong.language.model.ruleset import Effect, Field, Rule, Ruleset

# The mappings of a ruleset whose blocks have effects, each with the block's field that holds them.
_EFFECT_FIELDS = frozendict(
    dict.fromkeys(("outcomes", "consequences", "rules", "endings", "actions", "checks"), "effects")
    | {"team_styles": "helper_effects"}
)
_IGNORED_FIELDS = frozenset({"caches", "choices", "complications", "examples", "translations", "warnings"})


@cache_per_ruleset(maxsize=1)
def simplify_ruleset(ruleset: Ruleset) -> Ruleset:
    """Return a ruleset under which every state has the same odds as under `ruleset`."""
    dependencies: set[str] = set()
    _collect_dependencies(
        [getattr(ruleset, f.name) for f in fields(ruleset) if f.name not in _IGNORED_FIELDS], dependencies
    )
    blocks = [(name, block) for name in _EFFECT_FIELDS for block in getattr(ruleset, name).values()]
    dead_effects = [(block, effect) for name, block in blocks for effect in getattr(block, _EFFECT_FIELDS[name])]
    while True:
        read_names = list_read_names(ruleset, dependencies)
        still_dead = []
        for block, effect in dead_effects:
            if effect.kind == "note" or _changes_unread_counter(ruleset, effect, read_names):
                still_dead.append((block, effect))
            else:
                guard = block.when if isinstance(block, Rule) else None
                _collect_dependencies([guard, *iterate_formulas([effect])], dependencies)
        if len(still_dead) == len(dead_effects):
            break
        dead_effects = still_dead
    dead_ids = {id(effect) for _, effect in dead_effects}
    changes: dict[str, Any] = {
        name: {key: _remove_effects(block, field, dead_ids) for key, block in getattr(ruleset, name).items()}
        for name, field in _EFFECT_FIELDS.items()
        if dead_ids
    }
    return replace(ruleset, choices={}, dependencies=frozenset(dependencies), caches={}, **changes)


def list_read_names(ruleset: Ruleset, dependencies: Iterable[str]) -> set[str]:
    """Return the names of the fields that `dependencies` read, and of the counters that share a track with one."""
    names = {dependency.partition(".")[2].removeprefix("unchanged ") for dependency in dependencies}
    for track in ruleset.tracks.values():
        if not names.isdisjoint(track.counters):
            names.update(track.counters)
    return names


def _collect_dependencies(nodes: Iterable[Any], dependencies: set[str]) -> None:
    """Add the dependencies of the formulas nested in `nodes`, except those in effects and in the guards of rules."""
    for node in nodes:
        if not node or type(node) in (str, int, bool, Effect, Rule):
            continue
        if type(node) is Formula:
            dependencies |= node.dependencies
        elif type(node) is Field:  # most nodes are, and have no formula
            dependencies.update(node.formula.dependencies if node.formula else ())
        elif isinstance(node, tuple | Mapping):
            _collect_dependencies(node if isinstance(node, tuple) else node.values(), dependencies)


def _changes_unread_counter(ruleset: Ruleset, effect: Effect, read_names: set[str]) -> bool:
    if effect.kind not in ("add", "set", "take") or effect.subject == "location" or effect.name in read_names:
        return False
    return (ruleset.scene_fields if effect.subject == "scene" else ruleset.fields)[effect.name or ""].kind == "counter"


def _remove_effects(block: Any, field: str, dead_ids: set[int]) -> Any:
    """A rule stays even without effects, since play also depends on which triggers a ruleset has."""
    effects = tuple(effect for effect in getattr(block, field) if id(effect) not in dead_ids)
    block = block._replace(**{field: effects})
    return block._replace(when=None) if isinstance(block, Rule) and not effects else block
