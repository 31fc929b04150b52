"""A trace: one path through a function, as lines of Python source.

The source holds only names, attribute names and operators. Every value, and so all the text of a ruleset or a scene,
is passed to it as a named constant.
"""

from collections.abc import Hashable
from typing import Any, NamedTuple


class Guard(NamedTuple):
    """A test that a state must pass for the rest of the trace to apply to it."""

    source: str
    expected: Hashable  # the value of `source`, or its truth if `expected_name` is None
    expected_name: str | None  # of the constant that holds `expected`
    variable_count: int  # of the variables that are assigned before it


class Trace:
    def __init__(self) -> None:
        self.lines: list[str | Guard] = []  # a string is a statement
        self.constants: dict[str, Any] = {}  # by name
        self.variable_count = 0
        self.known_values: dict[str, Any] = {}  # by source: the expressions whose values have been guarded
        self._known_truths: set[str] = set()
        self._constant_names: dict[Hashable, str] = {}

    def add_constant(self, value: Any) -> str:
        """Return the source that refers to `value`."""
        if value is None or type(value) is bool:
            return repr(value)
        key = (value,) if type(value) in (int, str) else id(value)
        name = self._constant_names.get(key)
        if name is None:
            name = self._constant_names[key] = f"k{len(self.constants)}"
            self.constants[name] = value
        return name

    def add_variable(self, source: str) -> str:
        """Evaluate `source` at this point of the trace, and return the name of the variable that holds the result."""
        name = get_variable_name(self.variable_count)
        self.variable_count += 1
        self.lines.append(f"{name} = {source}")
        return name

    def guard_truth(self, source: str, truth: bool) -> bool:
        """Require `source` to be as true as `truth`, and return `truth`. Its variables must be immutable."""
        if source not in self._known_truths:
            self._known_truths.add(source)
            self.lines.append(Guard(source, truth, None, self.variable_count))
        return truth

    def guard_value[T: Hashable](self, source: str, value: T) -> T:
        """Require `source` to equal `value`, and return `value`."""
        if type(value) is bool:
            self.guard_truth(source, bool(value))
        elif source not in self.known_values:
            self.known_values[source] = value
            self.lines.append(Guard(source, value, self.add_constant(value), self.variable_count))
        return value


def get_variable_name(index: int) -> str:
    return f"v{index}"
