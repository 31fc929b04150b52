"""Static checks of the module's manifest, source files and message catalogs."""

import re
from importlib.metadata import version

from tests.foundry.fake_foundry.file_server import MODULE_DIRECTORY
from tests.foundry.module_files import read_json, read_messages

FOUNDRY_GLOBAL = re.compile(r"(?<![\w./\"`-])(game|canvas|ui|foundry|Hooks|CONFIG|CONST|ChatMessage|Actor|Roll)\.\w")
COMMENT = re.compile(r"/\*.*?\*/|// [^\n]*", flags=re.S)


def read_sources(*directories):
    """Return the JavaScript under `directories` by path, without comments."""
    paths = [path for directory in directories for path in (MODULE_DIRECTORY / directory).rglob("*.js")]
    return {path: COMMENT.sub("", path.read_text(encoding="utf-8")) for path in paths}


def get_placeholders(messages):
    return {key: set(re.findall(r"{\w+}", text)) for key, text in messages.items()}


def test_the_manifest_names_existing_files_and_claims_no_verified_version():
    manifest = read_json("module.json")
    assert manifest["version"] == version("headlong")
    assert "verified" not in manifest["compatibility"]
    assert "relationships" not in manifest
    catalog_paths = [catalog["path"] for catalog in manifest["languages"]]
    for path in [*manifest["esmodules"], *manifest["styles"], *catalog_paths]:
        assert (MODULE_DIRECTORY / path).is_file()


def test_only_the_vtt_directory_uses_foundry_globals():
    directories = {path.parent.name for path, code in read_sources("foundry").items() if FOUNDRY_GLOBAL.search(code)}
    assert directories == {"vtt"}


def test_both_languages_have_every_used_message_and_no_unused_one():
    english = read_messages("en")
    assert get_placeholders(english) == get_placeholders(read_messages("ru"))
    code = "".join(read_sources("foundry", "client").values())
    keys = {key.removeprefix("HEADLONG.") for key in english}
    assert set(re.findall(r'(vtt_\w+)"', code)) <= keys
    assert [key for key in keys if re.sub("^vtt_((cause|fix|status)_)?", "", key) + '"' not in code] == []
