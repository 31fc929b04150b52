"""The GM's preview of a swap, which moves a chase to another ruleset."""

from collections.abc import Callable, Iterator, Mapping

from headlong.deadline import NO_DEADLINE, Deadline
from headlong.language.model.ruleset import Field, Ruleset
from headlong.play.handlers.swap import swap_ruleset
from headlong.play.input.commands import Swap
from headlong.play.input.lookup import is_valid_pool
from headlong.play.mechanics.effects import check_end_conditions
from headlong.play.mechanics.progress import has_reached_target
from headlong.play.mechanics.routes import get_position
from headlong.play.mechanics.targets import compute_target, has_target
from headlong.play.mechanics.teams import get_style
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.steps import Step
from headlong.protocol.form_view_types import SwapPreview, SwapRunner
from headlong.views.form import build_field_views
from headlong.views.labels import describe_ruleset
from headlong.views.localization import Localizer, get_localizer
from headlong.views.reasons import build_reason_views
from headlong.views.redaction import NO_HIDDEN_TRAITS
from headlong.views.route import format_position


def build_swap_preview(
    step: Step, command: Swap, load_ruleset: Callable[[str], Ruleset], language: str, deadline: Deadline = NO_DEADLINE
) -> SwapPreview:
    """Return what `command` would change. Its `digest` is ignored; other errors raise `CommandError`."""
    old_ruleset, new_ruleset = step.ruleset, load_ruleset(command.ruleset)
    localizer = get_localizer(new_ruleset, language, "gm")
    old_state = WorkingState(old_ruleset, step.state, deadline=deadline)
    command = command.model_copy(update={"digest": None})
    new_state = swap_ruleset(old_ruleset, step.state, new_ruleset, command, deadline=deadline)
    runner_fields = _list_new_fields(old_ruleset.fields, new_ruleset.fields)
    scene_fields = _list_new_fields(old_ruleset.scene_fields, new_ruleset.scene_fields)
    runners = [
        _build_swap_runner(old_state, new_state, localizer, runner_id, runner_fields)
        for runner_id in old_state.list_running()
    ]
    scene_values = {field.name: new_state.scene_values[field.name] for field in scene_fields}
    check_end_conditions(new_state)  # after the values are read, since it can change them and remove runners
    return {
        "ruleset": describe_ruleset(new_ruleset, localizer),
        "digest": new_ruleset.digest,
        "runners": runners,
        "fields": build_field_views(new_ruleset, localizer, runner_fields),
        "scene_fields": build_field_views(new_ruleset, localizer, scene_fields),
        "values": scene_values,
        "notes": _list_side_effects(old_state, new_state, localizer),
    }


def _list_new_fields(old_fields: Mapping[str, Field], new_fields: Mapping[str, Field]) -> list[Field]:
    """Return the fields for the GM to fill in, circumstances first: those that are new or accept other values."""

    def get_domain(field: Field) -> object:
        return type(field.default), field.bounds, list(field.choices or ())

    fields = [
        field
        for name, field in new_fields.items()
        if field.kind != "counter" and not field.formula
        if name not in old_fields or get_domain(old_fields[name]) != get_domain(field)
    ]
    return sorted(fields, key=lambda field: field.kind == "trait")


def _build_swap_runner(
    old_state: WorkingState, new_state: WorkingState, localizer: Localizer, runner_id: int, fields: list[Field]
) -> SwapRunner:
    new_state.deadline.check()
    runner, breakdown = new_state.runners[runner_id], compute_target(new_state, runner_id)
    return {
        "id": runner_id,
        "name": runner.profile.name,
        "total": runner.total,
        "before": compute_target(old_state, runner_id).target if has_target(old_state, runner_id) else None,
        "after": breakdown.target if has_target(new_state, runner_id) else None,
        "reasons": build_reason_views(new_state.ruleset, localizer, breakdown.reasons, NO_HIDDEN_TRAITS),
        "values": {field.name: new_state.get_values(runner_id)[f"unchanged {field.name}"] for field in fields},
    }


def _list_side_effects(old_state: WorkingState, new_state: WorkingState, localizer: Localizer) -> list[str]:
    """Describe the swap's events, what it suspends or reassigns, and the runners that it puts at their target."""
    lines = [localizer.format_event(event) for event in (new_state.events or [])[1:]]  # the first names the ruleset
    owner_ids = None, *old_state.list_running()
    active_conditions = {name for owner_id in owner_ids for name, _ in old_state.get_owner(owner_id).conditions}
    old_localizer = get_localizer(old_state.ruleset, localizer.language, "gm")
    for name, condition in old_state.ruleset.conditions.items():
        if name in active_conditions and name not in new_state.ruleset.conditions:
            lines.append(localizer.translate("swap_asleep", condition=old_localizer.translate_label(condition.label)))
    for runner_id in new_state.list_running():
        if has_reached_target(new_state, runner_id):
            lines.append(localizer.translate("swap_at_target", runner=new_state.runners[runner_id].profile.name))
    return (
        lines
        + list(_describe_teams(old_state, new_state, localizer))
        + list(_describe_positions(old_state, new_state, localizer))
    )


def _describe_teams(old_state: WorkingState, new_state: WorkingState, localizer: Localizer) -> Iterator[str]:
    """Describe each running team that the swap suspends, restores, or gives another style."""
    for team in new_state.teams:
        old_style, style = get_style(old_state, team.leader), get_style(new_state, team.leader)
        if new_state.runners[team.leader].status != "running" or (old_style and old_style.name) == (
            style and style.name
        ):
            continue
        if style is None:
            yield localizer.translate("swap_team_suspended", team=team.name)
        else:
            yield localizer.translate("swap_team_style", team=team.name, style=localizer.translate_label(style.label))


def _describe_positions(old_state: WorkingState, new_state: WorkingState, localizer: Localizer) -> Iterator[str]:
    """Describe the positions that the swap assigns or suspends, and the checks of the route that it cannot roll."""
    ruleset = new_state.ruleset
    if ruleset.movement != old_state.ruleset.movement:
        if ruleset.movement == "none":
            yield localizer.translate("swap_positions_suspended")
        else:
            for runner_id in new_state.list_running():
                position = format_position(new_state, localizer, get_position(new_state, runner_id))
                yield localizer.translate(
                    "swap_position", runner=new_state.runners[runner_id].profile.name, position=position
                )
    names = [
        location.name
        for location in new_state.route.locations
        if any(
            pool and is_valid_pool(old_state.ruleset, pool) and not is_valid_pool(ruleset, pool)
            for pool in (location.pool, *(check.pool for check in location.checks))
        )
    ]
    if names:
        yield localizer.translate("swap_pools_suspended", locations=", ".join(names))
