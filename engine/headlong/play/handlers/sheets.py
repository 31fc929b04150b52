"""The `sync` command: a three-way merge of a linked character sheet into a runner.

A profile holds the previous reading of its sheet: the baseline. `_record_reading` updates the baseline and numbers
the keys that changed. `merge_baseline` applies those keys to a runner and leaves the rest as the GM or the chase set
them. A sync does both. Undo, redo and `choose` call `merge_later_syncs` on the state that they restore.
"""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from headlong.language.model.formula import Value
from headlong.language.model.ruleset import Ruleset
from headlong.play.input.commands import SwapRunnerValues, Sync
from headlong.play.input.lookup import (
    resolve_condition,
    resolve_name,
    resolve_runner,
    resolve_values,
    validate_again_face,
)
from headlong.play.input.scene import Sheet
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import HIDDEN_LEVELS, Profile, Runner, SheetBaseline

_EMPTY_BASELINE = SheetBaseline()
# Each is the name of a field of `Sheet`, `SetValues`, `Profile` and `SheetBaseline`, and is stored as a string in
# `SheetBaseline.fields` and `Profile.sheet_edits`. Renaming one of those fields therefore changes the stored format.
_PROFILE_FIELDS = ("hidden", "portrait", "players", "pool", "specialties", "rote", "again")


def is_pool_dice_count(ruleset: Ruleset) -> bool:
    """Return whether a pool size is a number of dice, as opposed to a modifier."""
    return "" in ruleset.dice and ruleset.dice[""].uses_pool_as_count


def parse_profile_fields(ruleset: Ruleset, source: BaseModel) -> dict[str, Any]:
    """Return the `SheetBaseline` fields that `source` explicitly sets, in their stored form."""
    parsed: dict[str, Any] = {}
    for name in _PROFILE_FIELDS:
        if name not in source.model_fields_set:
            continue
        match name, getattr(source, name):
            case "pool" | "portrait", value:
                parsed[name] = value
            case _, None:
                pass
            case "specialties", values_by_trait:
                parsed[name] = tuple(
                    (resolve_name(ruleset, "trait", trait), tuple(names))
                    for trait, names in values_by_trait.items()
                    if names
                )
            case "again", values_by_trait:
                parsed[name] = tuple(
                    (resolve_name(ruleset, "trait", trait), validate_again_face(ruleset, face))
                    for trait, face in values_by_trait.items()
                )
            case "rote", traits:
                parsed[name] = tuple(resolve_name(ruleset, "trait", trait) for trait in traits)
            case "players", players:
                parsed[name] = tuple(players)
            case _, value:
                parsed[name] = value
    return parsed


def parse_values(ruleset: Ruleset, sheet: Sheet | SwapRunnerValues) -> dict[str, Value]:
    """Return the traits and circumstances of `sheet` by their declared names."""
    return resolve_values(ruleset, "trait", sheet.traits) | resolve_values(ruleset, "circumstance", sheet.circumstances)


def _parse_conditions(ruleset: Ruleset, names: list[str]) -> set[str]:
    return {resolve_condition(ruleset, name, is_scene_wide=False) for name in names}


def get_sheet_counters(ruleset: Ruleset, profile: Profile) -> dict[str, Value]:
    """Return the sheet's own counts, for the counters of `ruleset` and of earlier rulesets."""
    defaults = {name: field.default for name, field in ruleset.fields.items() if field.kind == "counter"}
    return defaults | dict(profile.sheet_counters)


