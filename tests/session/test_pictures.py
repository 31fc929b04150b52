"""Uploaded pictures: what is accepted, who can read one, how long it is stored, and its export."""

import json
import sqlite3
from base64 import b64encode
from contextlib import closing

import pytest

from headlong import limits
from tests.support.chases import create_duel_scene
from tests.support.pictures import create_png, download_picture, upload_picture


def create_route_scene(*images, hidden_index=None):
    locations = [
        {"name": f"Stretch {index}", "image": image, "hidden": index == hidden_index}
        for index, image in enumerate(images)
    ]
    runners = [{"name": "Mara", "side": "prey", "players": ["Ann"]}, {"name": "Guard", "side": "pursuer"}]
    return create_duel_scene(name="Docks", location=locations, runner=runners, edge="Mara")


def assert_not_stored(gm, image):
    assert gm.expect_refusal("picture", image=image).code == "no_picture"


def export_parts(gm, request_type, **fields):
    parts = [gm.request(request_type, cursor="", **fields)]
    while parts[-1]["next"]:
        parts.append(gm.request(request_type, cursor=parts[-1]["next"], **fields))
    return [part["text"] for part in parts]


@pytest.mark.parametrize(
    "data", [b"", b'<svg xmlns="http://www.w3.org/2000/svg"/>', b"<html>GIF89a", b"RIFF\0\0\0\0WAVEfmt ", b"\x89PNG"]
)
def test_a_file_that_is_no_raster_picture_is_refused(gm, data):
    assert gm.expect_refusal("upload_picture", data=b64encode(data).decode()).code == "not_a_picture"


def test_a_picture_within_the_limit_is_read_back_whole(gm):
    data = create_png().ljust(limits.MAX_PICTURE_BYTES, b"\1")
    image = upload_picture(gm, data)
    assert download_picture(gm, image) == data
    assert gm.request("picture", image=image)["media_type"] == "image/png"
    assert gm.expect_refusal("picture", image=image, part=20).code == "no_picture"
    refusal = gm.expect_refusal("upload_picture", data=b64encode(data + b"\1").decode())
    assert (refusal.code, "5 MB" in refusal.text) == ("picture_too_large", True)
    assert gm.expect_refusal("upload_picture", data="не base64").code == "not_a_picture"


def test_a_player_reads_only_the_pictures_of_revealed_locations(engine, gm):
    visible, hidden, unrelated = (upload_picture(gm, create_png(seed)) for seed in range(3))
    chase = gm.start(create_route_scene(visible, hidden, hidden_index=1))
    ann, stranger = engine.connect_player("Ann"), engine.connect_player("Ben")

    def assert_concealed(image):
        assert ann.expect_refusal("chase_picture", chase=chase, image=image).code == "no_picture"
        assert gm.expect_refusal("chase_picture", chase=chase, image=image, player="Ann").code == "no_picture"

    assert download_picture(ann, visible, chase=chase) == create_png(0)
    assert hidden not in json.dumps(ann.watch(chase))
    assert_concealed(hidden)
    assert_concealed(unrelated)
    assert ann.expect_refusal("picture", image=hidden).code == "gm_only"
    assert ann.expect_refusal("upload_picture", data=b64encode(create_png()).decode()).code == "gm_only"
    assert stranger.expect_refusal("chase_picture", chase=chase, image=visible).code == "no_chase"
    gm.send_command(chase, "edit_location", location=1, hidden=False)
    assert download_picture(ann, hidden, chase=chase) == create_png(1)
    gm.send_command(chase, "undo")
    assert_concealed(hidden)


def test_a_picture_is_erased_with_its_last_user(engine, gm):
    shared, scene_only, added, pending = (upload_picture(gm, create_png(seed, 40, 40)) for seed in range(4))
    version = gm.request("save_scene", scene=create_route_scene(shared, scene_only))["version"]
    gm.request("save_scene", scene=create_route_scene(scene_only, shared), version=version)
    chase = gm.start(create_route_scene(shared))
    gm.send_command(chase, "edit_location", location=0, image=added)
    gm.request("delete_scene", name="Docks")
    assert_not_stored(gm, scene_only)
    assert download_picture(gm, shared) == create_png(0, 40, 40), "an undo would show it again"
    gm.request("delete", chase=chase)
    assert_not_stored(gm, shared)
    assert_not_stored(gm, added)
    assert download_picture(gm, pending) == create_png(3, 40, 40)
    stored_bytes = b"".join(path.read_bytes() for path in engine.data.glob("*.sqlite*"))
    assert [create_png(seed, 40, 40)[60:100] in stored_bytes for seed in range(4)] == [False, False, False, True]


