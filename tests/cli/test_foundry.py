import hashlib
import json
import re
import zipfile

import pytest


def read_files(directory):
    return {
        path.relative_to(directory).as_posix(): path.read_bytes() for path in directory.rglob("*") if path.is_file()
    }


@pytest.fixture
def foundry(terminal):
    (terminal.directory / "Foundry/Data/modules/other").mkdir(parents=True)
    return terminal.directory / "Foundry"


@pytest.mark.parametrize("given", ["", "Data", "Data/modules"])
def test_the_installed_module_holds_every_file_that_it_names(terminal, foundry, given):
    terminal.run_successfully("foundry", "install", foundry / given)
    module = foundry / "Data/modules/headlong"
    assert sorted(path.name for path in module.parent.iterdir()) == ["headlong", "other"]
    manifest = json.loads((module / "module.json").read_bytes())
    assert manifest["id"] == module.name
    named = [module / path for path in (*manifest["esmodules"], *manifest["styles"])]
    named += [module / language["path"] for language in manifest["languages"]]
    for file in (*module.rglob("*.js"), *module.rglob("*.css")):
        imports = re.findall(r'^(?:@?import |\} from ).*?"(.+?)"', file.read_text(encoding="utf-8"), re.M)
        named += [file.parent / path for path in imports]
    assert [path for path in named if not path.is_file()] == []
    assert not list(module.rglob("*.py*"))


def test_an_upgrade_removes_only_the_files_that_were_installed(terminal, foundry):
    terminal.run_successfully("foundry", "install", foundry)
    module = foundry / "Data/modules/headlong"
    installed = read_files(module)
    earlier_files = {"obsolete/old.js": b"old", "foundry/main.js": b"old", "edited-old.js": b"old"}
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in earlier_files.items()}
    index = module / "installed-files.json"
    index.write_text(json.dumps(json.loads(index.read_bytes()) | digests | {"../other/x.js": digests["edited-old.js"]}))
    user_files = {"notes.txt": b"mine", ".git/HEAD": b"ref", "lang/de.json": b"{}", "edited-old.js": b"mine"}
    for name, content in (earlier_files | user_files | {"styles/cards.css": b"mine", "../other/x.js": b"old"}).items():
        terminal.write(module / name, content.decode())
    assert "cards.css.backup-1" in terminal.run_successfully("foundry", "install", foundry)
    assert read_files(module) == installed | user_files | {"styles/cards.css.backup-1": b"mine"}
    assert not (module / "obsolete").exists()
    assert (module.parent / "other/x.js").exists()


def test_an_upgrade_from_a_copy_with_no_file_index_deletes_nothing(terminal, foundry):
    module = foundry / "Data/modules/headlong"
    for name, text in {"module.json": '{"id": "headlong"}', "notes.txt": "mine", "foundry/main.js": "old"}.items():
        terminal.write(module / name, text)
    terminal.run_successfully("foundry", "install", foundry)
    assert (module / "notes.txt").read_text() == "mine"
    assert (module / "foundry/main.js").read_text(encoding="utf-8") != "old"


@pytest.mark.parametrize("manifest", ['{"id": "other"}', "[]", "broken"])
def test_another_module_is_not_replaced(terminal, foundry, manifest):
    terminal.write("Foundry/Data/modules/headlong/module.json", manifest)
    assert "another module" in terminal.run_failing("foundry", "install", foundry)
    assert read_files(foundry) == {"Data/modules/headlong/module.json": manifest.encode()}


def test_nothing_is_written_through_a_link(terminal, foundry):
    terminal.write("Foundry/Data/modules/headlong/module.json", '{"id": "headlong"}')
    terminal.write("Themes/cards.css", "mine")
    (foundry / "Data/modules/headlong/styles").symlink_to(terminal.directory / "Themes")
    assert "is a link" in terminal.run_failing("foundry", "install", foundry)
    assert read_files(terminal.directory / "Themes") == {"cards.css": b"mine"}


def test_it_replaces_nothing_but_a_module(terminal, foundry):
    terminal.write("Foundry/Data/modules/headlong/notes.txt", "mine")
    assert "not a Foundry module" in terminal.run_failing("foundry", "install", foundry)
    assert read_files(foundry) == {"Data/modules/headlong/notes.txt": b"mine"}


def test_a_directory_that_is_not_foundrys_is_refused(terminal):
    terminal.write("Documents/letter.txt", "")
    assert "holds no Data" in terminal.run_failing("foundry", "install", "Documents")
    assert "User Data Path" in terminal.run_failing("foundry", "install")
    assert not terminal.home.exists()


def test_it_follows_foundry_to_where_its_data_was_moved(terminal, foundry):
    usual = re.search(r"is not at (.*?)\. Foundry", terminal.run_failing("foundry", "install"))[1]
    terminal.write(f"{usual}/Config/options.json", json.dumps({"dataPath": str(foundry)}))
    terminal.run_successfully("foundry", "install")
    assert (foundry / "Data/modules/headlong/module.json").is_file()


def test_the_zip_unpacks_to_the_installed_module(terminal, foundry):
    terminal.run_successfully("foundry", "install", foundry)
    terminal.run_successfully("foundry", "zip", "module.zip")
    zipfile.ZipFile(terminal.directory / "module.zip").extractall(terminal.directory / "unpacked")
    assert read_files(terminal.directory / "unpacked") == read_files(foundry / "Data/modules")


def test_the_zip_overwrites_no_other_kind_of_file(terminal):
    assert "not a zip" in terminal.run_failing("foundry", "zip", terminal.write("notes.txt", "mine"))
    assert (terminal.directory / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    "entries",
    [
        {"worlds/w/world.json": "{}"},
        {"headlong/module.json": '{"id": "other"}'},
        {"headlong/module.json": '{"id": "headlong"}', "worlds/w/world.json": "{}"},
        {"headlong/module.json": '{"id": "headlong"}', "headlong/notes.txt": "mine"},
        {"headlong/module.json": '{"id": "headlong"}', "headlong/installed-files.json": "{}"},
    ],
)
def test_the_zip_overwrites_no_other_zip(terminal, entries):
    path = terminal.directory / "world-backup.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in entries.items():
            archive.writestr(name, text)
    before = path.read_bytes()
    assert "not a zip file of the Headlong module" in terminal.run_failing("foundry", "zip", path)
    assert path.read_bytes() == before


def test_the_zip_replaces_an_earlier_zip_of_the_module(terminal):
    with zipfile.ZipFile(terminal.directory / "module.zip", "w") as archive:
        archive.writestr("headlong/module.json", '{"id": "headlong"}')
    for _ in range(2):
        terminal.run_successfully("foundry", "zip", "module.zip")
    assert "headlong/foundry/main.js" in zipfile.ZipFile(terminal.directory / "module.zip").namelist()
    assert [path.name for path in terminal.directory.iterdir()] == ["module.zip"]
