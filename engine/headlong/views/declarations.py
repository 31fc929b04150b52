"""The view of a turn's declaration: its pool, consequence, modifier, story and circumstances."""

from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset
from headlong.play.model.state import TurnDeclaration
from headlong.protocol.common_view_types import DeclarationView
from headlong.views.labels import describe_block, format_pool
from headlong.views.localization import Localizer
from headlong.views.values import build_value_view, format_signed_number


@cache_per_ruleset(maxsize=1024)
def build_declaration_view(ruleset: Ruleset, localizer: Localizer, declaration: TurnDeclaration) -> DeclarationView:
    consequence_name = declaration.consequence or ""
    consequence = ruleset.consequences.get(consequence_name) or ruleset.conditions.get(consequence_name)
    declared_values = dict(declaration.values)
    circumstances = {name: declared_values[name] for name in ruleset.turn_fields if name in declared_values}
    values = [
        build_value_view(localizer, field, circumstances.get(name, field.default))
        for name, field in ruleset.turn_fields.items()
        if field.display == "always" or (field.display != "hidden" and name in circumstances)
    ]
    if declaration.modifier:
        label = localizer.translate("word_modifier")
        values.append({"name": "", "label": label, "text": format_signed_number(declaration.modifier)})
    return {
        "pool": " + ".join(declaration.pool),
        "pool_label": format_pool(ruleset, localizer, declaration.pool),
        "consequence": describe_block(ruleset, localizer, consequence) if consequence else None,
        "modifier": declaration.modifier,
        "story": declaration.story,
        "circumstances": circumstances,
        "values": values,
    }
