"""Serves the stand-in's page and the installed module's files over HTTP, under a route prefix as Foundry can."""

import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from mimetypes import guess_file_type
from pathlib import Path
from urllib.parse import urlsplit

ROUTE_PREFIX = "/vtt/"
MODULE_PREFIX = f"{ROUTE_PREFIX}modules/headlong/"
MODULE_DIRECTORY = Path(str(files("headlong.foundry_module")))
SHUTDOWN_POLL_SECONDS = 0.05


def resolve_file(url_path):
    """Return the path that `url_path` maps to, or None if it is outside ROUTE_PREFIX."""
    if url_path.startswith(MODULE_PREFIX):
        return MODULE_DIRECTORY / url_path.removeprefix(MODULE_PREFIX)
    if url_path.startswith(ROUTE_PREFIX):
        return Path(__file__).parent / (url_path.removeprefix(ROUTE_PREFIX) or "index.html")
    return None


class FileHandler(BaseHTTPRequestHandler):
    """A page loads over a hundred files, so connections are kept alive and responses may be cached."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = resolve_file(urlsplit(self.path).path)
        if path is None or not path.is_file():
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        body = path.read_bytes()
        self.send_response_only(HTTPStatus.OK)
        self.send_header("Content-Type", "text/javascript" if path.suffix == ".js" else guess_file_type(path)[0])
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=3600")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class FileServer(ThreadingHTTPServer):
    """Listens on a free loopback port from construction until `close`."""

    request_queue_size = 64

    def __init__(self, ssl_context=None):
        super().__init__(("127.0.0.1", 0), FileHandler)
        if ssl_context:
            self.socket = ssl_context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, args=[SHUTDOWN_POLL_SECONDS], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()
