"""Views of log entries: what one command did, as one audience may read it."""

from collections.abc import Sequence

from headlong.language.model.ruleset import Ruleset
from headlong.play.model.events import DETAIL_PREFIX, LogEvent
from headlong.play.model.state import ChaseState
from headlong.play.model.steps import LogEntry
from headlong.protocol.common_view_types import DeclarationView
from headlong.protocol.log_view_types import EndingView, EntryView
from headlong.views.declarations import build_declaration_view
from headlong.views.localization import Audience, Localizer, get_localizer
from headlong.views.log_redaction import restrict_entry_visibility
from headlong.views.rolls import build_roll_view, format_roll_headline

_ACTION_EVENT_KEYS = ("note_acts", "note_acts_at", "note_passes")
_DECLARATION_EVENT_KEYS = tuple(
    f"note_{verb}{suffix}" for verb in ("declared", "proposed", "amended") for suffix in ("", "_without_pool")
)


def build_entry_view(
    revision: int, entry: LogEntry, ruleset: Ruleset, current_state: ChaseState, audience: Audience, language: str
) -> EntryView | None:
    """Return the view of `entry`, or None if `audience` may read none of its events.

    `ruleset` is the one that the entry was played under. `current_state` is the chase's latest state: a runner who is
    hidden there is also hidden in earlier entries.
    """
    localizer = get_localizer(ruleset, language, audience)
    if not localizer.is_gm:
        entry = restrict_entry_visibility(ruleset, entry, current_state)
    declaration = build_declaration_view(ruleset, localizer, entry.declaration) if entry.declaration else None
    lines = _format_events(localizer, entry, declaration)
    if not lines:
        return None
    headline, roll = lines.pop(0), None
    if entry.kind in ("undo", "redo"):
        headline, lines = localizer.translate(f"log_{entry.kind}", what=headline), []
    elif entry.roll and localizer.can_see_runner_part(entry.roll.runner.hidden, "track"):
        roll = build_roll_view(ruleset, localizer, entry.roll)
        headline = format_roll_headline(localizer, headline, roll)
    return {
        "revision": revision,
        "kind": "note" if entry.kind == "roll" and roll is None else entry.kind,
        "text": headline,
        "lines": lines,
        "roll": roll,
        "terms": declaration,
        "catches": [{"pursuer": pursuer_id, "prey": prey_id} for pursuer_id, prey_id in entry.catches],
        "ending": build_ending_view(localizer, entry.ending),
        "starts_leg": entry.kind == "note" and any(event.key == "note_leg" for event in entry.events),
        "is_action": entry.kind in ("note", "roll")
        and any(event.key in _ACTION_EVENT_KEYS and localizer.can_read_event(event) for event in entry.events),
        "strikes": list(entry.struck_revisions),
        "restores": list(entry.restored_revisions),
        "cause": entry.cause_revision,
    }


def build_ending_view(localizer: Localizer, ending_events: Sequence[LogEvent]) -> EndingView | None:
    if not ending_events:
        return None
    keys = {event.key for event in ending_events}
    # A pursuer who goes on after a catch, or a hazard, leaves no "ending_catches".
    has_catch = "ending_catches" in keys or "ending_caught" in keys
    if "ending_escaped" in keys:
        label_key = "over_split" if has_catch else "over_escape"
    else:
        label_key = "over_catch" if has_catch else "over_spent"
    return {
        "label": localizer.translate(label_key),
        "lines": [localizer.format_event(event) for event in ending_events],
    }


def _format_events(localizer: Localizer, entry: LogEntry, declaration: DeclarationView | None) -> list[str]:
    """Return a line for each event that the audience may read. A detail event extends the preceding line."""
    groups: list[tuple[LogEvent, list[LogEvent]]] = []
    for event in entry.events:
        if groups and event.key.startswith(DETAIL_PREFIX):
            groups[-1][1].append(event)
        else:
            groups.append((event, []))
    lines = []
    for event, details in groups:
        if not localizer.can_read_event(event):
            continue
        sentences = [localizer.format_event(detail) for detail in details]
        if declaration and not details and event.key in _DECLARATION_EVENT_KEYS:
            sentences = _describe_declaration(localizer, declaration)
        if (key := _select_specific_key(entry, event, details)) and not localizer.is_overridden(event.key):
            event = event._replace(key=key)
        text = localizer.format_event(event)
        if sentences:
            text = " ".join([text if text.endswith((".", "!", "?", "…")) else f"{text}.", *sentences])
        lines.append(text)
    return lines


def _select_specific_key(entry: LogEntry, event: LogEvent, details: list[LogEvent]) -> str | None:
    """Return the key of a message that fits this context better than the stored `event.key`, if there is one."""
    match event.key:
        case "note_amended" if details:  # it names the pool even if that did not change
            return "log_amended"
        case "note_roll" if entry.kind in ("undo", "redo"):  # it is only the start of a sentence
            return "log_roll_reference"
        case "note_swapped" if entry.kind == "undo":  # the entry's ruleset cannot translate the other one's title
            return "log_swap_reference"
        case "note_row_dropped" if "runner" in event.runners:  # it does not name the runner
            return "log_runner_row_dropped"
    return None


def _describe_declaration(localizer: Localizer, declaration: DeclarationView) -> list[str]:
    """Return a sentence for the consequence, each circumstance and the modifier."""
    items = [(value["label"], value["text"]) for value in declaration["values"]]
    if declaration["consequence"]:
        items.insert(0, (localizer.translate("word_consequence"), declaration["consequence"]["label"]))
    return [f"{label}: {text}." if text else f"{label}." for label, text in items]
