"""Views of locations: for the card, for the GM's editor, and as templates that a ruleset's complications give."""

from collections.abc import Iterable, Mapping

from headlong import limits
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.formula import Value
from headlong.language.model.ruleset import Complication, Field, Ruleset
from headlong.play.input.lookup import is_valid_pool
from headlong.play.mechanics.effective_values import is_valid_value
from headlong.play.model.state import FieldValues, Location, LocationCheck, TurnDeclaration
from headlong.protocol.route_view_types import LocationCheckView, LocationFields, LocationTemplate, LocationView
from headlong.views.declarations import build_declaration_view
from headlong.views.labels import format_pool
from headlong.views.localization import Localizer
from headlong.views.values import build_value_views


@cache_per_ruleset(maxsize=256)
def build_location_views(ruleset: Ruleset, localizer: Localizer, locations: tuple[Location, ...]) -> list[LocationView]:
    """For players, `locations` must be those of `create_view_state`."""
    return [_build_location_view(ruleset, localizer, location) for location in locations]


def format_location_name(localizer: Localizer, location: Location) -> str:
    return localizer.translate("location_hidden") if location.is_hidden and not localizer.is_gm else location.name


def build_check_view(ruleset: Ruleset, localizer: Localizer, check: LocationCheck) -> LocationCheckView:
    label = format_pool(ruleset, localizer, check.pool)
    return {"pool": " + ".join(check.pool), "label": label, "difficulty": check.difficulty}


def build_location_template(ruleset: Ruleset, localizer: Localizer, complication: Complication) -> LocationTemplate:
    label = localizer.translate_label(complication.label)
    location = Location(
        id=0,
        name=label[: limits.MAX_NAME_LENGTH],
        about=localizer.translate_label(complication.about)[: limits.MAX_TEXT_LENGTH],
        values=frozenset(complication.location_values.items()),
        checks=tuple(LocationCheck(*check) for check in complication.checks),
        pool=complication.pool,
        consequence=complication.consequence,
        turn_values=frozenset(complication.circumstances.items()),
    )
    return {
        "name": complication.name,
        "label": label,
        "terrains": list(complication.terrains),
        "location": _build_location_fields(location),
    }


def _build_location_view(ruleset: Ruleset, localizer: Localizer, location: Location) -> LocationView:
    location, fields = _remove_undeclared(ruleset, location), ruleset.location_fields
    values = {name: field.default for name, field in fields.items()} | dict(location.values)
    consequence = location.consequence or ruleset.default_consequence
    declaration = TurnDeclaration(location.pool, consequence, location.modifier, location.story, location.turn_values)
    is_concealed = location.is_hidden and not localizer.is_gm
    return {
        "id": location.id,
        "name": format_location_name(localizer, location),
        "about": location.about,
        "image": location.image,
        "hidden": location.is_hidden,
        "values": [] if is_concealed else build_value_views(localizer, fields.values(), values),
        "checks": [build_check_view(ruleset, localizer, check) for check in location.checks],
        "terms": build_declaration_view(ruleset, localizer, declaration) if location.pool else None,
        "gm": _build_location_fields(location) if localizer.is_gm else None,
    }


def _build_location_fields(location: Location) -> LocationFields:
    return {
        "name": location.name,
        "about": location.about,
        "image": location.image,
        "gm_notes": location.gm_notes,
        "hidden": location.is_hidden,
        "circumstances": dict(sorted(dict(location.turn_values | location.values).items())),
        "checks": {" + ".join(pool): difficulty for pool, difficulty in location.checks},
        "pool": " + ".join(location.pool) or None,
        "consequence": location.consequence,
        "modifier": location.modifier,
        "story": location.story,
    }


def _remove_undeclared(ruleset: Ruleset, location: Location) -> Location:
    """Return `location` without the names and values that `ruleset` does not accept, which a swap can leave behind."""
    has_consequence = location.consequence in ruleset.consequences or location.consequence in ruleset.conditions
    return location._replace(
        values=_filter_values(ruleset.location_fields, location.values),
        turn_values=_filter_values(ruleset.turn_fields, location.turn_values),
        checks=tuple(check for check in location.checks if is_valid_pool(ruleset, check.pool)),
        pool=location.pool if is_valid_pool(ruleset, location.pool) else (),
        consequence=location.consequence if has_consequence else None,
    )


def _filter_values(fields: Mapping[str, Field], values: Iterable[tuple[str, Value]]) -> FieldValues:
    return frozenset((name, value) for name, value in values if name in fields and is_valid_value(fields[name], value))
