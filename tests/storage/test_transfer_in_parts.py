"""Exports with a cursor, and imports with an upload id."""

import asyncio
import json
import random

import pytest

from headlong import limits
from headlong.protocol.errors import RequestError
from headlong.session.uploads import Uploads
from tests.storage.support import expand_export, iterate_export_parts, split_into_uploads
from tests.support.chases import create_duel_scene, fetch_view, fetch_whole_log, play_commands
from tests.support.server_process import ServerProcess


@pytest.fixture(scope="module")
def small_part_engine(tmp_path_factory):
    directory = tmp_path_factory.mktemp("parts") / "data"
    engine = ServerProcess(directory, EXPORT_PART_BYTES=300, MAX_IMPORT_BYTES=2**20, MAX_UPLOADS=2).start()
    yield engine
    engine.close()
    engine.assert_no_traceback()


@pytest.fixture
def gm(small_part_engine):
    return small_part_engine.connect_gm()


def export_text(gm, chase, **fields):
    return gm.request("export", chase=chase, **fields)["text"]


@pytest.mark.parametrize("format", ["json", "markdown"])
def test_parts_join_to_the_file_as_of_the_first_part(gm, format):
    chase = gm.start(create_duel_scene(about="Ночь 🌙"))
    play_commands(gm, chase, 35)
    gm.send_command(chase, "undo")
    expected, parts = export_text(gm, chase, format=format), []
    for part in iterate_export_parts(gm, chase, format=format):
        parts.append(part)
        gm.send_command(chase, "undo" if len(parts) % 3 else "redo")
    assert len(parts) > 3
    assert "".join(parts) == expected != export_text(gm, chase, format=format)


def test_a_cursor_can_be_reused_after_a_restart_but_not_altered(small_part_engine, gm):
    chase = gm.start(create_duel_scene())
    play_commands(gm, chase, 3)
    cursor = gm.request("export", chase=chase, cursor="")["next"]
    expected = gm.request("export", chase=chase, cursor=cursor)
    small_part_engine.restart()
    gm = small_part_engine.connect_gm()
    assert gm.request("export", chase=chase, cursor=cursor) == expected
    for altered in "nonsense", "json:0:3", "json:3:2", "json:1:4", "markdown:1:3":
        assert gm.expect_refusal("export", chase=chase, cursor=altered).code == "bad_cursor"
    gm.request("delete", chase=chase)
    assert gm.expect_refusal("export", chase=chase, cursor=cursor).code == "no_chase"


def test_json_for_players_is_refused(gm):
    chase = gm.start(create_duel_scene(hound={"hidden": "all"}))
    for fields in {}, {"format": "json"}, {"cursor": ""}:
        assert gm.expect_refusal("export", chase=chase, audience="players", **fields).code == "export_not_redacted"
    assert "Hound" in export_text(gm, chase) == export_text(gm, chase, audience="gm")


def test_a_step_is_exported_as_its_changes(gm):
    chase = gm.start(create_duel_scene())
    gm.send_command(chase, "set", runner="Hound", total=2)
    assert json.loads(export_text(gm, chase))["steps"][1]["changes"] == {"/runners/1/total": 2}


@pytest.mark.parametrize(
    "changes",
    [{"/runners/9/total": 1}, {"/runners/-1/total": 1}, {"/turns/x": 1}, {"": {}}, {"/new": 1}, {"/turns": "1"}, None],
)
def test_invalid_changes_are_refused(gm, changes):
    chase = gm.start(create_duel_scene())
    play_commands(gm, chase, 1)
    content = json.loads(export_text(gm, chase))
    content["steps"][1]["changes"] = changes
    refusal = gm.expect_refusal("import", text=json.dumps(content))
    assert (refusal.code, "steps.1" in refusal.text) == ("bad_export", True)


