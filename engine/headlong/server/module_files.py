"""Write the Foundry module to a directory or a zip file, without destroying a file that Headlong did not write."""

import hashlib
import io
import json
import zipfile
from collections.abc import Container, Mapping
from importlib.resources import files
from itertools import count
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from pydantic import HttpUrl, ValidationError

from headlong.errors import HeadlongError

MODULE_ID = "headlong"
MANIFEST = "module.json"
# Maps the relative path of each file that Headlong wrote to its SHA-256 digest.
FILE_INDEX = "installed-files.json"
# The engine serves the browser table itself; the rest is for Python and for type checks.
EXCLUDED_PATTERNS = (
    "web/**",
    "lang/workshop.*.json",
    "lang/engine.*.json",
    "__init__.py",
    "__pycache__/**",
    "**/*.d.ts",
)
MODULE_SUFFIXES = (".js", ".css", ".json")


def install_module(target: Path) -> list[Path]:
    """Install or upgrade the module in `target`, and return the backups of files that were edited there.

    A file is deleted or overwritten only if `FILE_INDEX` lists it with its present digest. Version 0.1.0 wrote no
    index: over it, the files at the module's own paths are overwritten and nothing is deleted.
    """
    contents = _read_module_files({})
    _check_target(target, contents)
    index_path = target / FILE_INDEX
    digests = _parse_json_object(index_path.read_bytes()) if index_path.is_file() else None
    backups = []
    for name, content in contents.items():
        path = target / name
        if path.exists():
            if path.read_bytes() == content:
                continue
            if digests is not None and name != FILE_INDEX and not _matches_index(target, path, digests):
                backups.append(_rename_to_backup(path))
        _write_atomically(path, content)
    _delete_indexed_files(target, digests or {}, retained_names=contents)
    return backups


def remove_module(target: Path) -> bool:
    """Delete the unedited files that were installed in `target`. Return False if the module is not installed there."""
    if read_installed_version(target) is None or target.is_symlink() or target.is_junction():
        return False
    index_path = target / FILE_INDEX
    if not index_path.is_file():
        raise HeadlongError(f"{target} has no {FILE_INDEX}, so its files are kept. Uninstall the module in Foundry.")
    _delete_indexed_files(target, _parse_json_object(index_path.read_bytes()), retained_names=())
    # The index stays with any file that the user added or edited, so that `install_module` accepts `target` again.
    if list(target.iterdir()) == [index_path]:
        index_path.unlink()
        target.rmdir()
    return True


def read_installed_version(target: Path) -> str | None:
    """Return the version in the manifest of `target`, or None if `target` does not hold this module."""
    path = target / MANIFEST
    manifest = _parse_json_object(path.read_bytes()) if path.is_file() else {}
    return str(manifest.get("version", "")) if manifest.get("id") == MODULE_ID else None


def is_current_module(target: Path) -> bool:
    """Return whether `target` was installed from the present files, and still has each of them."""
    contents = _read_module_files({})
    is_complete = all((target / name).is_file() for name in contents)
    return is_complete and (target / FILE_INDEX).read_bytes() == contents[FILE_INDEX]


def build_manifest_urls(base_url: str, zip_name: str) -> dict[str, str]:
    """Return the manifest's `manifest` and `download` fields, for files that are published under `base_url`."""
    try:
        url = HttpUrl(base_url)
    except ValidationError:
        raise HeadlongError(f'--base-url must be an http:// or https:// URL, but is "{base_url}".') from None
    if url.query is not None or url.fragment is not None or url.username or url.password:
        raise HeadlongError("--base-url must name a directory, with no query, fragment, user name or password.")
    directory_url = str(url).rstrip("/")
    return {"manifest": f"{directory_url}/{MANIFEST}", "download": f"{directory_url}/{quote(zip_name)}"}


def write_module_zip(path: Path, urls: Mapping[str, str]) -> None:
    """Write the module as a zip file. An existing file is replaced only if it holds this module and nothing else.

    Any `urls` are added to the manifest, which is then also written beside `path`.
    """
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or _is_module_zip(path))):
        raise HeadlongError(f"{path} already exists and is not a zip file of the Headlong module. Choose another name.")
    if not path.parent.is_dir():
        raise HeadlongError(f"{path}: The directory {path.parent} does not exist.")
    contents = _read_module_files(urls)
    if urls:
        _check_published_manifest(path)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(f"{MODULE_ID}/{name}")
            entry.external_attr = 0o644 << 16  # The default mode is readable only by whoever unpacks it.
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    _write_atomically(path, buffer.getvalue())
    if urls:
        _write_atomically(path.with_name(MANIFEST), contents[MANIFEST])


