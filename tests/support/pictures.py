"""PNG files for the tests of uploaded pictures."""

import random
import struct
import zlib
from base64 import b64decode, b64encode
from itertools import count


def create_png(seed=0, width=8, height=6):
    """Return a PNG of noise, whose size is about 3 bytes a pixel."""
    generator = random.Random(seed)
    rows = b"".join(b"\0" + generator.randbytes(3 * width) for _ in range(height))
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(rows, 0),
        b"IEND",
    ]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def upload_picture(client, data):
    return client.request("upload_picture", data=b64encode(data).decode())["image"]


def download_picture(client, image, **chase_fields):
    """Return the bytes of `image`, from `chase_picture` requests if `chase_fields` are given."""
    data = b""
    for part in count():
        answer = client.request("chase_picture" if chase_fields else "picture", image=image, part=part, **chase_fields)
        data += b64decode(answer["data"])
        if answer["last"]:
            break
    return data