def test_a_reformatted_export_is_imported(gm):
    chase = gm.start(create_duel_scene())
    play_commands(gm, chase, 5)
    copy = gm.request("import", text=json.dumps(expand_export(export_text(gm, chase)), indent=1, sort_keys=True))[
        "chase"
    ]
    assert fetch_whole_log(gm, copy) == fetch_whole_log(gm, chase)


def test_resent_parts_have_no_second_effect_even_on_another_connection(small_part_engine, gm):
    chase = gm.start(create_duel_scene(about="Ночь 🌙"))
    play_commands(gm, chase, 40)
    text, chase_count = export_text(gm, chase), len(gm.request("lobby")["chases"])
    *parts, last_part = split_into_uploads("\ufeff" + text, 9_000)
    other = small_part_engine.connect_gm()
    for part in parts:
        assert gm.request("import", **part) == other.request("import", **part) == {"chase": None, "scene": None}
    requests = [(client, client.send("import", **last_part)) for client in (gm, other)]
    (copy,) = {client.receive_reply(request)["result"]["chase"] for client, request in requests}
    assert gm.request("import", **last_part)["chase"] == copy
    assert len(gm.request("lobby")["chases"]) == chase_count + 1
    assert (export_text(gm, copy), fetch_view(gm, copy)) == (text, fetch_view(gm, chase))


def test_a_scene_is_imported_in_parts(gm):
    parts = split_into_uploads('name = "Parted"\nruleset = "physical"\nrunner = [{name = "A", side = "prey"}]', 30)
    results = [gm.request("import", **part)["scene"] for part in [*parts, parts[-1]]]
    assert results == [None, None, "Parted", "Parted"]


def test_gaps_changed_parts_and_evicted_uploads_are_refused(gm):
    gapped, changed, evicted, *others = (split_into_uploads("abc", 1) for _ in range(5))
    gm.request("import", **gapped[0])
    assert gm.expect_refusal("import", **gapped[2]).code == "upload_incomplete"
    gm.request("import", **changed[0])
    assert gm.expect_refusal("import", **changed[0] | {"text": "x"}).code == "upload_incomplete"
    for parts in evicted, *others:
        gm.request("import", **parts[0])
    assert gm.expect_refusal("import", **evicted[1]).code == "upload_incomplete"


def test_an_upload_past_the_limit_is_refused(gm):
    first, second = split_into_uploads("x" * (2**20 + 1), 1_000_000)
    gm.request("import", **first)
    assert "limit of 1 MB" in gm.expect_refusal("import", **second).text


def test_a_small_file_cannot_expand_past_the_limit(gm):
    """Each keyframe stores the incompressible state again."""
    content = json.loads(export_text(gm, gm.start(create_duel_scene())))
    first = content["steps"][0]
    first["state"]["runners"][0]["profile"]["players"] = [random.Random(n).randbytes(900).hex() for n in range(200)]
    unchanged = {key: value for key, value in first.items() if key != "state"} | {"changes": {}}
    content["steps"] += [unchanged | {"revision": revision} for revision in range(1, 300)]
    assert len(text := json.dumps(content)) < 2**20
    assert gm.expect_refusal("import", text=text).code == "import_too_large"


@pytest.mark.parametrize("fields", [{"text": ""}, {"text": "\ufeff \r\n"}, {"text": "", "upload": "u", "last": True}])
def test_an_empty_file_is_named_as_empty(gm, fields):
    assert "is empty" in gm.expect_refusal("import", **fields).text


def test_an_idle_upload_is_discarded(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_IDLE_SECONDS", 0)

    async def resume_after_expiry():
        uploads = Uploads(tmp_path)
        uploads.add_part("upload", 0, b"a", is_last=False)
        await asyncio.sleep(0.001)  # Timers fire in order, so the expiry has run.
        uploads.add_part("upload", 1, b"b", is_last=True)

    with pytest.raises(RequestError, match="does not continue"):
        asyncio.run(resume_after_expiry())
    assert list(tmp_path.iterdir()) == []
