"""The input of a search: a chase in play or a scene, the prey whose chance counts, and the target for it."""

from collections.abc import Sequence
from typing import NamedTuple

from headlong.deadline import Deadline
from headlong.forecast.fairness.edits import apply_scene_edits, build_command, build_scene_edits
from headlong.forecast.fairness.parameters import Edit
from headlong.language.model.ruleset import Ruleset
from headlong.play.handlers.setup import create_initial_state
from headlong.play.input.lookup import resolve_running_runner
from headlong.play.input.scene import Scene
from headlong.play.mechanics.teams import list_members
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError
from headlong.play.model.state import ChaseState
from headlong.play.reducer import apply_to_state, create_first_step


class FairnessProblem(NamedTuple):
    """Holds only picklable values, so that a worker process can receive it."""

    state: ChaseState  # that has the values to edit. For a scene, before any rule is applied
    scene: Scene | None  # None for a chase in play
    prey_ids: list[int]  # the mean of their chances counts
    target_chance: float

    def apply_edits(self, ruleset: Ruleset, edits: Sequence[Edit]) -> ChaseState:
        """Return the state that play would continue from after `edits`. Raise CommandError if they are refused."""
        if self.scene is not None:
            scene = apply_scene_edits(self.scene, build_scene_edits(ruleset, self.state, edits))
            return create_first_step(ruleset, scene).state
        return apply_to_state(ruleset, self.state, build_command(ruleset, self.state, edits)) if edits else self.state


def create_chase_problem(
    ruleset: Ruleset, state: ChaseState, target_chance: float, prey_id_or_name: int | str | None
) -> FairnessProblem:
    """The chance is that of one prey's team or, for None, of all running prey. Raise CommandError if there is none."""
    working_state = WorkingState(ruleset, state)
    if state.is_over:
        raise CommandError("over")
    prey_ids = working_state.list_running("prey")
    if prey_id_or_name is not None:
        if (prey_id := resolve_running_runner(working_state, prey_id_or_name)) not in prey_ids:
            raise CommandError("fair_not_prey", runner=working_state.create_reference(prey_id))
        prey_ids = list_members(working_state, prey_id)
    return FairnessProblem(state, None, prey_ids, target_chance)


def create_scene_problem(
    ruleset: Ruleset, scene: Scene, deadline: Deadline, target_chance: float, prey_id_or_name: int | str | None
) -> FairnessProblem:
    """As `create_chase_problem`. The names in `scene` must be spelled as `ruleset` declares them."""
    if create_first_step(ruleset, scene, deadline).state.is_over:
        raise CommandError("over")
    state = create_initial_state(ruleset, scene, deadline).to_state()
    return create_chase_problem(ruleset, state, target_chance, prey_id_or_name)._replace(scene=scene)
