"""Interprets a ruleset's effects, and the consequences, rules and endings that contain them."""

from collections.abc import Iterable
from typing import Any, Literal, cast

from headlong import limits
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import AmountDice, Effect, Rule, Ruleset, Trigger
from headlong.play.mechanics import progress
from headlong.play.mechanics.conditions import add_condition, clear_condition
from headlong.play.mechanics.context import NO_RUNNER, RunnerContext
from headlong.play.mechanics.counters import fill_track, set_location_value, set_value
from headlong.play.mechanics.edge import assign_edge, start_contest
from headlong.play.mechanics.effective_values import clamp_number, get_location_values
from headlong.play.mechanics.pending import add_task
from headlong.play.mechanics.routes import get_location, get_location_consequence, get_position, move_team
from headlong.play.mechanics.subjects import affects_team, get_subject, list_subjects
from headlong.play.mechanics.targets import compute_target
from headlong.play.mechanics.teams import get_aid_holder, get_leader, leave_team, update_team
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import MessageParameter, create_label
from headlong.play.model.state import Location, PendingAmount, PendingTask

type _TeamEffects = set[tuple[int, int]]  # (the id of a team's leader, the index of an effect in its block)


def apply_effects(context: RunnerContext, effects: Iterable[Effect], applied: _TeamEffects | None = None) -> list[str]:
    """Apply `effects` in order, so that each reads the results of the earlier ones.

    `impose` and `gm may add` depend on a decision, so they are deferred. Return the kinds of the deferred effects.
    Calls that share the set `applied` apply an effect on what the runner's team shares only once for that team.
    """
    state = context.state
    deferred_kinds: list[str] = []
    for index, effect in enumerate(effects):
        if effect.row is not None and not effect.row[0] <= context.roll.score <= effect.row[1]:
            continue
        if effect.when is not None and not effect.when.evaluate(context):
            continue
        state.deadline.check()
        if applied is not None and effect.subject == "self" and affects_team(state, context.runner_id, effect):
            if (key := (get_leader(state, context.runner_id), index)) in applied:
                continue
            applied.add(key)
        if effect.kind in ("impose", "gm may add"):
            deferred_kinds.append(effect.kind)
        elif effect.dice is not None:
            _request_amount_dice(context, effect, effect.dice)
        elif effect.subject in ("scene", "location"):
            _apply_owner_effect(context, None, effect)
        elif effect.subject == "self" and context.runner_id != NO_RUNNER:
            _apply_runner_effect(context, context.runner_id, effect)
        else:
            for subject_id in list_subjects(context, effect):
                state.deadline.check()
                _apply_runner_effect(context, subject_id, effect)
    return deferred_kinds


def _apply_runner_effect(context: RunnerContext, subject_id: int, effect: Effect) -> None:
    """Apply `effect` to the runner `subject_id`. Its formulas are evaluated for the runner of `context`."""
    state = context.state
    match effect.kind:
        case "suffer":
            apply_turn_consequence(state, subject_id)
        case "take the edge":
            if state.runners[subject_id].side != "neutral":
                assign_edge(state, subject_id)
        case "freeze":
            update_team(state, subject_id, frozen_target=None)
            target = compute_target(state, subject_id, include_custom_rows=False).target
            update_team(state, subject_id, frozen_target=target)
        case "drop out":
            progress.drop_runner(state, subject_id, "dropped")
        case "get away":
            if _is_running_prey(state, subject_id):
                progress.win_chase(state, subject_id)
        case "be caught":
            if _is_running_prey(state, subject_id):
                is_catcher = context.runner_id in state.list_opponents(subject_id)
                progress.catch_prey(
                    state, subject_id, context.runner_id if is_catcher else state.get_opponent(subject_id)
                )
        case "leave the team":
            if state.find_team(subject_id):
                leave_team(state, subject_id)
                state.emit_event("note_splits", subject_id, "track")
        case _:
            _apply_owner_effect(context, subject_id, effect)


def _is_running_prey(state: WorkingState, runner_id: int) -> bool:
    return state.runners[runner_id].side == "prey" and state.runners[runner_id].status == "running"


def _apply_owner_effect(context: RunnerContext, owner_id: int | None, effect: Effect) -> None:
    """Apply an effect that is valid both for a runner and, if `owner_id` is None, for the scene or a location."""
    state, name = context.state, effect.name or ""
    if effect.amount is not None:
        location = get_location(state, context.runner_id) if effect.subject == "location" else None
        if location is not None or effect.subject != "location":
            amount = effect.amount.evaluate(context)
            _apply_amount(context, owner_id if location is None else location, effect.kind, name or effect.text, amount)
        return
    if effect.text and state.events is not None:
        _log_note(context, effect, effect.text)
    match effect.kind:
        case "get":
            add_condition(state, owner_id, name)
        case "clear":
            clear_condition(state, owner_id, name, is_deliberate=context.is_in_choice)
        case "call a contest":
            start_contest(state)
        case "prey wins" | "pursuers win":
            progress.declare_winning_side(state, "prey" if effect.kind == "prey wins" else "pursuer")
        case "make" | "choose":
            runner_id = get_subject(context, "self") if owner_id is None else owner_id
            is_own_task = context.runner_id in (runner_id, NO_RUNNER)
            victim_id = context.victim_id if is_own_task else context.runner_id
            add_task(state, PendingTask(runner_id, effect.name, actions=effect.actions, victim_id=victim_id))


