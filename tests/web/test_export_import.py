"""Exporting, deleting and importing chases, scenes and rulesets."""

import json

from playwright.sync_api import expect

from tests.web.chase_data import build_house_ruleset, write_ruleset
from tests.web.pages import build_gm_url


def test_a_prepared_scene_is_exported_and_imported(gm):
    gm.click_button("Adjust: The rich patron")
    gm.get_field("Name of the chase").fill("Saturday")
    gm.click_button("Save for later")
    expect(gm.page.get_by_text("is among your prepared chases")).to_be_visible()
    gm.open_lobby()

    gm.click_button("New chase")
    gm.get_field("Name of the chase").fill("Saturday")
    gm.click_button("Save for later")
    gm.click_button("Keep it")
    gm.page.go_back()
    export_path = gm.download_file(lambda: gm.click_button("Export “Saturday”"))
    gm.delete_tile("Saturday")

    gm.import_file("cp1251.toml", 'name = "Суббота"'.encode("cp1251"))
    expect(gm.page.get_by_role("alert")).to_contain_text("UTF-8")
    gm.import_path(export_path)
    gm.start_scene("Saturday")
    expect(gm.get_runner("Celia").locator(".hl-edge-token")).to_be_visible()


def test_a_ruleset_imported_in_the_lobby_opens_the_setup_form(gm):
    text = b'ruleset "Long streets"\nextends physical\ntarget 9\n'
    gm.import_file("streets (1).chase", text)
    expect(gm.get_field("Rules")).to_have_value("streets")
    gm.get_field("Name").first.fill("Mara")
    gm.click_button("Start the chase")
    gm.expect_score("Mara", 0, 9)


def test_an_imported_chase_has_its_whole_log(museum_gm, engine):
    gm = museum_gm
    gm.start_turn()
    gm.roll_successes("Ines", 2)
    client = engine.connect_gm()
    chase_id = client.request("lobby")["chases"][0]["chase"]
    for total in range(120):
        client.send_command(chase_id, "set", runner="Tom", total=(total + 1) % 2)
    export_path = gm.download_file(lambda: gm.open_tool("Export the chase"))
    gm.open_lobby()
    gm.delete_tile("Museum")

    gm.import_path(export_path)
    gm.expect_score("Ines", 2)
    expect(gm.log.locator(".hl-entry-roll")).to_have_count(0)
    while not gm.log.locator(".hl-entry-roll").count():
        entry_count = gm.log.locator(".hl-entry").count()
        gm.click_button("Show earlier")
        expect(gm.log.locator(".hl-entry")).not_to_have_count(entry_count)


def test_an_import_is_split_between_characters(gm):
    text = "a" + "😀" * 500_000
    requests = gm.page.evaluate(
        """async (text) => {
          const { importFile } = await import("/ui/core/files.js");
          const requests = [];
          await importFile({ sendRequest: async (_, fields) => requests.push(fields) }, text);
          return requests;
        }""",
        text,
    )
    assert "".join(request["text"] for request in requests) == text
    assert [(request["part"], request["last"]) for request in requests] == [(0, False), (1, False), (2, True)]


def test_the_menu_exports_json_and_a_markdown_log_for_each_audience(start_chase):
    remote_gm = start_chase()
    gm = remote_gm.open_chase_page()
    remote_gm.send_command(gm, "set", runner="Guard", name="Werewolf", hidden="all")
    gm.start_turn()

    def download_export(label):
        with gm.page.expect_download() as download:
            gm.open_tool(label)
        expect(gm.dialog).to_have_count(0)
        return download.value.suggested_filename, download.value.path().read_text("utf-8")

    file_name, player_log = download_export("Save the log for the players (Markdown)")
    assert file_name == "museum.md"
    assert player_log.startswith("# Museum")
    assert "hall of whales" in player_log
    assert "Werewolf" not in player_log

    file_name, gm_log = download_export("Save the log with its secrets (Markdown)")
    assert file_name.endswith(".md")
    assert "hall of whales" in gm_log
    assert "Werewolf" in gm_log

    file_name, text = download_export("Export the chase")
    assert file_name.startswith("museum.")
    assert file_name.endswith(".json")
    assert [step["revision"] for step in json.loads(text)["steps"]] == [0, 1, 2]


def test_an_export_of_several_parts_is_imported_in_several_parts(engine, start_chase, open_new_page):
    # An export contains its ruleset's text. These comments take 1.2 MB in UTF-8, which is more than one part.
    comments = f"# {'😀' * 990}\n" * 300
    write_ruleset(engine, "large", build_house_ruleset(target=6) + comments)
    remote_gm = start_chase(ruleset="large")
    remote_gm.client.send_command(remote_gm.chase_id, "set", runner="Tom", total=2)
    gm, request_types = open_new_page(), []
    gm.page.on(
        "websocket",
        lambda socket: socket.on("framesent", lambda text: request_types.append(json.loads(text)["type"])),
    )
    gm.page.goto(build_gm_url(engine))

    export_path = gm.download_file(lambda: gm.click_button("Export “Museum”"))
    assert request_types.count("export") == 2
    assert export_path.read_text("utf-8").count("😀") == comments.count("😀")
    gm.delete_tile("Museum")

    gm.import_path(export_path)
    gm.expect_score("Tom", 2)
    assert request_types.count("import") == 2
    second_export_path = gm.download_file(lambda: gm.open_tool("Export the chase"))
    assert json.loads(second_export_path.read_bytes()) == json.loads(export_path.read_bytes())
