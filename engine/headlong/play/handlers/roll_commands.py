"""The `roll` command, and the steps of a roll that `act` and `choose` share with it.

A roll resolves immediately, with every after-roll decision at its default, so an ordinary roll needs one command.
"""

from collections.abc import Sequence
from typing import NamedTuple

from headlong.language.model.ruleset import Choice
from headlong.play.handlers.turn_commands import create_waiting_error, require_turn
from headlong.play.input import commands
from headlong.play.input.lookup import create_pool_label, resolve_name, resolve_pool, resolve_running_runner
from headlong.play.mechanics import choices, roll_requests
from headlong.play.mechanics.choices import OpenChoice
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.dice import DieRoller, summarize_dice, throw_dice
from headlong.play.mechanics.pending import find_amount_field
from headlong.play.mechanics.resolution import RollResolution, select_outcome
from headlong.play.mechanics.roll_plans import validate_pool_size
from headlong.play.mechanics.roll_requests import RollRequest
from headlong.play.mechanics.roll_results import apply_roll_result
from headlong.play.mechanics.routes import get_location
from headlong.play.mechanics.teams import get_leader
from headlong.play.mechanics.turns import advance_to_next_input
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, create_label
from headlong.play.model.rolls import RollPlan
from headlong.play.model.steps import RollRecord


class PreparedRoll(NamedTuple):
    plan: RollPlan
    open_choices: list[OpenChoice]  # before-roll choices
    selected_choices: list[Choice]
    request: RollRequest
    difficulty: int | None


class ResolvedRoll(NamedTuple):
    record: RollRecord
    resolution: RollResolution
    open_choices: list[OpenChoice]  # after-roll choices
    cause_revision: int | None
    context: RunnerContext  # from before the roll's effects, if a choice is open


def prepare_roll(state: WorkingState, runner_id: int, raw_pool: str | None, choice_names: list[str]) -> PreparedRoll:
    """Plan the runner's pending check or else their roll for the turn or contest, even if another runner is next."""
    request = roll_requests.find_roll_request(state, runner_id)
    if request is None and state.turn is None and state.contest is not None:
        request = RollRequest(runner_id, "contest")
    elif request is None:
        require_turn(state)
        if not state.ruleset.has_turn_roll:
            raise CommandError("no_roll_now", runner=state.create_reference(runner_id))
        request = roll_requests.create_turn_request(state, runner_id)
    return prepare_request(state, request, raw_pool, choice_names)


def prepare_request(
    state: WorkingState, request: RollRequest, raw_pool: str | None, choice_names: list[str]
) -> PreparedRoll:
    """Plan `request` without changing `state`. `raw_pool` defaults to the usual pool."""
    traits = None if raw_pool is None else _resolve_request_pool(state, request, raw_pool)
    context = roll_requests.create_roll_context(state, request, traits)
    open_choices = choices.list_open_choices(context, "before", request)
    selected_choices = resolve_choices(state, choice_names)
    for choice in selected_choices:
        if choice.timing != "before" or not choices.applies_to_roll(choice, request):
            raise CommandError("choice_closed", choice=create_label(choice.label))
    # Only `apply_roll` applies the choices' effects to `state`, so a preview costs nothing and a replay pays once.
    trial_context = context.fork() if selected_choices else context
    adjustments = choices.apply_choices_before_roll(trial_context, selected_choices)
    plan = roll_requests.plan_request(trial_context, request, adjustments)
    return PreparedRoll(plan, open_choices, selected_choices, request, roll_requests.find_difficulty(context, request))


def handle_roll(state: WorkingState, command: commands.Roll, roll_die: DieRoller) -> ResolvedRoll:
    runner_id = resolve_running_runner(state, command.runner)
    if (request := roll_requests.find_roll_request(state, runner_id)) is None:
        raise create_waiting_error(state, runner_id, "roll")
    if command.check is not None:
        check = state.ruleset.checks[resolve_name(state.ruleset, "check", command.check)]
        if request.check is None or request.check.name != check.name:
            raise CommandError(
                "check_not_pending", runner=state.create_reference(runner_id), check=create_label(check.label)
            )
    return make_roll(state, request, command, roll_die)


