"""Converts an error to a text that can be translated, for output that has no view, such as `headlong check`."""

from headlong.i18n.messages import format_refusal, load_catalog
from headlong.i18n.source_messages import ComputedMessage, Message
from headlong.play.model.events import CommandError


def describe_error(error: Exception) -> str:
    """Return `str(error)`, as a `Message` if `error` is a `CommandError` or was raised with one."""
    if isinstance(error, CommandError):
        return ComputedMessage(
            lambda language: error.render(
                lambda event: format_refusal(load_catalog(language), event.key, event.format_parameters())
            )
        )
    return error.args[0] if error.args and isinstance(error.args[0], Message) else str(error)
