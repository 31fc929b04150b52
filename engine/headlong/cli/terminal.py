"""Terminal output in any encoding, with control characters escaped."""

import codecs
import io
import re
import shutil
import sys
import textwrap

MAX_WIDTH = 100

# Control characters, and bidirectional formatting marks.
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ASCII_SUBSTITUTES = str.maketrans(
    dict.fromkeys("−–—·", "-")
    | dict.fromkeys("“”«»", '"')
    | dict.fromkeys("‘’", "'")
    | {"→": "->", "…": "...", "±": "+/-", "×": "x", "≥": ">=", "≤": "<=", "\u00a0": " "}
)


def configure_streams() -> None:
    """Make stdout and stderr substitute or escape a character that their encoding lacks."""
    codecs.register_error("headlong", _replace_unencodable)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="headlong")


def _replace_unencodable(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    unencodable = error.object[error.start : error.end]
    return unencodable.translate(_ASCII_SUBSTITUTES).encode("ascii", "backslashreplace").decode(), error.end


def escape_control_characters(text: str) -> str:
    return _CONTROL_CHARACTERS.sub(lambda match: ascii(match[0])[1:-1], text)


def wrap_text(text: str, bullet: str = "") -> str:
    width = min(shutil.get_terminal_size((MAX_WIDTH, 0)).columns, MAX_WIDTH)
    return textwrap.fill(text, width, initial_indent=bullet, subsequent_indent=" " * len(bullet))


def print_line(text: str = "") -> None:
    print(escape_control_characters(text), flush=True)


def print_error(text: str) -> None:
    print(escape_control_characters(text), file=sys.stderr, flush=True)


def format_error(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)
