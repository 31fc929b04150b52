"""Keeps the latest warnings and errors of the `headlong` logger, for a GM who has no terminal."""

import logging
import traceback
from collections.abc import Callable
from datetime import UTC, datetime
from typing import override

from headlong.i18n.messages import LANGUAGES
from headlong.language.model.diagnostics import RulesetError
from headlong.protocol.engine_types import EngineProblem
from headlong.protocol.errors import RequestError, format_server_message

MAX_PROBLEMS = 20
MAX_TEXT_LENGTH = 10_000  # characters of a message, and of a traceback


class ProblemLog(logging.Handler):
    """Implements `session.interfaces.Problems`. A repeated record is counted, and becomes the latest."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.on_change: Callable[[], object] = lambda: None  # called in the thread that logs
        # By English text and traceback, oldest first. It is replaced, never mutated, so reading it needs no lock.
        self._problems: dict[tuple[str, str], dict[str, EngineProblem]] = {}

    @override
    def emit(self, record: logging.LogRecord) -> None:
        details = "".join(traceback.format_exception(*record.exc_info))[-MAX_TEXT_LENGTH:] if record.exc_info else ""
        key, problems = (record.getMessage(), details), dict(self._problems)
        previous = problems.pop(key, None)
        count = previous[LANGUAGES[0]]["count"] + 1 if previous else 1
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="seconds")
        problems[key] = {
            language: {"time": time, "text": _format_record(record, language), "details": details, "count": count}
            for language in LANGUAGES
        }
        self._problems = dict(list(problems.items())[-MAX_PROBLEMS:])
        self.on_change()

    def list_problems(self, language: str) -> list[EngineProblem]:
        return [translations[language] for translations in reversed(self._problems.values())]

    def clear_problems(self) -> None:
        self._problems = {}


def _format_record(record: logging.LogRecord, language: str) -> str:
    """Translate each RequestError and RulesetError among the message and the arguments of `record`."""

    def translate_value(value: object) -> object:
        if isinstance(value, RequestError):
            return format_server_message(language, value.code, **value.parameters)
        return value.format_text(language) if isinstance(value, RulesetError) else value

    arguments = tuple(map(translate_value, record.args)) if isinstance(record.args, tuple) else record.args
    text = logging.makeLogRecord({"msg": translate_value(record.msg), "args": arguments}).getMessage()
    # A path that is not valid UTF-8 has surrogates, which JSON cannot encode.
    return text[:MAX_TEXT_LENGTH].encode(errors="replace").decode()
