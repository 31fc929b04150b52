"""The commands that set up a turn: `edge`, `contest`, `declare`, `veto`, `amend`, `guess`, `mark` and `give_up`."""

from typing import Literal

from headlong.play.handlers.change_events import log_declaration_changes, log_previous_value
from headlong.play.handlers.setup import assign_mark, resolve_turn_declaration
from headlong.play.input import commands
from headlong.play.input.lookup import (
    create_pool_label,
    resolve_name,
    resolve_pool,
    resolve_running_runner,
    resolve_values,
)
from headlong.play.mechanics.edge import assign_edge, start_contest
from headlong.play.mechanics.guesses import has_guessable_roll, record_guesses
from headlong.play.mechanics.phases import get_pending_input, list_declarers
from headlong.play.mechanics.progress import drop_runner
from headlong.play.mechanics.routes import suggest_declaration
from headlong.play.mechanics.teams import get_leader
from headlong.play.mechanics.turns import start_turn
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, RunnerReference
from headlong.play.model.state import Turn, TurnDeclaration, merge_values


def require_turn(state: WorkingState) -> Turn:
    """Return the turn in progress. Raise CommandError if there is none."""
    if state.turn is None:
        raise CommandError("no_turn" if state.list_running() else "over")
    return state.turn


def create_waiting_error(state: WorkingState, runner_id: int, attempt: Literal["roll", "act"]) -> CommandError:
    """Return the error that tells what play is waiting for, given that it is not the runner's `attempt`."""
    phase, awaited_ids = get_pending_input(state, None)
    runner, awaited = state.create_reference(runner_id), list(map(state.create_reference, awaited_ids))
    if state.pending:
        return CommandError("task_pending", runners=awaited)
    if state.turn is None:
        return CommandError("mid_contest", runners=awaited) if phase == "contest" else CommandError("no_turn")
    if phase in ("guess", "pick"):
        return CommandError("guesses_missing" if phase == "guess" else "picks_missing", runners=awaited)
    if runner_id in awaited_ids:
        return CommandError("no_roll_now", runner=runner)
    return CommandError("out_of_order" if attempt == "roll" else "act_out_of_order", runner=runner, next=awaited[0])


def _require_no_task(state: WorkingState) -> None:
    if state.pending:
        raise CommandError("task_pending", runners=_list_awaited_runners(state))


def _list_awaited_runners(state: WorkingState) -> list[RunnerReference]:
    return list(map(state.create_reference, get_pending_input(state, None).runner_ids))


def _require_no_contest(state: WorkingState) -> None:
    if state.contest is not None:
        raise CommandError("mid_contest", runners=list(map(state.create_reference, state.contest.waiting)))


def _require_between_turns(state: WorkingState) -> None:
    if not state.list_running():
        raise CommandError("over")
    if state.turn is not None:
        raise CommandError("mid_turn", runners=_list_awaited_runners(state))


def _require_assignable_edge(state: WorkingState) -> None:
    if not state.ruleset.uses_edge:
        raise CommandError("no_edge_here")
    _require_between_turns(state)


def _require_declarable_turn(state: WorkingState) -> None:
    _require_between_turns(state)
    _require_no_task(state)
    _require_no_contest(state)
    if state.ruleset.uses_edge and state.edge is None:
        raise CommandError("edge_needed")


def handle_edge(state: WorkingState, command: commands.GiveEdge) -> None:
    _require_assignable_edge(state)
    runner_id = resolve_running_runner(state, command.runner)
    if state.runners[runner_id].side == "neutral":
        raise CommandError("neutral_has_no_edge", runner=state.create_reference(runner_id))
    state.contest = None
    if not state.has_edge(runner_id):
        state.proposal = None
    assign_edge(state, runner_id)


def handle_contest(state: WorkingState, _: commands.StartContest) -> None:
    _require_assignable_edge(state)
    if state.ruleset.contest is None:
        raise CommandError("no_contests_here")
    _require_no_contest(state)
    start_contest(state)


