"""A ruleset that is slow to compile or to play delays no other chase for long."""

import pytest

from headlong import deadline, limits
from headlong.language import loader
from headlong.session import time_slices
from tests.support.chases import POOL, create_duel_scene, fetch_view, fetch_whole_log

LARGE_DEFINITIONS = "define d0 = self.beats + turn\n" + "".join(
    f"define d{n + 1} = max(d{n}, d{n})\n" for n in range(6)
)


TARGET_ROWS = "category c\n" + "+min(1, d6)\n" * 40


COMPLICATIONS = "".join(f"complication c{n}\npool {POOL}\n" for n in range(900))


FREEZE_EFFECTS = "add 1 to beats\nfreeze the target\n" * 200


# Without a deadline, each would keep the engine busy for minutes.
SLOW_RULES = {
    "start": TARGET_ROWS + "at start of chase for each runner\n" + FREEZE_EFFECTS,
    "command": TARGET_ROWS + "at start of turn for each runner\n" + FREEZE_EFFECTS,
    "offers": COMPLICATIONS + "modifier m\n" + "+min(1, d6) dice\n" * 40,
}


@pytest.fixture
def compile_calls(engine, monkeypatch):
    """For each load of a user's ruleset, whether it ran on the event loop. Every load calls `resolve_chain`."""
    calls, resolve_chain = [], loader.resolve_chain

    def record_call(first, *arguments, **keywords):
        if not first.is_bundled:
            calls.append(not engine.loop.is_in_executor)
        return resolve_chain(first, *arguments, **keywords)

    monkeypatch.setattr(loader, "resolve_chain", record_call)
    return calls


@pytest.fixture
def cpu_clock(monkeypatch):
    """A list whose one item is the time that deadlines and time slices read."""
    clock = [0]
    for module, name in (deadline, "thread_time"), (deadline, "monotonic"), (time_slices, "thread_time"):
        monkeypatch.setattr(module, name, lambda: clock[0])
    return clock


def test_no_user_ruleset_is_compiled_on_the_event_loop(engine, compile_calls):
    gm, scene = engine.connect_gm(), create_duel_scene(ruleset="house")
    gm.request("lobby")
    gm.request("save_ruleset", name="house", text="extends physical\ntarget 8", version=None)
    gm.request("new_ruleset", name="child", extends="house")
    gm.request("form", ruleset="house")
    gm.request("export_ruleset", name="child")
    gm.request("try_scene", scene=scene, odds=False)
    gm.request("save_scene", scene=scene)
    gm.request("import", text=gm.request("export_scene", name="Duel")["text"].replace("target 8", "target 9"))
    chase = gm.start(scene)
    gm.watch(chase)
    gm.request("preview_swap", chase=chase, command={"do": "swap", "ruleset": "house_2"})
    gm.send_command(chase, "swap", ruleset="house_2")
    imported_chase = gm.request(
        "import", text=gm.request("export", chase=chase)["text"].replace("target 8", "target 7")
    )["chase"]
    engine.restart()
    gm = engine.connect_gm()
    assert [summary["name"] for summary in engine.connect_player("Ann").request("lobby")["chases"]] == ["Duel", "Duel"]
    assert len(fetch_whole_log(gm, chase)) == 2
    gm.send_command(imported_chase, "undo")
    assert fetch_view(gm, imported_chase)["runners"][0]["target"] == 7
    assert set(compile_calls) == {False}


@pytest.mark.parametrize("request_type", SLOW_RULES)
def test_rules_that_would_run_for_minutes_are_stopped_and_change_nothing(gm, monkeypatch, request_type):
    text = f"extends physical\n{LARGE_DEFINITIONS}{SLOW_RULES[request_type]}"
    gm.request("save_ruleset", name="slow", text=text, version=None)
    # The runners differ, so that no cached result serves two of them.
    guards = [{"name": f"Guard {index}", "side": "pursuer", "traits": {"wits": index}} for index in range(90)]
    scene = create_duel_scene(ruleset="slow", runner=create_duel_scene()["runner"] + guards)
    fields = {"scene": scene} if request_type == "start" else {"chase": gm.start(scene)}
    if request_type == "command":
        fields["command"] = {"do": "declare", "pool": POOL}
    with monkeypatch.context() as patch:
        patch.setattr(limits, "REQUEST_TIMEOUT_SECONDS", 0.05)
        refusal = gm.expect_refusal(request_type, **fields)
    assert (refusal.code, "limit of 0.05 " in refusal.text) == ("too_slow", True)
    if "chase" in fields:
        assert len(fetch_whole_log(gm, fields["chase"])) == 1
    assert gm.send_command(gm.start(create_duel_scene()), "declare", pool=POOL) == 1


@pytest.mark.parametrize(("seconds_per_target", "expected_code"), [(2, None), (3, "too_slow")])
def test_a_deadline_counts_its_own_time_slices_but_not_those_of_other_requests(
    engine, gm, monkeypatch, cpu_clock, seconds_per_target, expected_code
):
    def advance_clock(seconds):
        cpu_clock[0] += seconds

    def compute_slow_target(state, runner_id):
        advance_clock(seconds_per_target)
        engine.loop.call_soon(advance_clock, 100)  # another request, which runs when this one yields

    chase = gm.start(create_duel_scene(runner=[*create_duel_scene()["runner"], {"name": "Cat", "side": "pursuer"}]))
    monkeypatch.setattr(limits, "REQUEST_TIMEOUT_SECONDS", 5)
    monkeypatch.setattr(time_slices, "compute_target", compute_slow_target)
    assert gm.receive_reply(gm.send("watch", chase=chase)).get("code") == expected_code
    assert cpu_clock[0] > 200
