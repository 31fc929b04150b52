"""Restrict a stored log entry to what players may read, given what is hidden in the current state."""

from typing import NamedTuple

from headlong.language.model.ruleset import Ruleset
from headlong.play.model.events import LogEvent, RunnerReference, Visibility
from headlong.play.model.state import ChaseState
from headlong.play.model.steps import LogEntry, RollRecord
from headlong.views.concealment import list_hidden_locations, list_hidden_totals
from headlong.views.disclosure import NO_DISCLOSURE, Disclosure, analyze_disclosures

# By event key. Format 1 stored these events with a wider visibility.
_VISIBILITY_OVERRIDES: frozendict[str, Visibility] = frozendict(
    note_chooses="traits", note_boon="traits", note_ending="traits", note_revealed="track"
)
# By event key: the parameter whose label is the key into `RulesetDisclosures.effects`.
_EFFECT_LABEL_PARAMETERS = frozendict(
    note_text="text", note_takes="counter", note_gets_dice="label", note_loses_dice="label"
)
_ROLL_PURPOSE_KEYS = ("note_helper_roll", "note_check_roll", "note_opposing_roll")
_TOTAL_EVENT_KEYS = ("note_gains", "note_loses", "note_nothing_to_lose", "note_total", "note_team_slows")


class _Secrets(NamedTuple):
    """What is hidden from players."""

    runners: list[RunnerReference]
    total_ids: list[int]  # runner ids
    location_ids: list[int]


def get_redaction_key(ruleset: Ruleset, state: ChaseState) -> str:
    """Return a key that changes exactly when the hidden runners, their levels, or the hidden totals or locations do."""
    secrets = _find_secrets(ruleset, state)
    return ",".join(
        [f"{runner.id}:{runner.hidden}" for runner in secrets.runners]
        + [f"{runner_id}:total" for runner_id in secrets.total_ids]
        + [f"{location_id}:location" for location_id in secrets.location_ids]
    )


def restrict_entry_visibility(ruleset: Ruleset, entry: LogEntry, current_state: ChaseState) -> LogEntry:
    """Return `entry` with the visibility of its events restricted, for `Localizer.can_read_event` to apply.

    Each runner gets the higher of two hidden levels: the one stored in `entry` and the one in `current_state`.
    """
    secrets = _find_secrets(ruleset, current_state)
    events, ending, roll = entry.events, entry.ending, entry.roll
    if secrets.runners:
        events = tuple(event.with_hidden_levels(current_state) for event in events)
        ending = tuple(event.with_hidden_levels(current_state) for event in ending)
    elif not any(secrets) and not _has_hidden_runner(entry):
        return entry
    if roll is not None:
        secrets = secrets._replace(runners=[*secrets.runners, *roll.hidden_opponents])
        roll = _restrict_roll(ruleset, roll, current_state, secrets)
    events = tuple(_restrict_event(ruleset, event, roll.runner if roll else None, secrets) for event in events)
    return entry._replace(events=events, ending=ending, roll=roll)


def is_difficulty_hidden(
    ruleset: Ruleset, state: ChaseState, check_name: str, runner: RunnerReference, victim: RunnerReference | None
) -> bool:
    """Return whether the difficulty of the check that `runner` rolls against `victim` must be withheld."""
    return _is_difficulty_secret(ruleset, check_name, runner, victim, _find_secrets(ruleset, state))


def _find_secrets(ruleset: Ruleset, state: ChaseState) -> _Secrets:
    hidden_runners = [
        RunnerReference(runner_id, "", runner.profile.hidden)
        for runner_id, runner in enumerate(state.runners)
        if runner.profile.hidden != "no"
    ]
    return _Secrets(hidden_runners, list_hidden_totals(ruleset, state), list_hidden_locations(state))


def _has_hidden_runner(entry: LogEntry) -> bool:
    if entry.roll and (entry.roll.runner.hidden != "no" or entry.roll.hidden_opponents):
        return True
    return any(runner.hidden != "no" for event in entry.events for runner in event.runners.get("runner", ()))


def _restrict_roll(ruleset: Ruleset, roll: RollRecord, current_state: ChaseState, secrets: _Secrets) -> RollRecord:
    """Update the hidden levels in `roll`, and remove its difficulty if that discloses a secret."""
    runner, victim = (
        roll.runner.with_hidden_level(current_state),
        roll.victim and roll.victim.with_hidden_level(current_state),
    )
    hides_difficulty = roll.location_id in secrets.location_ids or _is_difficulty_secret(
        ruleset, roll.check, runner, victim, secrets
    )
    return roll._replace(
        runner=runner,
        victim=victim,
        hidden_opponents=tuple(other for other in secrets.runners if other.id != runner.id),
        difficulty=None if hides_difficulty else roll.difficulty,
    )


def _is_difficulty_secret(
    ruleset: Ruleset, check_name: str | None, runner: RunnerReference, victim: RunnerReference | None, secrets: _Secrets
) -> bool:
    if (check := ruleset.checks.get(check_name or "")) is None:
        return False
    if check.opposing_pool:  # the difficulty is the victim's roll
        return victim is not None and victim.hidden == "all"
    disclosure = analyze_disclosures(ruleset).difficulties[check.name]
    return (disclosure.own and runner.hidden != "no") or _has_secret_of_others(disclosure, {runner.id}, secrets)


def _has_secret_of_others(disclosure: Disclosure, subject_ids: set[int], secrets: _Secrets) -> bool:
    """Return whether `disclosure` covers a hidden total, or a secret of a runner who is not in `subject_ids`."""
    levels = {runner.hidden for runner in secrets.runners if runner.id not in subject_ids}
    return (
        (disclosure.opponent and bool(levels))
        or (disclosure.tracks and "all" in levels)
        or (disclosure.totals and bool(secrets.total_ids))
    )


def _restrict_event(ruleset: Ruleset, event: LogEvent, roller: RunnerReference | None, secrets: _Secrets) -> LogEvent:
    subjects = event.runners.get("runner", ())
    if event.values.get("location_id") in secrets.location_ids or (
        event.key in _TOTAL_EVENT_KEYS and any(subject.id in secrets.total_ids for subject in subjects)
    ):
        return event._replace(visibility="gm")
    if event.key in _ROLL_PURPOSE_KEYS and any(subject.hidden == "all" for subject in subjects):
        return event._replace(key="note_roll")
    if event.key in _VISIBILITY_OVERRIDES:
        return event._replace(visibility=_VISIBILITY_OVERRIDES[event.key])
    if event.key not in _EFFECT_LABEL_PARAMETERS:
        return event
    label = "".join(event.labels.get(_EFFECT_LABEL_PARAMETERS[event.key], ()))
    disclosure = analyze_disclosures(ruleset).effects.get(label, NO_DISCLOSURE)
    if not subjects and disclosure.own:
        # Format 1 stored `note_text` without its runner. That is the roller or, outside a roll, could be anyone.
        subjects = (roller,) if roller else tuple(secrets.runners)
    if _has_secret_of_others(disclosure, {subject.id for subject in subjects}, secrets):
        return event._replace(visibility="gm")
    return event._replace(
        visibility="traits" if disclosure.own else "track", runners={**event.runners, "runner": subjects}
    )