def make_roll(
    state: WorkingState, request: RollRequest, command: commands.Roll | commands.Act, roll_die: DieRoller
) -> ResolvedRoll:
    """Throw the dice of `request` with the pool, choices and faces of `command`, and apply them."""
    roll, runner_id = prepare_request(state, request, command.pool, command.use), request.runner_id
    validate_pool_size(roll.plan)
    spec = roll.plan.spec
    if choices.requires_dice(roll.selected_choices):
        dice = throw_dice(spec, roll_die, command.faces)
    elif command.faces:
        raise CommandError("faces", needed=0, given=len(command.faces))
    else:
        dice = ()
    other_ids = [*state.list_opponents(runner_id), *([] if request.victim_id is None else [request.victim_id])]
    others = map(state.create_reference, dict.fromkeys(other_ids))
    uses_location = roll_requests.find_offered_check(state, request, roll.plan.pool.traits)
    location = get_location(state, runner_id) if uses_location else None
    record = RollRecord(
        runner=state.create_reference(runner_id),
        hidden_opponents=tuple(other for other in others if other.hidden != "no"),
        portrait=state.runners[runner_id].profile.portrait,
        plan=roll.plan,
        choices=tuple(choice.name for choice in roll.selected_choices),
        dice=dice,
        has_typed_faces=command.faces is not None,
        result=summarize_dice(spec, dice),
        outcome=None,
        kind=request.kind,
        label=get_roll_label(state, request),
        check=request.check.name if request.check else None,
        victim=None if request.victim_id is None else state.create_reference(request.victim_id),
        difficulty=roll.difficulty,
        location_id=location.id if location else None,
    )
    return apply_roll(state, request, record)


def apply_roll(
    state: WorkingState,
    request: RollRequest,
    record: RollRecord,
    rerolls: Sequence[Choice] = (),
    after_choices: Sequence[Choice] = (),
    impose: int | bool = True,
) -> ResolvedRoll:
    """Apply the before-roll choices and the dice of `record`, and advance to the next input.

    `rerolls` are the choices that have already changed those dice, so only their effects apply. `after_choices` and
    `impose` are as in `resolve_turn_roll`.
    """
    spec, before_choices = record.plan.spec, [state.ruleset.choices[name] for name in record.choices]
    result = summarize_dice(spec, record.dice)  # `record.result` may include an earlier `choose`
    context = roll_requests.create_result_context(state, request, record.plan, record.difficulty, result)
    _log_roll(state, request, record)
    choices.apply_choices_before_roll(context, before_choices)
    if request.kind == "turn" or (request.check and request.check.has_outcome):
        select_outcome(context)  # the formulas of after-roll choices read `context.outcome`
    open_choices = []
    if choices.requires_dice(before_choices):
        open_choices = choices.pay_for_rerolls(context, request, rerolls)
    unresolved_context = context.fork() if open_choices else context
    resolution = apply_roll_result(context, request, spec, [*before_choices, *after_choices], impose)
    if request.kind == "turn":
        advance_to_next_input(state)
    outcome_name = resolution.outcome.name if resolution.outcome else None
    record = record._replace(result=resolution.result, outcome=outcome_name or None)
    cause_revision = request.task.cause_revision if request.task else None
    return ResolvedRoll(record, resolution, open_choices, cause_revision, unresolved_context)


def resolve_choices(state: WorkingState, raw_names: list[str]) -> list[Choice]:
    return [state.ruleset.choices[resolve_name(state.ruleset, "choice", raw_name)] for raw_name in raw_names]


def _resolve_request_pool(state: WorkingState, request: RollRequest, raw_pool: str) -> tuple[str, ...]:
    """Return the traits of `raw_pool`. Raise CommandError if `request` cannot be rolled with them."""
    offered_checks = roll_requests.list_offered_checks(state, request)
    if request.task is not None and not offered_checks:
        traits = tuple(resolve_name(state.ruleset, "trait", part.strip()) for part in raw_pool.split("+"))
        fixed_traits = roll_requests.select_default_pool(state, request)
        if sorted(traits) != sorted(fixed_traits):
            raise CommandError("pool_not_selectable", typed=raw_pool)
        return fixed_traits
    traits = resolve_pool(state.ruleset, raw_pool)
    if not roll_requests.allows_any_pool(state, request) and not roll_requests.find_offered_check(
        state, request, traits
    ):
        raise CommandError(
            "pool_not_offered", typed=raw_pool, pool=create_pool_label(state.ruleset, offered_checks[0].pool)
        )
    return traits


def get_roll_label(state: WorkingState, request: RollRequest) -> str:
    if request.check is not None:
        return request.check.label
    field = find_amount_field(state.ruleset, request.task.amount) if request.task and request.task.amount else None
    return field.label if field else ""


def _log_roll(state: WorkingState, request: RollRequest, record: RollRecord) -> None:
    """Emit the headline of the roll's entry. An action has emitted its own."""
    runner_id, check = request.runner_id, create_label(record.label)
    match request.kind:
        case "turn" | "amount":
            state.emit_event("note_roll", runner_id)
        case "contest":
            state.emit_event("note_contest_roll", runner_id)
        case "helper":
            state.emit_event("note_helper_roll", runner_id, leader=state.create_reference(get_leader(state, runner_id)))
        case "check":
            state.emit_event("note_check_roll", runner_id, check=check)
        case "opposing":
            assert request.victim_id is not None
            state.emit_event(
                "note_opposing_roll", runner_id, check=check, victim=state.create_reference(request.victim_id)
            )