def _check_published_manifest(zip_path: Path) -> None:
    """Raise HeadlongError unless the manifest beside `zip_path` is absent, or is one that was written with URLs."""
    path = zip_path.with_name(MANIFEST)
    if zip_path.name.casefold() == MANIFEST:
        raise HeadlongError(f"{zip_path} is where the manifest is written. Choose another name for the zip file.")
    manifest = _parse_json_object(path.read_bytes()) if path.is_file() else {}
    if path.exists() and not (manifest.get("id") == MODULE_ID and "download" in manifest):
        raise HeadlongError(f"{path} already exists and is not a published Headlong manifest. Use another directory.")


def _read_module_files(urls: Mapping[str, str]) -> dict[str, bytes]:
    """Return the files by relative path: `MANIFEST` first and `FILE_INDEX` last, so an interrupted install resumes."""
    source = Path(str(files("headlong.foundry_module")))
    paths = [source / MANIFEST, *sorted(path for path in source.rglob("*") if path.is_file())]
    contents = {
        path.relative_to(source).as_posix(): path.read_bytes()
        for path in paths
        if not any(map(path.relative_to(source).full_match, EXCLUDED_PATTERNS))
    }
    if urls:
        manifest = json.loads(contents[MANIFEST]) | dict(urls)
        contents[MANIFEST] = f"{json.dumps(manifest, indent=2, ensure_ascii=False)}\n".encode()
    digests = {name: _hash_content(content) for name, content in contents.items()}
    return contents | {FILE_INDEX: json.dumps(digests, indent=2).encode()}


def _check_target(target: Path, contents: Mapping[str, bytes]) -> None:
    """Raise HeadlongError unless `target` is absent, empty or this module, and all of `contents` can be written."""
    advice = "Move it away and install again."
    for name in contents:
        for relative_path in (PurePosixPath(name), *PurePosixPath(name).parents):
            path, is_file = target / relative_path, str(relative_path) == name
            if path.is_symlink() or path.is_junction():
                raise HeadlongError(f"{path} is a link, so installing would change files elsewhere. {advice}")
            if path.exists() and path.is_file() != is_file:
                raise HeadlongError(f"{path} is where the module needs a {'file' if is_file else 'folder'}. {advice}")
    if target.exists() and any(target.iterdir()):
        if not (target / MANIFEST).is_file():
            if (target / FILE_INDEX).is_file():  # `remove_module` has kept the user's files here.
                return
            raise HeadlongError(f"{target} is not a Foundry module. {advice}")
        if _parse_json_object((target / MANIFEST).read_bytes()).get("id") != MODULE_ID:
            raise HeadlongError(f'{target} holds another module: its {MANIFEST} lacks the id "{MODULE_ID}". {advice}')


def _is_module_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            if _parse_json_object(archive.read(f"{MODULE_ID}/{MANIFEST}")).get("id") != MODULE_ID:
                return False
            names = {entry.filename for entry in archive.infolist() if not entry.is_dir()}
            index_name = f"{MODULE_ID}/{FILE_INDEX}"
            if index_name not in names:  # packed by version 0.1.0
                return all(name.startswith(f"{MODULE_ID}/") and name.endswith(MODULE_SUFFIXES) for name in names)
            digests = {
                f"{MODULE_ID}/{name}": digest for name, digest in _parse_json_object(archive.read(index_name)).items()
            }
            return all(
                name in digests and digests[name] == _hash_content(archive.read(name)) for name in names - {index_name}
            )
    except zipfile.BadZipFile, KeyError, RuntimeError:  # not a zip file, no manifest, or encrypted
        return False


def _delete_indexed_files(target: Path, digests: Mapping[str, object], *, retained_names: Container[str]) -> None:
    """Delete each file that matches `digests` and is not in `retained_names`, and the directories that this empties."""
    for path in list(target.rglob("*")):
        if path.relative_to(target).as_posix() not in retained_names and _matches_index(target, path, digests):
            path.unlink()
            for directory in path.parents:
                if any(directory.iterdir()):
                    break
                directory.rmdir()


def _matches_index(target: Path, path: Path, digests: Mapping[str, object]) -> bool:
    digest = digests.get(path.relative_to(target).as_posix())
    return digest is not None and path.is_file(follow_symlinks=False) and digest == _hash_content(path.read_bytes())


def _rename_to_backup(path: Path) -> Path:
    candidates = (path.with_name(f"{path.name}.backup-{number}") for number in count(1))
    return path.rename(next(candidate for candidate in candidates if not candidate.exists(follow_symlinks=False)))


def _write_atomically(path: Path, content: bytes) -> None:
    """Create the file beside `path`, so that it inherits the directory's permissions, then rename it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".{path.name}.{_hash_content(content)[:16]}")
    try:
        temporary_path.write_bytes(content)
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)


def _hash_content(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _parse_json_object(content: bytes) -> dict[str, object]:
    """Return the object in `content`, or an empty one if it holds none."""
    try:
        parsed = json.loads(content)
    except ValueError:
        return {}
    return parsed if isinstance(parsed, dict) else {}