def read_baseline(ruleset: Ruleset, profile: Profile, sheet: Sheet) -> Profile:
    """Return `profile` with the fields that `sheet` sets as its baseline."""
    counters = resolve_values(ruleset, "counter", sheet.counters, allow_negative_counters=isinstance(sheet, Sync))
    previous_values = dict(profile.sheet_values)
    changed_counters = {name: count for name, count in counters.items() if previous_values.get(name) != count}
    conditions = set(profile.sheet_conditions)
    if "conditions" in sheet.model_fields_set:
        conditions = _parse_conditions(ruleset, sheet.conditions) | conditions.difference(ruleset.conditions)
    fields, baseline = parse_profile_fields(ruleset, sheet), profile.sheet or _EMPTY_BASELINE
    if is_pool_dice_count(ruleset) and (fields.get("pool") or 0) < 0:
        fields["pool"] = 0  # A CommandError would also discard the rest of the reading, visibility included.
    return profile._replace(
        sheet=baseline._replace(fields=tuple(sorted({*baseline.fields, *fields})), **fields),
        sheet_values=frozenset((previous_values | parse_values(ruleset, sheet) | counters).items()),
        sheet_counters=frozenset((get_sheet_counters(ruleset, profile) | changed_counters).items()),
        sheet_conditions=tuple(sorted(conditions)),
    )


def _record_reading(ruleset: Ruleset, runner: Runner, command: Sync) -> Profile:
    """Return the runner's profile with `command` as its baseline, and a new sequence number for each changed key."""
    old = runner.profile
    new = read_baseline(ruleset, old, command)
    old_values, old_fields, new_fields = dict(old.sheet_values), _get_read_fields(old), _get_read_fields(new)
    keys = [f"value {name}" for name, value in new.sheet_values if old_values.get(name, value) != value]
    keys += [f"profile {name}" for name, value in new_fields.items() if old_fields.get(name, value) != value]
    keys += [f"condition {name}" for name in {*old.sheet_conditions} ^ {*new.sheet_conditions}]
    active_names, sheet_names = {name for name, _ in runner.conditions}, set(new.sheet_conditions)
    keys += [f"cleared {name}" for name in (_parse_conditions(ruleset, command.cleared) & active_names) - sheet_names]
    keys += [f"inflicted {name}" for name in _parse_conditions(ruleset, command.inflicted) - active_names]
    edits = dict(old.sheet_edits)
    sequence_number = max(edits.values(), default=0) + 1
    return new._replace(sheet_edits=frozenset((edits | dict.fromkeys(keys, sequence_number)).items()))


def _get_read_fields(profile: Profile) -> dict[str, Any]:
    baseline = profile.sheet or _EMPTY_BASELINE
    return {name: getattr(baseline, name) for name in _PROFILE_FIELDS if name in baseline.fields}


def merge_baseline(runner: Runner, latest: Profile) -> Runner:
    """Return `runner` with the baseline of `latest`, and with each change since the runner's own baseline applied."""
    edits = sorted(latest.sheet_edits - runner.profile.sheet_edits, key=lambda edit: edit[::-1])
    edited_keys = [key for key, _ in edits]
    profile = runner.profile._replace(
        **_merge_profile_fields(runner.profile, latest, edited_keys),
        sheet=latest.sheet,
        sheet_values=latest.sheet_values,
        sheet_counters=frozenset((dict(runner.profile.sheet_counters) | dict(latest.sheet_counters)).items()),
        sheet_conditions=latest.sheet_conditions,
        sheet_edits=latest.sheet_edits,
    )
    conditions = _merge_conditions(runner, latest, edited_keys)
    return runner._replace(
        profile=profile,
        values=frozenset(_merge_values(runner, latest, edited_keys).items()),
        conditions=tuple(sorted(conditions.items())),
        lapsed_conditions=tuple(name for name in runner.lapsed_conditions if name in latest.sheet_conditions),
    )


def _merge_values(runner: Runner, latest: Profile, edited_keys: list[str]) -> dict[str, Value]:
    values, baseline = dict(runner.values), dict(runner.profile.sheet_values)
    old_counts, new_counts = dict(runner.profile.sheet_counters), dict(latest.sheet_counters)
    for name, count in new_counts.items():
        # Apply only the difference, which preserves what the chase has added to the counter.
        if change := int(count) - int(old_counts.get(name, 0)):
            values[name] = max(int(values.get(name, old_counts.get(name, 0))) + change, 0)
    for name, value in latest.sheet_values:
        is_changed = baseline[name] != value if name in baseline else name not in values
        if name not in new_counts and (is_changed or f"value {name}" in edited_keys):
            values[name] = value
    return values


