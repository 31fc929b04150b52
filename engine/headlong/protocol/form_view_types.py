"""The view types that forms are built from, and the previews that they show."""

from typing import Literal, TypedDict

from headlong.protocol.common_view_types import (
    Aliased,
    DeclarationView,
    Described,
    Movement,
    Named,
    Reason,
    Value,
    Vocabulary,
)
from headlong.protocol.route_view_types import LocationTemplate


class FieldView(Named):
    """A declared field: a trait (a sheet value), a circumstance (set for this chase) or a counter (changed by play)."""

    kind: Literal["trait", "circumstance", "counter"]
    type: Literal["number", "flag", "choice"]
    start: Value | None  # the default; None if the field is derived or required
    required: bool
    least: int | None  # the minimum of a number
    most: int | None  # the maximum of a number
    choices: list[Aliased]
    group: str  # the heading to list it under
    aliases: list[str]  # its labels in every language


class ConsequenceView(Aliased):
    """A consequence, which is what a failed roll costs, or a condition, which can be declared as one."""

    kind: Literal["consequence", "condition", "tilt"]
    scene: bool  # it applies to the whole scene


class Form(TypedDict):
    """A ruleset's declarations, from which clients build their forms."""

    ruleset: Described
    digest: str
    vocabulary: Vocabulary
    fields: list[FieldView]  # of a runner
    scene_fields: list[FieldView]
    turn_fields: list[FieldView]
    pool_parts: list[list[Named]]  # the traits for each position in a pool; join the selected names with " + "
    contest_pools: list[Named]
    consequences: list[ConsequenceView]  # the consequences, then the conditions
    default_consequence: str | None
    terms: DeclarationView  # the default declaration
    categories: list[Named]  # of the rows that make up a target
    options: list[Aliased]
    uses_edge: bool
    uses_again: bool  # high faces add dice
    uses_pool: bool  # runners roll each turn. If False, a declaration has no pool and no modifier
    uses_target: bool  # runners have totals and targets
    uses_hazards: bool  # the rules mention the side "neutral"
    uses_checks: bool  # the rules use a location's `checks`
    team_styles: list[Aliased]  # the first is the default; empty if the ruleset has no teams
    movement: Movement
    unit: str  # the unit of a line, such as "feet"; otherwise ""
    location_fields: list[FieldView]
    terrains: list[Named]
    location_templates: list[LocationTemplate]


class RollPreview(TypedDict):
    """What one runner would roll under an `Offer`."""

    runner: int
    label: str  # "6 dice"
    chance: float | None  # the probability that it raises the total, or passes; None for a helper, or if secret


class Offer(TypedDict):
    """A candidate declaration, with a preview of each runner's roll."""

    complication: Described | None  # the ruleset's suggested obstacle that this offer is for
    terms: DeclarationView
    runners: list[RollPreview]


class SwapRunner(TypedDict):
    """A runner in a `SwapPreview`."""

    id: int
    name: str
    total: int
    before: int | None  # the target under the current ruleset; None if the runner has none
    after: int | None  # the target under the new ruleset
    reasons: list[Reason]
    values: dict[str, Value]  # the values of `SwapPreview.fields` after the swap


class SwapPreview(TypedDict):
    """What a `swap` command, which moves the chase to another ruleset, would change."""

    ruleset: Described
    digest: str  # for the `swap` command, which is refused if the ruleset has changed since
    runners: list[SwapRunner]
    fields: list[FieldView]  # the runner fields that the new ruleset adds or changes
    scene_fields: list[FieldView]
    values: dict[str, Value]  # of the `scene_fields`
    notes: list[str]  # the other effects of the swap
