"""Authorizes a player's commands. A player may propose a turn and act for their own runners; the GM may do anything."""

from headlong.play.handlers.team_commands import resolve_team
from headlong.play.input import commands
from headlong.play.input.lookup import resolve_runner
from headlong.play.input.structure_commands import Join, Split
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.play.model.state import Runner
from headlong.play.model.steps import RevisableRoll

# The commands that a player may send for a runner of their own.
_RUNNER_COMMANDS = (
    commands.Guess, commands.Roll, commands.Act, commands.Choose, commands.Mark, commands.GiveUp, Split, Join,
)  # fmt: skip


def get_controlling_players(runner: Runner) -> tuple[str, ...]:
    """Return the players who may act for `runner`. A wholly hidden runner has none: acting would reveal them."""
    return () if runner.profile.hidden == "all" else runner.profile.players


def _is_controlled_by(state: WorkingState, runner_id: int, player: str) -> bool:
    return player in get_controlling_players(state.runners[runner_id])


def list_controlled_runners(state: WorkingState, player: str) -> list[int]:
    return [runner_id for runner_id in state.list_present() if _is_controlled_by(state, runner_id, player)]


def resolve_controlled_runner(state: WorkingState, id_or_name: int | str, player: str) -> int:
    """Return the runner's id. Raise CommandError if `player` may not act for that runner."""
    runner_id = resolve_runner(state, id_or_name, as_player=True)
    if not _is_controlled_by(state, runner_id, player):
        raise CommandError("not_yours", runner=state.create_reference(runner_id))
    return runner_id


def check_permissions(
    state: WorkingState, command: commands.Command, player: str, revisable_roll: RevisableRoll | None
) -> None:
    """Raise CommandError if `player` may not send `command`, or if it names a runner who is hidden from players."""
    if isinstance(command, _RUNNER_COMMANDS):
        resolve_controlled_runner(state, command.runner, player)
    elif not isinstance(command, commands.Declare):
        raise CommandError("gm_only")
    has_faces = isinstance(command, commands.Roll | commands.Act | commands.Choose) and command.faces is not None
    if has_faces and not state.scene.real_dice:
        raise CommandError("no_real_dice")
    if isinstance(command, commands.Act) and command.victim is not None:
        resolve_runner(state, command.victim, as_player=True)
    if isinstance(command, Join):
        resolve_team(state, command.team, as_player=True)
    if isinstance(command, commands.Mark):
        resolve_runner(state, command.prey, as_player=True)
    if isinstance(command, commands.Choose):
        if not isinstance(command.impose, bool):
            resolve_runner(state, command.impose, as_player=True)
    elif (
        revisable_roll is not None
        and revisable_roll.blocks_play
        and not _is_controlled_by(state, revisable_roll.runner_id, player)
    ):
        # Any other command discards the pending choice. Only the GM may discard another player's.
        raise CommandError("choice_pending", runner=state.create_reference(revisable_roll.runner_id))
