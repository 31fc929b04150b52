"""Helpers that several test modules of play share."""

from pydantic import TypeAdapter

from headlong.protocol.view_types import ChaseView

SIDES = {"prey", "pursuer"}
VIEW_ADAPTER = TypeAdapter(ChaseView)


def assert_invariants(driver):
    state, view = driver.state, driver.get_view()
    running_ids = [runner_id for runner_id, runner in enumerate(state.runners) if runner.status == "running"]
    names = [runner["name"] for runner in view["runners"]]
    assert len(names) == len(set(names)) == sum(runner.status != "removed" for runner in state.runners)
    assert all(runner.total >= 0 for runner in state.runners)
    assert {state.runners[runner_id].side for runner_id in running_ids} in (set(), SIDES, {*SIDES, "neutral"})
    assert not running_ids or state.edge is None or state.edge in running_ids
    for runner_id in running_ids:
        mark_id = state.runners[runner_id].mark
        assert mark_id is None if state.runners[runner_id].side != "pursuer" else state.runners[mark_id].side == "prey"
        assert mark_id is None or mark_id in running_ids
    if state.turn:
        assert state.turn.queue or state.pending or state.turn.stage == "secrets"
        assert len(set(state.turn.queue) & set(running_ids)) == len(state.turn.queue)
    for team in state.teams if driver.step.ruleset.team_styles else ():
        members = [state.runners[member_id] for member_id in team.members if member_id in running_ids]
        assert not members or team.leader in running_ids
        assert len({(member.total, member.mark) for member in members}) <= 1
    assert not running_ids or any(prompt["main"] for prompt in view["prompts"]), "no prompt can advance play"
    for runner in view["runners"]:
        if runner["target"] is not None:
            assert sum(reason["amount"] for reason in runner["reasons"] if reason["counts"]) == runner["target"]
    VIEW_ADAPTER.validate_python(driver.get_view("players", "ru"), strict=True)


def downgrade_to_format_1(driver):
    """Remove from every step the fields that format 1 did not store."""

    def downgrade_runner(runner):
        return runner._replace(final_target=None, profile=runner.profile._replace(initial_mark=None, sheet=None))

    driver.steps = [
        step._replace(state=step.state._replace(runners=tuple(map(downgrade_runner, step.state.runners))))
        for step in driver.steps
    ]
    return driver


def get_sheet_changes(driver):
    """Return what the chase has changed on the first runner's linked sheet."""
    return driver.get_view()["runners"][0]["changes"]
