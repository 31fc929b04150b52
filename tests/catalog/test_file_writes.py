"""The permissions of what the engine creates, and what survives when it replaces a file."""

import os
import stat
import sys
from pathlib import Path

import pytest

from headlong.catalog import file_writes
from headlong.catalog.ruleset_files import compute_text_version, save_ruleset
from headlong.protocol.errors import RequestError

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and symbolic links")


@pytest.mark.parametrize(("platform", "expected_mode"), [("win32", 0o777), ("linux", 0o700)])
def test_no_directory_gets_an_owner_only_access_list_on_windows(tmp_path, monkeypatch, platform, expected_mode):
    modes, make_directory = {}, os.mkdir

    def record_mode(path, mode=0o777):
        modes.setdefault(Path(path).name, mode)
        make_directory(path, mode)

    with monkeypatch.context() as patch:
        patch.setattr(os, "mkdir", record_mode)
        patch.setattr(sys, "platform", platform)
        file_writes.create_private_directory(tmp_path / "data")
        file_writes.replace_text(tmp_path / "data" / "rulesets" / "house.chase", "text")
    assert modes == {"data": expected_mode, "rulesets": 0o777}


def test_a_failed_write_leaves_no_temporary_file(tmp_path):
    (tmp_path / "occupied").mkdir()
    with pytest.raises(RequestError, match="occupied could not be written"):
        file_writes.replace_text(tmp_path / "occupied", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["occupied"]


@posix_only
def test_saving_a_linked_ruleset_keeps_the_link_and_the_permissions(tmp_path):
    target, link = tmp_path / "shared.txt", tmp_path / "house.chase"
    target.write_text("extends physical")
    target.chmod(0o700)
    link.symlink_to(target)
    save_ruleset(tmp_path, "house", "extends social", compute_text_version("extends physical"))
    assert link.is_symlink()
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("extends social", 0o700)
