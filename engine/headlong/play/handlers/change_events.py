"""Emits detail events, which hold the old and new values of an edit. The log appends each to the preceding event."""

from collections.abc import Mapping
from textwrap import shorten
from typing import NamedTuple

from headlong import limits
from headlong.language.model.formula import Value
from headlong.language.model.ruleset import Field, Ruleset
from headlong.play.input.lookup import create_pool_label
from headlong.play.mechanics.effective_values import get_turn_values
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import MESSAGE_KEY_SUFFIX, MessageParameter, create_label
from headlong.play.model.state import Profile, RollBonus, TurnDeclaration

_MAX_QUOTED_STORY_LENGTH = 80


class MessageKey(NamedTuple):
    """A value that is a catalog message, which is translated when the log is formatted."""

    key: str


type LoggedValue = MessageParameter | MessageKey | bool | None


def to_logged_value(field: Field, value: Value) -> LoggedValue:
    return create_label(field.choices[str(value)]) if field.choices else value


def log_previous_value(state: WorkingState, old: LoggedValue) -> None:
    _log_detail(state, "detail_previous", old=old)


def log_declaration_changes(state: WorkingState, old: TurnDeclaration, new: TurnDeclaration) -> None:
    ruleset, versions = state.ruleset, (old, new)
    _log_change(state, MessageKey("word_pool"), *(create_pool_label(ruleset, version.pool) for version in versions))
    consequences = (_create_consequence_label(ruleset, version.consequence) for version in versions)
    _log_change(state, MessageKey("word_consequence"), *consequences)
    _log_change(state, MessageKey("word_modifier"), _format_modifier(old.modifier), _format_modifier(new.modifier))
    for name, field in ruleset.turn_fields.items():
        values = (to_logged_value(field, get_turn_values(ruleset, version.values)[name]) for version in versions)
        _log_change(state, create_label(field.label), *values)
    if old.story != new.story:  # compared in full, because the shortened texts can be equal
        old_story, new_story = (
            shorten(version.story, _MAX_QUOTED_STORY_LENGTH, placeholder="…") or None for version in versions
        )
        _log_detail(state, "detail_change", name=MessageKey("field_story"), old=old_story, new=new_story)


def log_bonus_changes(state: WorkingState, old: RollBonus, new: RollBonus) -> None:
    _log_change(state, MessageKey("field_modifier"), _format_modifier(old.modifier), _format_modifier(new.modifier))
    _log_change(state, MessageKey("field_again"), old.again, new.again)
    _log_change(state, MessageKey("field_rote"), old.rote, new.rote)


def log_profile_changes(state: WorkingState, old: Profile, new: Profile) -> None:
    profiles = old, new
    _log_change(state, MessageKey("field_name"), old.name, new.name)
    hidden_levels = (MessageKey(f"value_hidden_{profile.hidden}") for profile in profiles)
    _log_change(state, MessageKey("field_hidden"), *hidden_levels)
    _log_change(state, MessageKey("field_pool"), old.pool, new.pool)
    _log_change(state, MessageKey("field_players"), *(", ".join(profile.players) or None for profile in profiles))
    _log_change(state, MessageKey("field_portrait"), old.portrait or None, new.portrait or None)
    specialties = ({trait: ", ".join(names) for trait, names in profile.specialties} for profile in profiles)
    _log_trait_changes(state, "field_specialties", None, *specialties)
    _log_trait_changes(state, "field_rote", False, *(dict.fromkeys(profile.rote, True) for profile in profiles))
    _log_trait_changes(state, "field_again", None, dict(old.again), dict(new.again))


def _log_trait_changes(
    state: WorkingState,
    name_key: str,
    default: LoggedValue,
    old: Mapping[str, LoggedValue],
    new: Mapping[str, LoggedValue],
) -> None:
    """Log each trait whose entry differs between `old` and `new`. A missing entry is logged as `default`."""
    for name, field in state.ruleset.fields.items():
        old_value, new_value = old.get(name, default), new.get(name, default)
        if old_value != new_value:
            trait = create_label(field.label)
            _log_detail(
                state, "detail_trait_change", name=MessageKey(name_key), trait=trait, old=old_value, new=new_value
            )


def _log_change(state: WorkingState, name: LoggedValue, old: LoggedValue, new: LoggedValue) -> None:
    if old != new:
        _log_detail(state, "detail_change", name=name, old=old, new=new)


def _log_detail(state: WorkingState, key: str, /, **values: LoggedValue) -> None:
    parameters: dict[str, MessageParameter] = {}
    for name, value in values.items():
        if value is None or isinstance(value, bool):
            value = MessageKey("value_none" if value is None else "value_yes" if value else "no")
        if isinstance(value, MessageKey):
            parameters[name + MESSAGE_KEY_SUFFIX] = value.key
        else:
            parameters[name] = value[: limits.MAX_TEXT_LENGTH] if isinstance(value, str) else value
    state.emit_event(key, **parameters)


def _format_modifier(modifier: int) -> str:
    return f"{modifier:+}" if modifier else "0"


def _create_consequence_label(ruleset: Ruleset, name: str | None) -> LoggedValue:
    return None if name is None else create_label((ruleset.consequences.get(name) or ruleset.conditions[name]).label)
