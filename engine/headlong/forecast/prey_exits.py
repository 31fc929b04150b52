"""Finds the prey who have escaped, and the locations at which others have lost. A location is an index of the route."""

from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import ChaseState


def find_turn_location(state: ChaseState | WorkingState) -> int | None:
    """Return the index of the current turn's location or, between turns, of the next one's."""
    locations = state.route.locations
    if state.turn is None:
        return state.route.next_index if state.route.next_index < len(locations) else None
    return next((index for index, location in enumerate(locations) if location.id == state.turn.location_id), None)


def list_prey_exits(state: WorkingState, turn_location: int | None) -> tuple[list[int], list[tuple[int, int]]]:
    """Return the ids of the prey who have escaped, and (id, location) of those who have lost at a location.

    That is their position on a route, and otherwise `turn_location`.
    """
    escaped_ids, catches, location_count = [], [], len(state.route.locations)
    for runner_id, runner in enumerate(state.runners):
        if runner.status == "won" and runner.side == "prey":
            escaped_ids.append(runner_id)
        elif runner.status == "lost" and location_count:
            if state.ruleset.movement == "route":
                catches.append((runner_id, min(int(runner.position or 0), location_count - 1)))
            elif turn_location is not None:
                catches.append((runner_id, turn_location))
    return escaped_ids, catches