def _apply_amount(
    context: RunnerContext, owner: int | Location | None, kind: str, name: str | None, amount: Any
) -> None:
    """Apply an effect of `kind` whose amount is known to `owner`: a runner's id, a location, or None for the scene."""
    state, name = context.state, name or ""
    if isinstance(owner, Location):
        old_value = get_location_values(state.ruleset, owner.values, False)[name]
        value = amount + old_value if kind == "add" else amount
        set_location_value(state, owner, state.ruleset.location_fields[name], value)
    elif kind in ("add", "set"):
        if kind == "add":
            amount += (state.scene_values if owner is None else state.get_values(owner))[name]
        set_value(state, owner, (state.ruleset.scene_fields if owner is None else state.ruleset.fields)[name], amount)
    elif owner is not None:
        _apply_runner_amount(context, owner, kind, name, amount)


def _apply_runner_amount(context: RunnerContext, runner_id: int, kind: str, name: str, amount: int) -> None:
    state = context.state
    match kind:
        case "gain" | "lose":
            progress.add_to_total(state, runner_id, amount if kind == "gain" else -amount)
        case "set total":
            progress.set_total(state, runner_id, amount)
        case "take":
            fill_track(state, runner_id, name, amount)
        case "move" | "move to" if state.runners[runner_id].status == "running":
            position = amount + get_position(state, runner_id) if kind == "move" else amount
            if move_team(state, runner_id, position) and not context.is_after_moving:
                mover_context = RunnerContext(state, runner_id)
                mover_context.is_after_moving = True
                for rule in list_rules(state.ruleset, "after moving"):
                    apply_rule(mover_context, rule)
        case "get dice" if amount:
            holder_id = get_aid_holder(state, runner_id)
            aid = dict(state.runners[holder_id].aid)
            aid[name] = clamp_number(aid.get(name, 0) + amount)
            state.update_runner(holder_id, aid=tuple(aid.items()))
            key = "note_gets_dice" if amount > 0 else "note_loses_dice"
            state.emit_event(key, holder_id, "track", amount=abs(amount), label=create_label(name))
        case "gain actions" | "lose actions" if amount:
            change = amount if kind == "gain actions" else -amount
            state.update_runner(runner_id, actions_left=clamp_number(state.runners[runner_id].actions_left + change))
            key = "note_gains_actions" if change > 0 else "note_loses_actions"
            state.emit_event(key, runner_id, "track", amount=abs(change))


def _request_amount_dice(context: RunnerContext, effect: Effect, dice: AmountDice) -> None:
    """Queue `effect` until the runner of `context` has thrown the dice in its amount."""
    state, has_runners = context.state, effect.subject not in ("scene", "location")
    subject_ids = tuple(list_subjects(context, effect)) if has_runners else ()
    location = get_location(state, context.runner_id) if effect.subject == "location" else None
    if not subject_ids and location is None and effect.subject != "scene":
        return
    dice_count = max(0, min(dice.dice_count.evaluate(context), limits.MAX_POOL_SIZE))
    plus = clamp_number(cast(int, effect.amount.evaluate(context))) if effect.amount else 0
    name, location_id = effect.name or effect.text, location.id if location else None
    amount = PendingAmount(
        effect.kind,
        name,
        subject_ids,
        dice_count,
        dice.sides,
        plus,
        dice.is_subtracted,
        location_id,
        context.is_after_moving,
    )
    task = PendingTask(get_subject(context, "self"), amount=amount)
    if dice_count:
        add_task(state, task)
    else:
        apply_pending_amount(state, task, 0)


def apply_pending_amount(state: WorkingState, task: PendingTask, dice_sum: int) -> None:
    """Apply the effect that waited for its dice. A subject or location that is gone by now is skipped."""
    amount = task.amount
    assert amount is not None
    owners: list[int | Location | None] = [None]
    if amount.subject_ids:
        owners = [subject_id for subject_id in amount.subject_ids if state.runners[subject_id].status == "running"]
    elif amount.location_id is not None:
        owners = [location for location in state.route.locations if location.id == amount.location_id]
    value = amount.plus + (-dice_sum if amount.is_subtracted else dice_sum)
    context = RunnerContext(state, task.runner_id)
    context.is_after_moving = amount.is_after_moving
    for owner in owners:
        _apply_amount(context, owner, amount.kind, amount.name, value)


