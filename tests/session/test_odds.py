"""Odds are computed by a job runner, and never delay play."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from tests.support.chases import POOL, create_duel_scene

CASES_DIRECTORY = Path(__file__).parents[1] / "cases"


def receive_prey_odds(client, revision, min_history_length=1):
    def is_expected(message):
        odds = message["odds"]
        return odds and odds["revision"] == revision and len(odds["prey"][0]["history"]) >= min_history_length

    return client.receive("odds", is_expected)["odds"]["prey"][0]


def test_no_job_runs_until_a_watcher_may_see_the_odds(engine, gm):
    chase = gm.start(create_duel_scene())
    engine.connect_player("Ann").watch(chase)
    gm.send_command(chase, "set", runner="Hound", total=1)
    engine.advance_time(1)
    assert engine.core.job_runners.odds.submitted_jobs == []


def test_commands_are_answered_during_a_job_and_only_the_gm_gets_its_outdated_odds(engine, gm):
    chase, ann = gm.start(create_duel_scene(share_odds=True)), engine.connect_player("Ann")
    runner = engine.core.job_runners.odds
    runner.is_running.clear()
    gm.watch(chase)
    ann.watch(chase)
    for total in range(1, 5):
        engine.advance_time(1)
        assert gm.send_command(chase, "set", runner="Fox", total=total) == total
    assert runner.submitted_jobs == ["compute_first_forecast"]
    runner.is_running.set()
    assert [gm.receive("odds")["odds"]["revision"] for _ in range(2)] == [0, 4]
    assert ann.receive("odds", lambda message: message["odds"])["odds"]["revision"] == 4


def test_a_queued_preview_is_superseded_by_a_later_one(engine, gm):
    engine.core.job_runners.odds.is_running.clear()
    request_ids = [gm.send("try_scene", scene=create_duel_scene()) for _ in range(3)]
    engine.advance_time(1)
    engine.core.job_runners.odds.is_running.set()
    has_odds = [gm.receive_reply(request_id)["result"]["odds"] is not None for request_id in request_ids]
    assert has_odds == [True, False, True]


def test_what_ifs_stop_without_a_watcher_and_resume_with_one(engine, gm):
    chase, runner = gm.start(create_duel_scene()), engine.core.job_runners.odds
    runner.is_running.clear()
    gm.watch(chase)
    engine.advance_time(1)
    gm.request("unwatch", chase=chase)
    runner.is_running.set()
    engine.advance_time(1)
    assert runner.submitted_jobs == ["compute_first_forecast"]
    gm.unread_messages.clear()
    gm.watch(chase)
    assert len(gm.receive("odds", lambda message: message["odds"]["what_if"] is not None)["odds"]["what_if"]) == 2


def test_a_preview_and_a_watched_chase_get_the_reference_odds(gm):
    scene = tomllib.loads((CASES_DIRECTORY / "duel-6-5.toml").read_text())
    (expected_chance,) = json.loads((CASES_DIRECTORY / "duel-6-5.odds.json").read_text())["prey_wins"].values()
    chases = gm.request("lobby")["chases"]
    assert gm.request("try_scene", scene=scene)["odds"]["prey"][0]["chance"] == pytest.approx(expected_chance, abs=2e-6)
    assert gm.request("try_scene", scene=scene, odds=False)["odds"] is None
    assert gm.request("lobby")["chases"] == chases
    gm.watch(gm.start(scene))
    assert receive_prey_odds(gm, 0)["chance"] == pytest.approx(expected_chance, abs=2e-6)


def create_crowd_scene():
    """Return a scene that is too large to solve."""
    runners = [
        {"name": f"{side} {index}", "side": side, "pool": 5} for side in ("prey", "pursuer") for index in range(3)
    ]
    return create_duel_scene() | {"runner": runners, "edge": "prey 0"}


@pytest.mark.slow
def test_a_chase_and_a_preview_get_an_estimate_and_then_the_same_final_odds(gm):
    request_id = gm.send("try_scene", scene=create_crowd_scene())
    estimate = gm.receive("progress", lambda progress: progress["id"] == request_id)["partial"]["odds"]
    final_odds = gm.receive_reply(request_id)["result"]["odds"]
    assert (estimate["is_final"], final_odds["is_final"]) == (False, True)
    margin = float(re.search(r"give or take ([\d.]+)%", estimate["text"])[1]) / 100
    assert estimate["prey"][0]["chance"] == pytest.approx(final_odds["prey"][0]["chance"], abs=2 * margin)

    gm.watch(gm.start(create_crowd_scene() | {"circumstances": {"danger": 1}}))
    assert not gm.receive("odds")["odds"]["is_final"]
    odds = gm.receive("odds", lambda message: message["odds"]["is_final"])["odds"]
    assert len(odds["prey"][0]["history"]) == 1


def test_a_command_cancels_the_refinement_of_the_odds_before_it(engine, gm):
    chase, runner = gm.start(create_crowd_scene()), engine.core.job_runners.odds
    runner.blocked_jobs.add("refine_forecast")
    gm.watch(chase)
    assert gm.receive("odds")["odds"]["revision"] == 0
    engine.advance_time(1)
    revision = gm.send_command(chase, "set", runner="prey 0", total=2)
    assert gm.receive("odds")["odds"]["revision"] == revision
    assert runner.submitted_jobs[:3] == ["compute_first_forecast", "refine_forecast", "compute_first_forecast"]


def test_a_request_is_cancelled_only_by_its_own_connection(engine, gm):
    engine.core.job_runners.odds.blocked_jobs.add("refine_forecast")
    request_id = gm.send("try_scene", scene=create_crowd_scene())
    gm.receive("progress")
    engine.connect_gm().request("cancel", request=request_id)
    engine.advance_time(1)
    gm.flush()
    assert gm.unread_messages == []
    gm.request("cancel", request=request_id)
    assert gm.receive_reply(request_id)["code"] == "cancelled"
    assert gm.request("cancel", request=request_id) is None
    assert gm.request("try_scene", scene=create_duel_scene())["odds"]["is_final"]


def test_what_ifs_follow_the_odds(gm):
    gm.watch(gm.start(create_duel_scene()))
    assert gm.receive("odds")["odds"]["what_if"] is None
    assert [what_if["label"] for what_if in gm.receive("odds")["odds"]["what_if"]] == [
        "With the Edge to Hound",
        "Danger: 1",
    ]


def test_shared_odds_are_withdrawn_before_the_command_that_hides_a_runner_is_answered(engine, gm):
    chase, ann = gm.start(create_duel_scene() | {"share_odds": True}), engine.connect_player("Ann")
    ann.watch(chase)
    receive_prey_odds(ann, 0)
    ann.unread_messages.clear()
    gm.send_command(chase, "set", runner="Hound", hidden="all")
    ann.flush()
    assert [message["odds"] for message in ann.unread_messages if message["type"] == "odds"][-1] is None


def test_the_history_follows_play_and_undo(gm):
    chase = gm.start(create_duel_scene())
    gm.watch(chase)
    first = receive_prey_odds(gm, 0)["chance"]
    ahead = receive_prey_odds(gm, gm.send_command(chase, "set", runner="Fox", total=3))
    assert ahead["history"] == [first, ahead["chance"]]
    behind = receive_prey_odds(gm, gm.send_command(chase, "set", runner="Hound", total=4))
    assert behind["history"] == [first, ahead["chance"], behind["chance"]]
    assert first < ahead["chance"] > behind["chance"]
    assert receive_prey_odds(gm, gm.send_command(chase, "undo")) == ahead


def test_the_history_includes_steps_played_with_no_watcher(gm):
    chase = gm.start(create_duel_scene())
    for total in 1, 2, 3:
        gm.send_command(chase, "set", runner="Fox", total=total)
    gm.watch(chase)
    history = receive_prey_odds(gm, 3, min_history_length=4)["history"]
    assert history == sorted(set(history))


def test_players_get_odds_only_while_they_are_shared_and_reveal_no_secret(engine, gm):
    chase, ann = gm.start(create_duel_scene()), engine.connect_player("Ann")
    gm.watch(chase)
    ann.watch(chase)
    receive_prey_odds(gm, 0)
    ann.flush()
    assert [message["odds"] for message in ann.unread_messages] == [None]
    for fields in {"share_odds": False}, {"runner": "Hound", "hidden": "traits"}:
        ann.unread_messages.clear()
        revision = gm.send_command(chase, "set", share_odds=True)
        assert receive_prey_odds(ann, revision) == receive_prey_odds(gm, revision)
        gm.send_command(chase, "set", **fields)
        ann.receive("odds", lambda message: message["odds"] is None)


def test_a_comparison_reports_progress_and_delays_no_command(engine, gm):
    engine.core.job_runners.comparisons.is_running.clear()
    gm.request("save_ruleset", name="longer", text='ruleset "Longer"\nextends physical\ntarget 2\n', version=None)
    gm.request("save_ruleset", name="shorter", text='ruleset "Shorter"\nextends physical\ntarget 1\n', version=None)
    chase, request_id = gm.start(create_duel_scene()), gm.send("compare", first="shorter", second="longer")
    gm.send_command(chase, "declare", pool=POOL)
    assert not [message for message in gm.unread_messages if message["type"] == "answer"]
    engine.core.job_runners.comparisons.is_running.set()
    comparison = gm.receive_reply(request_id)["result"]
    assert (comparison["first"]["label"], comparison["second"]["label"]) == ("Shorter", "Longer")
    assert comparison["first"]["cells"] != comparison["second"]["cells"]
    progress = [
        message for message in gm.unread_messages if message["type"] == "progress" and message["id"] == request_id
    ]
    assert progress[0]["done"] < progress[-1]["done"] == progress[-1]["of"]
    assert progress[0]["partial"]["first"]["cells"][0][0] is None
    assert gm.expect_refusal("compare", first="d20", second="d20", whole_scene=True).code == "whole_scene_needs_scene"
    assert gm.expect_refusal("compare", first="core", second="physical").code == "only_for_extending"
