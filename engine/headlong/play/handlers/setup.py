"""Builds the initial state from a `Scene`, and runners, marks and declarations from a scene or a command."""

from collections.abc import Mapping
from typing import Any

from headlong import limits
from headlong.deadline import NO_DEADLINE, Deadline
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Ruleset
from headlong.play.handlers.route_commands import create_route
from headlong.play.handlers.sheets import (
    is_pool_dice_count,
    merge_baseline,
    parse_profile_fields,
    parse_values,
    read_baseline,
)
from headlong.play.handlers.team_commands import form_scene_teams
from headlong.play.input.lookup import (
    NameKind,
    get_name_index,
    resolve_condition,
    resolve_name,
    resolve_pool,
    resolve_runner,
    resolve_running_runner,
    resolve_values,
)
from headlong.play.input.scene import Declaration, RunnerSpec, Scene, Sheet
from headlong.play.mechanics.conditions import add_condition
from headlong.play.mechanics.effects import apply_rules, check_end_conditions
from headlong.play.mechanics.routes import (
    assign_start_position,
    is_pool_optional,
    require_route,
    reveal_occupied_locations,
    suggest_declaration,
    validate_position,
)
from headlong.play.mechanics.teams import get_leader, group_by_team, merge_members, update_team
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, create_label
from headlong.play.model.state import (
    ChaseState,
    Profile,
    Runner,
    SceneState,
    SheetBaseline,
    TurnDeclaration,
    merge_values,
)

# The kind of name that each `Sheet` field lists, or has as its keys.
_SHEET_NAME_KINDS: Mapping[str, NameKind] = frozendict({
    "traits": "trait", "circumstances": "circumstance", "counters": "counter", "conditions": "condition",
    "specialties": "trait", "rote": "trait", "again": "trait",
})  # fmt: skip


def start_chase(ruleset: Ruleset, scene: Scene, deadline: Deadline = NO_DEADLINE) -> WorkingState:
    """Return the initial state after the start rules, with the events of the first log entry."""
    state = create_initial_state(ruleset, scene, deadline)
    state.events = []
    state.emit_event("note_start", name=scene.name)
    apply_start_rules(state)
    return state


def apply_start_rules(state: WorkingState) -> None:
    check_end_conditions(state)
    apply_rules(state, "start of chase")


def create_initial_state(ruleset: Ruleset, scene: Scene, deadline: Deadline = NO_DEADLINE) -> WorkingState:
    """Return the state that `scene` describes, before any rule is applied. Raise CommandError if it is invalid."""
    check_playable(ruleset)
    scene_state = SceneState(
        scene.name,
        scene.about,
        frozenset(resolve_values(ruleset, "scene_circumstance", scene.circumstances).items()),
        options=resolve_options(ruleset, scene.options),
        real_dice=scene.real_dice,
        share_odds=scene.share_odds,
    )
    state = WorkingState(ruleset, ChaseState(scene_state, ()), deadline=deadline)
    for raw_name in scene.conditions:
        add_condition(state, None, resolve_condition(ruleset, raw_name, is_scene_wide=True))
    state.route = create_route(ruleset, scene.location)
    require_route(state)
    for spec in scene.runner:
        add_runner(state, spec)
    if not state.list_running("prey") or not state.list_running("pursuer"):
        raise CommandError("side_empty")
    form_scene_teams(state, scene)
    for member_ids in group_by_team(state, state.list_running()):
        _start_team(state, member_ids, [scene.runner[member_id] for member_id in member_ids])
    reveal_occupied_locations(state)
    state.edge = None if scene.edge is None else resolve_runner(state, scene.edge)
    if state.edge is not None and state.runners[state.edge].side == "neutral":
        raise CommandError("neutral_has_no_edge", runner=state.create_reference(state.edge))
    state.last_declaration = None if scene.turn is None else resolve_declaration(ruleset, scene.turn)
    return state


