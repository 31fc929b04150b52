"""The difference between two JSON states, as an object that maps JSON Pointers (RFC 6901) to new values."""

from typing import Any

from pydantic_core import to_json

from headlong.errors import HeadlongError


def compute_changes(old: Any, new: Any, pointer: str = "") -> dict[str, Any]:
    """Return the changes that turn `old` into `new`. The key "" means that the whole value is replaced."""
    if old == new and to_json(old) == to_json(new):  # In Python, 1 == True.
        return {}
    keys: Any = None
    if isinstance(old, dict) and isinstance(new, dict):
        if list(old) == list(new) and all(map(str.isidentifier, new)):  # No key needs escaping.
            keys = new
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and isinstance(new[0], dict):
        keys = range(len(new))  # Lists of other values are short, and easier to read whole.
    if keys is None:
        return {pointer: new}
    changes: dict[str, Any] = {}
    for key in keys:
        changes |= compute_changes(old[key], new[key], f"{pointer}/{key}")
    return changes


def apply_changes(state: Any, changes: dict[str, Any]) -> None:
    """Modify `state` in place. Raises HeadlongError if a pointer does not name an existing value."""
    for pointer, value in changes.items():
        root, *tokens = pointer.split("/")
        try:
            if root or not tokens:
                raise KeyError(pointer)
            target = state
            for token in tokens:
                parent, key = target, int(token) if isinstance(target, list) and token.isdecimal() else token
                target = parent[key]
        except LookupError, TypeError, ValueError:
            raise HeadlongError(f"changes: the state has no {pointer[:80]!r}") from None
        parent[key] = value
