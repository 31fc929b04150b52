"""Converts an error to a `refusal` message in the client's language."""

from headlong.deadline import DeadlineExceededError
from headlong.errors import HeadlongError
from headlong.language.model.diagnostics import RulesetError
from headlong.language.model.ruleset import Ruleset
from headlong.play.model.events import CommandError
from headlong.protocol.base import Audience
from headlong.protocol.errors import RequestError, format_server_message
from headlong.protocol.messages import RefusalMessage
from headlong.views.localization import Localizer


def build_refusal(
    request_id: str | None,
    error: HeadlongError,
    language: str,
    audience: Audience = "gm",
    ruleset: Ruleset | None = None,
) -> RefusalMessage:
    """Build the refusal for `error`. `ruleset` may override the text of a CommandError."""
    match error:
        case RequestError():
            code, text = error.code, format_server_message(language, error.code, **error.parameters)
        case CommandError():
            code, text = error.code, Localizer(ruleset, language, audience).format_error(error)
        case RulesetError():
            code, text = (
                "bad_ruleset",
                format_server_message(language, "bad_ruleset", problems=error.format_text(language)),
            )
        case DeadlineExceededError():
            code, text = "too_slow", format_server_message(language, "too_slow", limit=error.seconds)
        case _:
            code, text = "refused", str(error)
    return {"type": "refusal", "id": request_id, "code": code, "text": text}
