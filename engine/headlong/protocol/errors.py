"""RequestError, the error for a request or a file that the engine refuses, and the `server.*` message catalog."""

from typing import override

from pydantic import ValidationError

from headlong.errors import HeadlongError
from headlong.i18n.messages import DEFAULT_LANGUAGE, format_refusal, load_catalog

_MAX_LOCATION_LENGTH = 200


def format_server_message(language: str, key: str, /, **parameters: object) -> str:
    """Format the catalog message `server.{key}` in `language`."""
    return format_refusal(load_catalog(language), f"server.{key}", parameters)


class RequestError(HeadlongError):
    """`code` is both the protocol's refusal code and the key of the message that `parameters` complete."""

    def __init__(self, code: str, parameters: dict[str, object] | None = None) -> None:
        super().__init__(code, parameters)
        self.code, self.parameters = code, parameters or {}

    @override
    def __str__(self) -> str:
        return format_server_message(DEFAULT_LANGUAGE, self.code, **self.parameters)


def describe_first_error(error: ValidationError) -> str:
    """Return the location and the message of the first error in `error`. The input, which may be secret, is omitted."""
    details = error.errors(include_input=False)[0]
    location = ".".join(map(str, details["loc"]))[:_MAX_LOCATION_LENGTH]
    return f"{location}: {details['msg']}".removeprefix(": ")
