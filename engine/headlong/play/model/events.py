"""Log events and command errors. Each is a message key with parameters, which the views format in a language."""

import re
from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Literal, NamedTuple

from headlong.errors import HeadlongError
from headlong.i18n.messages import DEFAULT_LANGUAGE, format_refusal, load_catalog
from headlong.play.model.state import HIDDEN_LEVELS, ChaseState, Hidden

# Which players may read an event. "track" hides it if its runner is wholly hidden; "traits", if at least their traits.
Visibility = Literal["all", "track", "traits", "gm"]
DETAIL_PREFIX = "detail_"  # starts the key of an event that extends the previous event and shares its visibility
MESSAGE_KEY_SUFFIX = "_key"  # ends the name of a parameter whose value is itself a message key
TEAM_SUBJECT = "subject_team"  # the parameter that names a team, which is then displayed instead of `runner`
_NOTE_PLACEHOLDER = re.compile(r"\{[^{}]*\}")


class RunnerReference(NamedTuple):
    """A runner's id, with their name and hidden level at the time of an event."""

    id: int
    name: str
    hidden: Hidden

    def with_hidden_level(self, state: ChaseState) -> RunnerReference:
        """Return this reference, hidden at least as much as the runner is in `state`."""
        level = state.runners[self.id].profile.hidden if self.id < len(state.runners) else "no"
        return self._replace(hidden=max(self.hidden, level, key=HIDDEN_LEVELS.index))


class Label(tuple[str, ...]):
    """Ruleset texts that are translated when the event is formatted. Several texts are joined as a pool."""

    __slots__ = ()


type MessageParameter = int | str | RunnerReference | list[RunnerReference] | Label


class LogEvent(NamedTuple):
    """A message key and its parameters, which are grouped by type in `runners`, `labels` and `values`."""

    key: str
    visibility: Visibility
    runners: dict[str, tuple[RunnerReference, ...]]
    labels: dict[str, tuple[str, ...]]
    values: dict[str, int | str]

    def with_hidden_levels(self, state: ChaseState) -> LogEvent:
        runners = {
            name: tuple(reference.with_hidden_level(state) for reference in references)
            for name, references in self.runners.items()
        }
        return self._replace(runners=runners)

    def format_parameters(
        self,
        redact_name: Callable[[RunnerReference], str] = attrgetter("name"),
        translate_label: Callable[[str], str] = str,
    ) -> dict[str, int | str]:
        """Return all parameters as plain values. The default arguments neither redact nor translate."""
        names = {name: ", ".join(map(redact_name, references)) for name, references in self.runners.items()}
        labels = {name: " + ".join(map(translate_label, texts)) for name, texts in self.labels.items()}
        parameters = self.values | names
        if self.key == "note_text":  # a parameter that is named in braces fills that placeholder of the ruleset's text
            labels["text"] = _NOTE_PLACEHOLDER.sub(
                lambda match: str(parameters.get(match[0], match[0])), labels["text"]
            )
        return parameters | labels


def create_label(*texts: str) -> Label:
    return Label(texts)


def create_event(key: str, visibility: Visibility, parameters: Mapping[str, MessageParameter]) -> LogEvent:
    event = LogEvent(key, visibility, {}, {}, {})
    for name, value in parameters.items():
        if isinstance(value, RunnerReference):
            event.runners[name] = (value,)
        elif isinstance(value, list):
            event.runners[name] = tuple(value)
        elif isinstance(value, Label):
            event.labels[name] = tuple(value)
        else:
            event.values[name] = value
    return event


class CommandError(HeadlongError):
    """A command or scene is invalid.

    `code` is part of the protocol. `parameters` fill the placeholders of the catalog message `refuse_{code}`.
    """

    def __init__(self, code: str, /, **parameters: MessageParameter) -> None:
        self.code = code
        self.event = create_event(f"refuse_{code}", "all", parameters)
        self.context: LogEvent | None = None
        super().__init__(self.render(_format_default_refusal))

    def add_context(self, key: str, /, **parameters: MessageParameter) -> None:
        """Start the message with the catalog message `key`, which says where in the input the error is."""
        self.context = create_event(key, "all", parameters)
        self.args = (self.render(_format_default_refusal),)

    def render(self, format_event: Callable[[LogEvent], str]) -> str:
        """Return the message in the language of `format_event`."""
        return " ".join(format_event(event) for event in (self.context, self.event) if event is not None)


def _format_default_refusal(event: LogEvent) -> str:
    return format_refusal(load_catalog(DEFAULT_LANGUAGE), event.key, event.format_parameters())
