"""Who may answer a runner's prompts, and what those prompts may disclose."""

from collections.abc import Iterable

from headlong.play.handlers.permissions import get_controlling_players
from headlong.play.mechanics.working_state import WorkingState
from headlong.views.localization import Localizer


def list_players(state: WorkingState, *runner_ids: int) -> list[str]:
    """Return the players who control any of the runners, without duplicates."""
    return list(
        {player: None for runner_id in runner_ids for player in get_controlling_players(state.runners[runner_id])}
    )


def filter_controllable(state: WorkingState, localizer: Localizer, runner_ids: Iterable[int]) -> list[int]:
    """Return the runners that someone in the audience can act for. Prompts for the others need not be computed."""
    return [
        runner_id for runner_id in runner_ids if localizer.is_gm or get_controlling_players(state.runners[runner_id])
    ]


def has_hidden_traits(state: WorkingState, localizer: Localizer, runner_id: int) -> bool:
    return not localizer.can_see_runner_part(state.runners[runner_id].profile.hidden, "traits")


def is_runner_visible(state: WorkingState, localizer: Localizer, runner_id: int) -> bool:
    return localizer.can_see_runner_part(state.runners[runner_id].profile.hidden, "track")


def can_type_faces(state: WorkingState, localizer: Localizer) -> bool:
    return localizer.is_gm or state.scene.real_dice