def _log_note(context: RunnerContext, effect: Effect, text: str) -> None:
    state = context.state
    parameters: dict[str, MessageParameter] = {
        f"{{{source}}}": formula.evaluate(context)
        if formula
        else state.create_reference(get_subject(context, subject or "self"))
        for source, subject, formula in effect.placeholders
    }
    runner_id = None if context.runner_id == NO_RUNNER else context.runner_id
    state.emit_event("note_text", runner_id, "all", text=create_label(text), **parameters)


def apply_turn_consequence(state: WorkingState, runner_id: int) -> None:
    """Apply the turn's consequence, if there is one, at most once for each team in a turn.

    On a route, the consequence of the runner's own location takes precedence.
    """
    turn = state.turn
    if turn is None:
        return
    name = turn.declaration.consequence
    if state.ruleset.movement == "route":
        name = get_location_consequence(state, get_location(state, runner_id)) or name
    if name is None:
        return
    team = state.find_team(runner_id)
    if runner_id in turn.suffered or (team is not None and not turn.suffered.isdisjoint(team.members)):
        state.emit_event("note_already_suffered", runner_id, "track")
        return
    state.turn = turn._replace(suffered=turn.suffered | {runner_id})
    apply_consequence(state, runner_id, name)


def apply_consequence(state: WorkingState, runner_id: int, name: str) -> None:
    """Apply the consequence `name` or, if the ruleset declares no such consequence, add the condition `name`."""
    if consequence := state.ruleset.consequences.get(name):
        apply_effects(RunnerContext(state, runner_id), consequence.effects)
    else:
        add_condition(state, runner_id, name)


@cache_per_ruleset(maxsize=16)
def list_rules(ruleset: Ruleset, trigger: Trigger) -> tuple[Rule, ...]:
    return tuple(rule for rule in ruleset.rules.values() if rule.trigger == trigger)


def apply_rules(state: WorkingState, trigger: Literal["start of chase", "start of turn", "end of turn"]) -> None:
    """Apply each rule that has `trigger`, and check the end conditions after each."""
    for rule in list_rules(state.ruleset, trigger):
        if state.list_running():
            applied: _TeamEffects | None = set() if state.teams and rule.for_each else None
            for runner_id in state.list_running() if rule.for_each else [NO_RUNNER]:
                apply_rule(RunnerContext(state, runner_id), rule, applied)
            check_end_conditions(state)


def apply_rule(context: RunnerContext, rule: Rule, applied: _TeamEffects | None = None) -> None:
    context.state.deadline.check()
    if rule.for_each not in (None, "runner") and context.state.runners[context.runner_id].side != rule.for_each:
        return
    if rule.when is None or rule.when.evaluate(context):
        apply_effects(context, rule.effects, applied)


def check_end_conditions(state: WorkingState, roller_id: int | None = None) -> None:
    """Evaluate the endings for `state.changed_ids`, then the win test for `roller_id` and `state.gained_ids`."""
    gained_ids, state.gained_ids = state.gained_ids, []
    _apply_endings(state)
    for runner_id in gained_ids if roller_id is None else dict.fromkeys([roller_id, *gained_ids]):
        if state.runners[runner_id].status != "running" or not progress.has_reached_target(state, runner_id):
            continue
        if rules := list_rules(state.ruleset, "reaching the target"):
            for rule in rules:
                apply_rule(RunnerContext(state, runner_id), rule)
            _apply_endings(state)
        else:
            progress.win_chase(state, runner_id)
            progress.reassign_after_exit(state)


def _apply_endings(state: WorkingState) -> None:
    is_relational = _has_relational_endings(state.ruleset)
    changed_ids, state.changed_ids = state.list_running() if is_relational else sorted(state.changed_ids), set()
    if is_relational and state.has_exits:
        progress.reassign_after_exit(state)  # a gap must not be measured to a mark who has left
    for ending in state.ruleset.endings.values():
        for runner_id in changed_ids:
            state.deadline.check()
            context = RunnerContext(state, runner_id)
            for effect in ending.effects:
                runner = state.runners[runner_id]
                if runner.status != "running" or (effect.kind in ("get away", "be caught") and runner.side != "prey"):
                    continue
                if effect.when is None or effect.when.evaluate(context):
                    state.emit_event("note_ending", runner_id, "traits", ending=create_label(ending.label))
                    apply_effects(context, [effect])
    if state.has_exits:
        progress.reassign_after_exit(state)


@cache_per_ruleset(maxsize=1)
def _has_relational_endings(ruleset: Ruleset) -> bool:
    """Return whether an ending depends on other runners, so that it can apply to a runner who has not changed."""
    predicates = (effect.when for ending in ruleset.endings.values() for effect in ending.effects if effect.when)
    return any(path.partition(".")[0] in ("gap", "others") for formula in predicates for path in formula.dependencies)