def handle_declare(state: WorkingState, command: commands.Declare) -> TurnDeclaration:
    """Handle the GM's `declare`, which starts the turn."""
    _require_declarable_turn(state)
    declaration = resolve_turn_declaration(state, command)
    _log_declaration(state, "note_declared", None, declaration, turn=state.turn_count + 1)
    start_turn(state, declaration)
    return declaration


def handle_proposal(state: WorkingState, command: commands.Declare, owned_ids: list[int]) -> TurnDeclaration:
    """Handle the `declare` of a player who controls the runners `owned_ids`. It awaits the GM's approval."""
    _require_declarable_turn(state)
    declaration = resolve_turn_declaration(state, command, is_proposal=True)
    proposer_ids = [runner_id for runner_id in list_declarers(state) if runner_id in owned_ids]
    if not proposer_ids:
        raise CommandError("not_yours_to_declare")
    suggestion = suggest_declaration(state, is_for_players=True)
    if declaration.modifier not in (0, suggestion and suggestion.modifier):
        raise CommandError("modifier_is_gms")
    state.proposal, state.veto_reason = declaration, None
    _log_declaration(state, "note_proposed", proposer_ids[0], declaration)
    return declaration


def _log_declaration(
    state: WorkingState, key: str, runner_id: int | None, declaration: TurnDeclaration, **parameters: int
) -> None:
    if declaration.pool:
        state.emit_event(key, runner_id, pool=create_pool_label(state.ruleset, declaration.pool), **parameters)
    else:
        state.emit_event(f"{key}_without_pool", runner_id, **parameters)


def handle_veto(state: WorkingState, command: commands.Veto) -> None:
    if state.proposal is None:
        raise CommandError("no_proposal")
    state.proposal, state.veto_reason = None, command.reason
    state.emit_event("note_vetoed_because" if command.reason else "note_vetoed", reason=command.reason)


def handle_amend(state: WorkingState, command: commands.Amend) -> TurnDeclaration | None:
    """Return the amended declaration, or None if `command` changes nothing."""
    turn, ruleset = require_turn(state), state.ruleset
    old = turn.declaration
    consequence = old.consequence
    if command.consequence is not None:
        consequence = resolve_name(ruleset, "consequence", command.consequence)
    elif "consequence" in command.model_fields_set and not ruleset.default_consequence:
        consequence = None
    new = TurnDeclaration(
        pool=old.pool if command.pool is None else resolve_pool(ruleset, command.pool),
        consequence=consequence,
        modifier=old.modifier if command.modifier is None else command.modifier,
        story=old.story if command.story is None else command.story,
        values=merge_values(old.values, resolve_values(ruleset, "turn_circumstance", command.circumstances)),
    )
    if turn.has_rolled and sorted(new.pool) != sorted(old.pool):
        raise CommandError("pool_is_fixed")
    if new == old:
        return None
    state.turn, state.last_declaration = turn._replace(declaration=new), new
    _log_declaration(state, "note_amended", None, new, turn=state.turn_count)
    log_declaration_changes(state, old, new)
    return new


def handle_guess(state: WorkingState, command: commands.Guess) -> None:
    runner_id, turn = resolve_running_runner(state, command.runner), require_turn(state)
    _require_no_task(state)
    if turn.guess_option is None:
        raise CommandError("no_guessing")
    if turn.has_rolled:
        raise CommandError("guesses_closed")
    if not has_guessable_roll(state, leader_id := get_leader(state, runner_id)):
        state.emit_event("note_no_guess_needed", runner_id)
        return
    record_guesses(state, {leader_id: command.successes})
    state.emit_event("note_guessed", runner_id)


def handle_mark(state: WorkingState, command: commands.Mark) -> None:
    _require_between_turns(state)
    runner_id = resolve_running_runner(state, command.runner)
    old_mark_id = state.get_opponent(runner_id)
    assign_mark(state, runner_id, command.prey)
    new_mark_id = state.get_opponent(runner_id)
    state.emit_event("note_mark", runner_id, "track", prey=state.create_reference(new_mark_id))
    if old_mark_id != new_mark_id:
        log_previous_value(state, state.create_reference(old_mark_id))


def handle_give_up(state: WorkingState, command: commands.GiveUp) -> None:
    drop_runner(state, resolve_running_runner(state, command.runner), "gave_up")
