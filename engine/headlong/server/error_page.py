"""Shows in the browser why the engine could not start, as a launcher has no terminal."""

import html
import secrets
import time
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import TCPServer
from typing import override

from headlong.protocol.errors import RequestError, format_server_message
from headlong.server.addresses import LOOPBACK_ADDRESS
from headlong.session.view_keys import resolve_language

TIMEOUT_SECONDS = 60


def serve_error_page(error: Exception, open_url: Callable[[str], None]) -> None:
    """Pass the page's URL to `open_url`, and return once the page is served or TIMEOUT_SECONDS have passed.

    It is not a file, as the error may be a full disk, and a sandboxed browser cannot read the data directory.
    """
    page_path, is_served = f"/{secrets.token_hex(16)}", False

    class PageHandler(BaseHTTPRequestHandler):
        timeout = 2  # A browser may open a connection and send nothing.

        def do_GET(self) -> None:
            nonlocal is_served
            if self.path != page_path:
                return self.send_error(HTTPStatus.NOT_FOUND)
            language = resolve_language(self.headers.get("Accept-Language", "")[:2])
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(_render_page(error, language).encode(errors="replace"))
            is_served = True
            return None

        @override
        def log_message(self, format: str, *arguments: object) -> None:
            pass

    with TCPServer((LOOPBACK_ADDRESS, 0), PageHandler) as server:
        open_url(f"http://{LOOPBACK_ADDRESS}:{server.server_address[1]}{page_path}")
        server.timeout, deadline = 1, time.monotonic() + TIMEOUT_SECONDS
        while not is_served and time.monotonic() < deadline:
            server.handle_request()


def _render_page(error: Exception, language: str) -> str:
    cause = repr(error)
    if isinstance(error, RequestError):
        cause = format_server_message(language, error.code, **error.parameters)
    title, advice = (format_server_message(language, key) for key in ("not_started", "not_started_advice"))
    return f"""<!doctype html>
<html lang="{language}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<body style="max-width: 40em; margin: 3em auto; padding: 0 1em; font: 16px/1.5 system-ui; overflow-wrap: anywhere">
<h1>{title}</h1>
<p>{html.escape(cause)}</p>
<p>{html.escape(advice)}</p>
"""