def _start_team(state: WorkingState, member_ids: list[int], specs: list[RunnerSpec]) -> None:
    """Give the members of one team the mark and the position that any of their `specs` sets."""
    marks = list({normalize_name(spec.mark): spec.mark for spec in specs if spec.mark is not None}.values())
    positions = {spec.position for spec in specs} - {None}
    mark_leader_ids = {get_leader(state, resolve_running_runner(state, mark)) for mark in marks}
    if len(positions) > 1 or len(mark_leader_ids) > 1:
        key = "position" if len(positions) > 1 else "mark"
        raise CommandError("team_values_differ", key=key, runners=list(map(state.create_reference, member_ids)))
    for member_id in member_ids:
        assign_initial_mark(state, member_id, marks[0] if marks else None)
        _assign_initial_position(state, member_id, next(iter(positions), None))
    merge_members(state, member_ids[0])


def _assign_initial_position(state: WorkingState, runner_id: int, position: int | None) -> None:
    if position is not None:
        validate_position(state, position)
    state.update_runner(runner_id, profile=state.runners[runner_id].profile._replace(initial_position=position))
    assign_start_position(state, runner_id, position)


def check_playable(ruleset: Ruleset) -> None:
    """Raise CommandError if `ruleset` is only a base for other rulesets to extend."""
    if not ruleset.playable:
        raise CommandError("only_for_extending", ruleset=ruleset.name)


def resolve_options(ruleset: Ruleset, raw_names: list[str]) -> tuple[str, ...]:
    return tuple(sorted({resolve_name(ruleset, "option", raw_name) for raw_name in raw_names}))


def validate_unique_name(state: WorkingState, name: str, excluded_id: int | None = None) -> None:
    """Raise CommandError if a runner other than `excluded_id` has the same normalized `name`."""
    others = (state.runners[runner_id] for runner_id in state.list_present() if runner_id != excluded_id)
    if normalize_name(name) in (normalize_name(other.profile.name) for other in others):
        raise CommandError("name_taken", name=name)


def validate_flat_pool(ruleset: Ruleset, runner_name: str, pool: int | None) -> None:
    if pool is not None and pool < 0 and is_pool_dice_count(ruleset):
        raise CommandError("negative_pool", name=runner_name, pool=pool)


def add_runner(state: WorkingState, spec: RunnerSpec) -> int:
    """Append a runner without a mark, and return their id."""
    if len(state.runners) >= limits.MAX_RUNNERS:
        raise CommandError("runner_limit", limit=limits.MAX_RUNNERS)
    state.deadline.check()
    validate_unique_name(state, spec.name)
    runner = _create_runner(state.ruleset, spec)
    state.runners.append(runner._replace(conditions=()))
    runner_id = len(state.runners) - 1
    _assign_initial_position(state, runner_id, spec.position)
    for name, _ in runner.conditions:
        if spec.link is None or name not in runner.profile.sheet_conditions:
            add_condition(state, runner_id, name)
        else:
            # A linked sheet's own condition has no duration.
            state.update_runner(runner_id, conditions=(*state.runners[runner_id].conditions, (name, None)))
    return runner_id


def assign_initial_mark(state: WorkingState, runner_id: int, prey_name: str | None) -> None:
    assign_mark(state, runner_id, prey_name)
    runner = state.runners[runner_id]
    state.update_runner(runner_id, profile=runner.profile._replace(initial_mark=runner.mark))


def assign_mark(state: WorkingState, runner_id: int, prey_id_or_name: int | str | None) -> None:
    """Set the mark of a pursuer's team. If `prey_id_or_name` is None, teams are paired round-robin."""
    if (side := state.runners[runner_id].side) != "pursuer":
        if prey_id_or_name is not None:
            raise CommandError(f"{side}_has_no_mark", runner=state.create_reference(runner_id))
        return
    prey_ids = state.list_running("prey")
    if prey_id_or_name is None:
        prey_teams, pursuer_teams = group_by_team(state, prey_ids), group_by_team(state, state.list_running("pursuer"))
        index = next(index for index, member_ids in enumerate(pursuer_teams) if runner_id in member_ids)
        mark_id = get_leader(state, prey_teams[index % len(prey_teams)][0])
    elif (mark_id := resolve_running_runner(state, prey_id_or_name)) not in prey_ids:
        raise CommandError("mark_not_prey", runner=state.create_reference(mark_id))
    update_team(state, runner_id, mark=mark_id)


