"""`headlong serve`, and `headlong launch`, which the launcher runs."""

import signal
import threading
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated
lazy import asyncio
lazy import traceback
lazy import webbrowser
lazy from datetime import datetime

import typer

from headlong.cli.options import DataOption
from headlong.cli.terminal import escape_control_characters, print_error, print_line
from headlong.directories import get_data_directory
lazy from headlong.protocol.errors import RequestError
lazy from headlong.server import app
lazy from headlong.server.app import Addresses
lazy from headlong.server.error_page import serve_error_page
lazy from headlong.server.running_engine import find_running_link

DEFAULT_HOST = "127.0.0.1"
LOG_FILE_NAME = "headlong.log"
MAX_LOG_FILE_BYTES = 2**20
START_TIMEOUT_SECONDS = 30  # for another engine on the same data directory to finish starting or stopping
POLL_INTERVAL_SECONDS = 0.2

BrowserOption = Annotated[bool, typer.Option("--browser/--no-browser", help="Open the table in your browser.")]


def run_server(
    port: Annotated[
        int | None,
        typer.Option("--port", metavar="N", min=0, max=65535, help="By default, the same port as last time."),
    ] = None,
    host: Annotated[
        str,
        typer.Option("--host", metavar="ADDRESS", help="Also listen here from the start; 0.0.0.0 is every address."),
    ] = DEFAULT_HOST,
    open_browser: BrowserOption = True,
    new_token: Annotated[
        bool, typer.Option("--new-token", help="Replace the GM's link and pairing code. The old ones stop working.")
    ] = False,
    data_directory: DataOption = None,
) -> None:
    """Start the engine and open the table. This is what `headlong` alone does."""
    directory = get_data_directory(data_directory)

    def print_addresses(addresses: Addresses) -> None:
        print_line("Headlong is running. Keep this window open while you play; Ctrl+C stops it.\n")
        print_line(f"  Your table:           {addresses.table_link}")
        print_line(f"  Foundry pairing code: {addresses.pairing_code}")
        print_line(f"  Chases and rulesets:  {directory}\n")
        print_line("The link and the code are the GM's alone. Invite players from the table.")
        if addresses.lan:
            print_line("Players on your network can join by their own links.")
        if open_browser:
            _open_url(addresses.table_link)

    def run_engine() -> None:
        _run_until_stopped(app.serve(directory, host, port, print_addresses, print_error, new_token=new_token))

    # The running engine would ignore these options, so with any of them it is an error.
    if not open_browser or new_token or port is not None or host != DEFAULT_HOST:
        run_engine()
    elif link := _run_or_find_engine(directory, run_engine):
        print_line(f"Headlong is already running. Your table: {link}")
        webbrowser.open(link)


def launch_engine(open_browser: BrowserOption = True, data_directory: DataOption = None) -> None:
    """Start the engine without a terminal, or open the one that is running. This is what the launcher does."""
    directory = get_data_directory(data_directory)
    write_log_line = partial(_append_log_line, directory / LOG_FILE_NAME)

    def open_table(addresses: Addresses) -> None:
        if open_browser:
            _open_url(addresses.table_link)

    def run_engine() -> None:
        _run_until_stopped(app.serve(directory, DEFAULT_HOST, None, open_table, write_log_line))

    try:
        link = _run_or_find_engine(directory, run_engine)
    except Exception as error:
        with suppress(OSError):
            write_log_line(str(error) if isinstance(error, RequestError) else traceback.format_exc())
        if open_browser:
            serve_error_page(error, _open_url)
        raise
    if link and open_browser:
        webbrowser.open(link)


def _run_until_stopped(engine: Coroutine[None, None, None]) -> None:
    # asyncio turns SIGINT into a clean cancellation, but only if it finds this handler in place.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        asyncio.run(engine)


def _run_or_find_engine(directory: Path, run_engine: Callable[[], None]) -> str | None:
    """Call `run_engine` and return None, or return the GM's link to another engine that has locked `directory`."""
    deadline = time.monotonic() + START_TIMEOUT_SECONDS
    while True:
        try:
            run_engine()
            return None
        except RequestError as error:
            if error.code != "folder_in_use" or time.monotonic() > deadline:
                raise
        if link := find_running_link(directory):
            return link
        time.sleep(POLL_INTERVAL_SECONDS)


def _open_url(url: str) -> None:
    """Return at once, as some browsers do not return until they are closed."""
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _append_log_line(path: Path, text: str) -> None:
    """A file that has reached MAX_LOG_FILE_BYTES first replaces the previous one."""
    if path.exists() and path.stat().st_size >= MAX_LOG_FILE_BYTES:
        path.replace(path.with_suffix(".old.log"))
    with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
        file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {escape_control_characters(text)}\n")
