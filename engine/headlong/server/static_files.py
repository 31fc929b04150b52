"""Serves the browser table's static files over HTTP, on the websocket's port."""

import re
from http import HTTPStatus
from importlib.resources import files

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

SOCKET_PATH = "/ws"

# Not `mimetypes`: on Windows it reads the registry, which often calls .js plain text.
_CONTENT_TYPES = frozendict(
    {
        "html": "text/html; charset=utf-8",
        "js": "text/javascript; charset=utf-8",
        "css": "text/css; charset=utf-8",
        "json": "application/json",
        "svg": "image/svg+xml",
        "png": "image/png",
    }
)
# No segment starts with a dot or has a percent sign, a backslash or a colon, so no path leaves the directory.
_FILE_PATH = re.compile(rf"(?:/[\w-]{{1,60}}){{1,6}}(?:\.[\w-]{{1,20}})?\.({'|'.join(_CONTENT_TYPES)})", re.ASCII)

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob: data: https:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def serve_static_file(connection: ServerConnection, request: Request) -> Response | None:
    """Return the response to `request`, or None to continue with the websocket handshake."""
    path = request.path.partition("?")[0]
    if path == SOCKET_PATH:
        return None
    match = _FILE_PATH.fullmatch("/web/index.html" if path == "/" else path)
    if not match or not (file := files("headlong.foundry_module").joinpath(match[0][1:])).is_file():
        return connection.respond(HTTPStatus.NOT_FOUND, "Headlong has no such page.\n")
    body = file.read_bytes()
    headers = {
        "Content-Type": _CONTENT_TYPES[match[1]],
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _CONTENT_SECURITY_POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(HTTPStatus.OK, "OK", Headers(headers), body)