def _create_runner(ruleset: Ruleset, spec: RunnerSpec) -> Runner:
    """Start from `spec.sheet`, if there is one, and apply the other fields of `spec` as overrides."""
    runner = Runner(Profile(spec.name, link=spec.link), spec.side)
    spec_profile = read_baseline(ruleset, runner.profile, spec)
    fields = parse_profile_fields(ruleset, spec)
    validate_flat_pool(ruleset, spec.name, fields.get("pool"))
    counters = resolve_values(ruleset, "counter", spec.counters)
    if spec.sheet is None:
        # The traits and `hidden` of `spec` may be overrides, so the first sync must not count as changing them.
        read_fields = {name: value for name, value in fields.items() if name != "hidden"}
        profile = spec_profile._replace(
            sheet=SheetBaseline(tuple(sorted(read_fields)), **read_fields), sheet_values=frozenset(counters.items())
        )
    else:
        runner = merge_baseline(
            runner, read_baseline(ruleset, runner.profile, _remove_undeclared_names(ruleset, spec.sheet))
        )
        profile = runner.profile._replace(sheet_counters=merge_values(runner.profile.sheet_counters, counters))
    conditions = spec_profile.sheet_conditions if "conditions" in spec.model_fields_set else profile.sheet_conditions
    return runner._replace(
        profile=profile._replace(**fields),
        values=merge_values(runner.values, parse_values(ruleset, spec) | counters),
        conditions=tuple((name, None) for name in conditions),
        lapsed_conditions=tuple(name for name in profile.sheet_conditions if name not in conditions),
    )


def _remove_undeclared_names(ruleset: Ruleset, sheet: Sheet) -> Sheet:
    """Return `sheet` without the names that `ruleset` does not declare.

    A prepared scene's sheet may have been read under another ruleset, and no form can edit it.
    """
    update: dict[str, Any] = {}
    for field in sheet.model_fields_set & _SHEET_NAME_KINDS.keys():
        entries = getattr(sheet, field)
        names = [name for name in entries if normalize_name(name) in get_name_index(ruleset, _SHEET_NAME_KINDS[field])]
        update[field] = {name: entries[name] for name in names} if isinstance(entries, dict) else names
    return sheet.model_copy(update=update)


def resolve_turn_declaration(
    state: WorkingState, declaration: Declaration, *, is_proposal: bool = False
) -> TurnDeclaration:
    """Return the next turn's declaration: the fields that `declaration` sets, over those that the route suggests."""
    return resolve_declaration(state.ruleset, declaration, suggest_declaration(state, is_for_players=is_proposal))


def resolve_declaration(
    ruleset: Ruleset, declaration: Declaration, suggestion: TurnDeclaration | None = None
) -> TurnDeclaration:
    sent_fields = declaration.model_fields_set
    base = suggestion or TurnDeclaration((), ruleset.default_consequence)
    pool = base.pool if declaration.pool is None else resolve_pool(ruleset, declaration.pool)
    if not pool and not is_pool_optional(ruleset):
        raise CommandError("key_needed", where='"pool"')
    consequence = ruleset.default_consequence if "consequence" in sent_fields else base.consequence
    if declaration.consequence is not None:
        consequence = resolve_name(ruleset, "consequence", declaration.consequence)
    values = merge_values(base.values, resolve_values(ruleset, "turn_circumstance", declaration.circumstances))
    for field in ruleset.turn_fields.values():
        if field.required and field.name not in dict(values):
            raise CommandError("value_needed", name=create_label(field.label), key=field.name)
    modifier = declaration.modifier if "modifier" in sent_fields else base.modifier
    return TurnDeclaration(
        pool, consequence, modifier, declaration.story if "story" in sent_fields else base.story, values
    )
