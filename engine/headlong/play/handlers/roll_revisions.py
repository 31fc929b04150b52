"""The `choose` command, which replays the latest roll from the state before it, with other decisions.

The dice are the same, except for those that a choice rerolls. A reroll is final: every later replay keeps it.
"""

from collections import Counter
from typing import NamedTuple

from headlong.language.model.ruleset import Choice
from headlong.play.handlers.action_commands import start_action
from headlong.play.handlers.roll_commands import ResolvedRoll, apply_roll, resolve_choices
from headlong.play.input import commands
from headlong.play.input.lookup import resolve_runner
from headlong.play.mechanics.actions import list_available_actions
from headlong.play.mechanics.dice import DieRoller
from headlong.play.mechanics.rerolls import apply_reroll, get_max_picks, list_rerollable_dice
from headlong.play.mechanics.roll_requests import RollRequest, find_roll_request
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, create_label
from headlong.play.model.state import ChaseState
from headlong.play.model.steps import RerollOption, RevisableRoll, RollRecord


class RollRevision(NamedTuple):
    state: WorkingState
    roll: ResolvedRoll
    choices: tuple[str, ...]  # the after-roll choices in effect, starting with `rerolls`
    rerolls: tuple[str, ...]


def require_revisable_roll(state: WorkingState, command: commands.Choose, roll: RevisableRoll | None) -> RevisableRoll:
    """Return `roll`. Raise CommandError if it is not the runner's or offers no decision."""
    runner_id = resolve_runner(state, command.runner)
    if (
        roll is None
        or roll.runner_id != runner_id
        or not (roll.available_choices or roll.choices or roll.victims or roll.gm_may_add)
    ):
        raise CommandError("nothing_to_choose", runner=state.create_reference(runner_id))
    return roll


def revise_roll(
    state: WorkingState,
    command: commands.Choose,
    revisable_roll: RevisableRoll,
    base_state: ChaseState,
    record: RollRecord,
    roll_die: DieRoller,
) -> RollRevision:
    """Replay `record` on `base_state` with the decisions of `command`. `state`, the present one, is not changed."""

    def replay_roll(after_choices: list[Choice], impose: int | bool) -> tuple[WorkingState, ResolvedRoll]:
        replayed_state = WorkingState(state.ruleset, base_state, record_events=True, deadline=state.deadline)
        request = restore_request(replayed_state, record)
        assert request is not None
        return replayed_state, apply_roll(replayed_state, request, record, rerolls, after_choices, impose)

    rerolls = resolve_choices(state, list(revisable_roll.rerolls))
    new_reroll, after_choices = _split_choices(state, command, revisable_roll)
    impose = command.impose if isinstance(command.impose, bool) else resolve_runner(state, command.impose)
    if new_reroll is not None:
        assert new_reroll.reroll is not None
        context, spec = replay_roll([], True)[1].context, record.plan.spec
        dice = apply_reroll(context, spec, record.dice, new_reroll.reroll, command.dice, roll_die, command.faces)
        record = record._replace(dice=dice, has_typed_faces=record.has_typed_faces or command.faces is not None)
        rerolls.append(new_reroll)
    replayed_state, roll = replay_roll(after_choices, impose)
    if not isinstance(impose, bool) and roll.resolution.victim is None:
        raise CommandError("nothing_to_impose")
    reroll_names = tuple(choice.name for choice in rerolls)
    return RollRevision(replayed_state, roll, (*reroll_names, *(choice.name for choice in after_choices)), reroll_names)


def restore_request(state: WorkingState, record: RollRecord) -> RollRequest | None:
    """Return the request that `record` answered in `state`, or None if `state` has no such roll.

    For the roll of an action, this takes the action again.
    """
    runner_id = record.runner.id
    if record.kind != "action":
        request = find_roll_request(state, runner_id)
        check_name = request.check.name if request and request.check else None
        return request if request and (request.kind, check_name) == (record.kind, record.check) else None
    for action, _ in list_available_actions(state, runner_id):
        if action.name == record.check:
            return start_action(state, runner_id, action, record.victim.id if record.victim else None)
    return None


def create_revisable_roll(
    roll: ResolvedRoll, base_revision: int, entry_revision: int, revision: RollRevision | None, *, has_new_dice: bool
) -> RevisableRoll | None:
    """Return the decisions that `roll` leaves open, or None for a kind of roll that has none."""
    resolution, record = roll.resolution, roll.record
    if record.kind in ("contest", "helper", "amount"):
        return None
    choices, rerolls = (revision.choices, revision.rerolls) if revision else ((), ())
    reroll_options, open_choices = [], []
    for choice, max_uses in roll.open_choices:
        if choice.reroll is not None:
            indices = list_rerollable_dice(record.plan.spec, record.dice, choice.reroll)
            max_count = get_max_picks(roll.context, choice.reroll)
            if not indices or max_count == 0 or rerolls.count(choice.name) >= max_uses:
                continue
            reroll_options.append(RerollOption(choice.name, indices, max_count))
        open_choices.append((choice, max_uses))
    needs_decision = len(resolution.victims) > 1 or any(choice.blocks_play for choice, _ in open_choices)
    return RevisableRoll(
        base_revision=base_revision,
        entry_revision=entry_revision,
        runner_id=record.runner.id,
        available_choices=tuple(choice.name for choice, max_uses in open_choices for _ in range(max_uses)),
        choices=choices,
        victims=resolution.victims,
        victim=resolution.victim,
        gm_may_add=resolution.gm_may_add,
        blocks_play=needs_decision and has_new_dice,
        rerolls=rerolls,
        reroll_options=tuple(reroll_options),
        record=record if reroll_options else None,
    )


def _split_choices(
    state: WorkingState, command: commands.Choose, roll: RevisableRoll
) -> tuple[Choice | None, list[Choice]]:
    """Return the reroll that `command` adds to `roll.rerolls`, if any, and its choices that reroll nothing."""
    choices = resolve_choices(state, command.use)
    for choice in choices:
        if choice.timing != "after":
            raise CommandError("choice_too_late", choice=choice.name)
    new_names = list((Counter(choice.name for choice in choices if choice.reroll) - Counter(roll.rerolls)).elements())
    if len(new_names) > 1:
        raise CommandError("one_reroll_at_a_time")
    if not new_names and (command.dice or command.faces):
        raise CommandError("no_reroll_chosen")
    new_reroll = state.ruleset.choices[new_names[0]] if new_names else None
    if new_reroll and all(option.choice != new_reroll.name for option in roll.reroll_options):
        raise CommandError("choice_closed", choice=create_label(new_reroll.label))
    return new_reroll, [choice for choice in choices if choice.reroll is None]
