"""Translate messages and labels for one language and audience, and decide what that audience may read."""

from collections.abc import Iterable
from typing import Literal

from headlong.i18n.messages import DEFAULT_LANGUAGE, LANGUAGES, format_message, format_refusal, load_catalog
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset, Translation
from headlong.play.model.events import MESSAGE_KEY_SUFFIX, TEAM_SUBJECT, CommandError, LogEvent, RunnerReference
from headlong.play.model.state import Hidden

Audience = Literal["gm", "players"]
_EMPTY_TRANSLATION = Translation(frozendict(), frozendict())


class Localizer:
    """Combines the engine's catalog for `language` with the `words` blocks of `ruleset`, which take precedence.

    For a language that the engine has no catalog for, English supplies whatever the ruleset does not translate.
    """

    def __init__(self, ruleset: Ruleset | None, language: str, audience: Audience = "gm") -> None:
        self.language, self.is_gm = language, audience == "gm"
        translations = ruleset.translations if ruleset else {}
        translation = translations.get(language, _EMPTY_TRANSLATION)
        fallback = (
            _EMPTY_TRANSLATION if language in LANGUAGES else translations.get(DEFAULT_LANGUAGE, _EMPTY_TRANSLATION)
        )
        self._labels = {**fallback.labels, **translation.labels}
        self._templates = {**load_catalog(language), **fallback.messages, **translation.messages}

    def translate(self, key: str, /, **parameters: object) -> str:
        return format_message(self._templates[key], parameters)

    def translate_label(self, label: str) -> str:
        """Return the ruleset's translation of `label`, or `label` itself if there is none."""
        return self._labels.get(label, label)

    def is_overridden(self, key: str) -> bool:
        """Return whether a `say` line of the ruleset replaces the message `key`."""
        return self._templates[key] != load_catalog(self.language)[key]

    def can_see_runner_part(self, hidden_level: Hidden, part: Literal["track", "traits"]) -> bool:
        """Return whether the audience may see `part` of a runner who is hidden at `hidden_level`.

        "track" is the runner's identity, total, target, rolls and conditions; "traits" is their character sheet.
        """
        return self.is_gm or hidden_level == "no" or (hidden_level == "traits" and part == "track")

    def can_read_event(self, event: LogEvent) -> bool:
        if self.is_gm or event.visibility == "all":
            return True
        return event.visibility != "gm" and all(
            self.can_see_runner_part(runner.hidden, event.visibility) for runner in event.runners.get("runner", ())
        )

    def redact_name(self, runner: RunnerReference) -> str:
        """Return the runner's name, or "Someone" if it is hidden from the audience."""
        return runner.name if self.can_see_runner_part(runner.hidden, "track") else self.translate("someone")

    def redact_names(self, runners: Iterable[RunnerReference]) -> str:
        return ", ".join(map(self.redact_name, runners))

    def format_event(self, event: LogEvent) -> str:
        """Format `event` with hidden names replaced. The caller checks `can_read_event`."""
        return format_message(self._templates[event.key], self._localize_parameters(event))

    def format_error(self, error: CommandError) -> str:
        return error.render(lambda event: format_refusal(self._templates, event.key, self._localize_parameters(event)))

    def _localize_parameters(self, event: LogEvent) -> dict[str, int | str]:
        parameters = event.format_parameters(self.redact_name, self.translate_label)
        for name, value in event.values.items():
            if name.endswith(MESSAGE_KEY_SUFFIX):
                parameters[name.removesuffix(MESSAGE_KEY_SUFFIX)] = self.translate(str(value))
            elif name == TEAM_SUBJECT:
                is_visible = any(self.can_see_runner_part(member.hidden, "track") for member in event.runners["runner"])
                parameters["runner"] = self.translate("team_subject" if is_visible else "someone", team=value)
        return parameters


@cache_per_ruleset(maxsize=32)
def get_localizer(ruleset: Ruleset, language: str, audience: Audience = "gm", /) -> Localizer:
    """Return the shared localizer for these arguments. The caches of view fragments are keyed by its identity."""
    return Localizer(ruleset, language, audience)
