"""The uploaded pictures of locations. A location's `image` refers to one as `picture:` and the SHA-256 of its bytes.

A picture is deleted with the last chase or prepared scene that uses it. A new upload has no user until its form is
submitted, so it is pending: it is retained until it gets a user, or for `limits.PENDING_PICTURE_SECONDS`. A
picture that a save removes from a scene is pending again, since an open form can still restore it.
"""

import hashlib
import re
import sqlite3
import time
from collections.abc import Iterable
from typing import Literal, NamedTuple

from headlong import limits
from headlong.play.input.scene import LocationSpec
from headlong.play.model.state import Location
from headlong.protocol.errors import RequestError
from headlong.storage.errors import translate_database_errors

IMAGE_PREFIX = "picture:"

# Raster formats only: SVG is markup.
_SIGNATURES = frozendict(
    {
        "image/png": rb"\x89PNG\r\n\x1a\n....IHDR",
        "image/jpeg": rb"\xff\xd8\xff",
        "image/gif": rb"GIF8[79]a",
        "image/webp": rb"RIFF....WEBPVP8",
        "image/avif": rb"....ftypavi[fs]",
    }
)

type UserKind = Literal["chase", "scene"]


class Picture(NamedTuple):
    image: str
    media_type: str
    data: bytes


class PictureSlice(NamedTuple):
    media_type: str
    data: bytes
    total_bytes: int


def parse_picture(data: bytes) -> Picture:
    """Raises `picture_too_large`, or `not_a_picture` if `data` lacks the signature of a supported format."""
    if len(data) > limits.MAX_PICTURE_BYTES:
        raise RequestError("picture_too_large", {"limit": limits.MAX_PICTURE_BYTES // 2**20})
    for media_type, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return Picture(IMAGE_PREFIX + hashlib.sha256(data).hexdigest(), media_type, data)
    raise RequestError("not_a_picture")


def collect_images(locations: Iterable[Location | LocationSpec]) -> set[str]:
    """Return each `image` of `locations` that refers to an uploaded picture, rather than to a path or a URL."""
    return {location.image for location in locations if location.image and location.image.startswith(IMAGE_PREFIX)}


class StoredPictures:
    """`add_user`, `mark_scene_pending` and `delete_unused` join the caller's transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @translate_database_errors()
    def add_pending(self, pictures: Iterable[Picture]) -> None:
        expiry_time = time.time() + limits.PENDING_PICTURE_SECONDS
        with self._connection:
            for picture in pictures:
                self._connection.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", picture)
                self._connection.execute("REPLACE INTO pending_pictures VALUES (?, ?)", (picture.image, expiry_time))

    def add_user(self, kind: UserKind, user: str, images: Iterable[str]) -> None:
        """Record that `user`, a chase's id or a scene's name, uses `images`. They need not be stored.

        Raises `pictures_too_large` if an export of `user` would then be too large to import.
        """
        if not (images := sorted(images)):
            return
        for image in images:
            self._connection.execute(f"INSERT OR IGNORE INTO {kind}_pictures VALUES (?, ?)", (user, image))
            self._connection.execute("DELETE FROM pending_pictures WHERE image = ?", (image,))
        query = f"SELECT total(length(data)) FROM {kind}_pictures JOIN pictures USING (image) WHERE {kind} = ?"
        if self._connection.execute(query, (user,)).fetchone()[0] > limits.MAX_TOTAL_PICTURE_BYTES:
            raise RequestError("pictures_too_large", {"limit": limits.MAX_TOTAL_PICTURE_BYTES // 2**20})

    def mark_scene_pending(self, scene_name: str) -> None:
        """Make the pictures of `scene_name` pending, before it is replaced. `add_user` unmarks those that it keeps."""
        self._connection.execute(
            "REPLACE INTO pending_pictures SELECT image, ? FROM scene_pictures WHERE scene = ?",
            (time.time() + limits.PENDING_PICTURE_SECONDS, scene_name),
        )

    def delete_unused(self) -> bool:
        """Delete the pictures that have no user and are not pending. Return whether there were any."""
        self._connection.execute("DELETE FROM pending_pictures WHERE expiry_time < ?", (time.time(),))
        deletion = self._connection.execute(
            "DELETE FROM pictures WHERE image NOT IN (SELECT image FROM chase_pictures"
            " UNION SELECT image FROM scene_pictures UNION SELECT image FROM pending_pictures)"
        )
        return deletion.rowcount > 0

    @translate_database_errors()
    def list_images(self, kind: UserKind, user: str) -> list[str]:
        """Return the stored pictures of `user`. Those that a chase gets later are appended."""
        query = f"SELECT image FROM {kind}_pictures AS uses JOIN pictures USING (image) WHERE {kind} = ?"
        return [image for (image,) in self._connection.execute(f"{query} ORDER BY uses.rowid", (user,))]

    @translate_database_errors()
    def read_slice(self, image: str, offset: int = 0, length: int = -1) -> PictureSlice:
        """Read `length` bytes from `offset`, or by default all. Raises `no_picture`."""
        query = "SELECT rowid, media_type, length(data) FROM pictures WHERE image = ?"
        row = self._connection.execute(query, (image,)).fetchone()
        if row is None or offset >= row[2]:
            raise RequestError("no_picture")
        row_id, media_type, total_bytes = row
        with self._connection.blobopen("pictures", "data", row_id, readonly=True) as blob:
            blob.seek(offset)
            return PictureSlice(media_type, blob.read(length), total_bytes)