def test_a_picture_that_a_save_removes_can_be_restored_until_it_expires(gm, monkeypatch):
    image = upload_picture(gm, create_png())
    version = None
    for saved_image in image, None, image:
        version = gm.request("save_scene", scene=create_route_scene(saved_image), version=version)["version"]
        assert download_picture(gm, image) == create_png()
    monkeypatch.setattr(limits, "PENDING_PICTURE_SECONDS", -1)
    gm.request("save_scene", scene=create_route_scene(None), version=version)
    assert_not_stored(gm, image)


def test_an_upload_that_gets_no_user_expires(engine, gm, monkeypatch):
    monkeypatch.setattr(limits, "PENDING_PICTURE_SECONDS", -1)
    used, unused = upload_picture(gm, create_png(0)), upload_picture(gm, create_png(1))
    gm.start(create_route_scene(used))
    engine.restart()
    gm = engine.connect_gm()
    assert download_picture(gm, used) == create_png(0)
    assert_not_stored(gm, unused)


def test_pictures_past_the_total_limit_change_nothing(gm, monkeypatch):
    images = [upload_picture(gm, create_png(seed)) for seed in range(2)]
    monkeypatch.setattr(limits, "MAX_TOTAL_PICTURE_BYTES", len(create_png()))
    assert gm.expect_refusal("save_scene", scene=create_route_scene(*images)).code == "pictures_too_large"
    chase = gm.start(create_route_scene(images[0]))
    command = {"do": "add_location", "name": "Pier", "image": images[1]}
    assert gm.expect_refusal("command", chase=chase, command=command).code == "pictures_too_large"
    assert gm.send_command(chase, "add_location", name="Pier", image=images[0]) == 1


@pytest.mark.parametrize("kind", ["scene", "chase"])
def test_an_export_carries_its_pictures_whole_or_in_parts(gm, monkeypatch, kind):
    images = [upload_picture(gm, create_png(seed)) for seed in range(3)]
    if kind == "scene":
        gm.request("save_scene", scene=create_route_scene(*images, "maps/pier.webp"))
        export_type, delete_type, fields = "export_scene", "delete_scene", {"name": "Docks"}
    else:
        export_type, delete_type, fields = "export", "delete", {"chase": gm.start(create_route_scene(*images[:2]))}
        gm.send_command(fields["chase"], "edit_location", location=0, image=images[2])
    text = gm.request(export_type, **fields)["text"]
    monkeypatch.setattr(limits, "EXPORT_PART_BYTES", 1)
    parts = export_parts(gm, export_type, **fields)
    assert (len(parts) >= len(images), "".join(parts)) == (True, text)
    gm.request(delete_type, **fields)

    edited = json.loads(text)
    edited["pictures"][0] = b64encode(b"<svg/>").decode()
    assert gm.expect_refusal("import", text=json.dumps(edited)).code == "not_a_picture"
    assert_not_stored(gm, images[1])
    imported = gm.request("import", text=text)
    assert [download_picture(gm, image) for image in images] == [create_png(seed) for seed in range(3)]
    gm.request(delete_type, **dict.fromkeys(fields, imported[kind]))
    assert_not_stored(gm, images[0])


def test_a_scene_that_changes_between_two_parts_is_not_exported(gm, monkeypatch):
    monkeypatch.setattr(limits, "EXPORT_PART_BYTES", 1)
    images = [upload_picture(gm, create_png(seed)) for seed in range(2)]
    version = gm.request("save_scene", scene=create_route_scene(*images))["version"]
    cursor = gm.request("export_scene", name="Docks", cursor="")["next"]
    gm.request("save_scene", scene=create_route_scene(*reversed(images)), version=version)
    assert gm.expect_refusal("export_scene", name="Docks", cursor=cursor).code == "bad_cursor"


def test_a_database_without_the_picture_tables_opens(engine, gm):
    chase = gm.start(create_route_scene(None))
    engine.stop()
    [path] = engine.data.glob("*.sqlite*")
    with closing(sqlite3.connect(path)) as connection:
        for table in "pictures", "pending_pictures", "chase_pictures", "scene_pictures":
            connection.execute(f"DROP TABLE {table}")
    gm = engine.start().connect_gm()
    image = upload_picture(gm, create_png())
    gm.send_command(chase, "edit_location", location=0, image=image)
    assert download_picture(gm, image, chase=chase) == create_png()