def _merge_profile_fields(profile: Profile, latest: Profile, edited_keys: list[str]) -> dict[str, Any]:
    """Return the `Profile` fields to replace. A first reading can only raise `hidden` or fill an empty field."""
    baseline, merged = _get_read_fields(profile), {}
    for name, value in _get_read_fields(latest).items():
        if f"profile {name}" in edited_keys:
            merged[name] = value
        elif name in baseline:
            continue
        elif name == "hidden":
            merged[name] = max(profile.hidden, value, key=HIDDEN_LEVELS.index)
        elif getattr(profile, name) == getattr(_EMPTY_BASELINE, name):
            merged[name] = value
    return merged


def _merge_conditions(runner: Runner, latest: Profile, edited_keys: list[str]) -> dict[str, int | None]:
    conditions = dict(runner.conditions)
    # A sync stored in format 1 changed the baseline without numbering the change.
    differing_names = sorted({*runner.profile.sheet_conditions} ^ {*latest.sheet_conditions})
    for key in *(f"condition {name}" for name in differing_names), *edited_keys:
        kind, _, name = key.partition(" ")
        is_on_sheet = name in latest.sheet_conditions
        if is_on_sheet and kind in ("condition", "inflicted"):
            conditions[name] = None
        elif not is_on_sheet and kind in ("condition", "cleared"):
            conditions.pop(name, None)
    return conditions


def handle_sync(state: WorkingState, command: Sync) -> None:
    """Merge a reading of a runner's sheet. A removed runner's id is valid, because their visibility redacts the log."""
    is_id = isinstance(command.runner, int) and command.runner < len(state.runners)
    runner_id = int(command.runner) if is_id else resolve_runner(state, command.runner)
    _apply_baseline(state, runner_id, _record_reading(state.ruleset, state.runners[runner_id], command))


def merge_later_syncs(state: WorkingState, latest_runners: Sequence[Runner]) -> None:
    """Merge into `state`, an earlier or replayed state, every sync that `latest_runners` have had since."""
    for runner_id, (runner, latest_runner) in enumerate(zip(state.runners, latest_runners, strict=False)):
        if _get_sync_key(runner.profile) != _get_sync_key(latest_runner.profile):
            _apply_baseline(state, runner_id, latest_runner.profile)
    _retain_hidden_runners(state, latest_runners)


def _retain_hidden_runners(state: WorkingState, latest_runners: Sequence[Runner]) -> None:
    """Append, as removed, each runner whom `state` lacks and whose sheet hides them.

    The log is redacted by the hidden level that a runner id has in the current state. If undoing an `add` deleted such
    a runner, the entries from before the sync would show them again, and the next `add` would reuse their id.
    """
    missing_runners = list(latest_runners[len(state.runners) :])
    # Ids are indexes, so a visible runner who precedes a hidden one is retained too.
    while missing_runners and not _is_hidden_by_sheet(missing_runners[-1].profile):
        missing_runners.pop()
    state.runners += [runner._replace(status="removed", fate="stopped") for runner in missing_runners]


def _is_hidden_by_sheet(profile: Profile) -> bool:
    return profile.hidden != "no" and profile.sheet is not None and profile.sheet.hidden != "no"


def _apply_baseline(state: WorkingState, runner_id: int, latest: Profile) -> None:
    state.deadline.check()
    runner = merge_baseline(state.runners[runner_id], latest)
    if runner != state.runners[runner_id]:  # an unchanged runner must not trigger the endings again
        state.replace_runner(runner_id, runner)


def _get_sync_key(profile: Profile) -> object:
    """Return the parts of `profile` that only a sync changes. A swap also changes `sheet_counters`."""
    return profile.sheet, profile.sheet_values, profile.sheet_conditions, profile.sheet_edits
