"""Builds the expressions that are evaluated for other runners: "related" and "aggregate"."""

from headlong.language.analysis.typed_expressions import INVALID, TypedExpression
from headlong.language.model.formula import Expression, RunnerGroup

MAX_AGGREGATE_DEPTH = 2  # each level multiplies the cost of evaluation by the number of runners
# By the words after "of".
RUNNER_GROUPS: frozendict[str, RunnerGroup] = frozendict({
    "everyone": "everyone",
    "the team": "team",
    "the side": "side",
    "the opponents": "opponents",
    "the opposing team": "opposing team",
    "the prey": "prey",
    "the pursuers": "pursuer",
    "the hazards": "neutral",
})  # fmt: skip
_ABSOLUTE_GROUPS = frozenset({"everyone", "prey", "pursuer", "neutral"})  # the same from every runner's point of view
_SHARED_ATTRIBUTES = frozenset({"scene", "turn", "terms", "route_length"})


def create_related(relation: str, inner: TypedExpression) -> TypedExpression:
    """Return `inner` as evaluated for the runner of `relation`, which is "self" or a `Relation`."""
    if relation == "self":
        return inner
    return _wrap_expression(Expression("related", (relation, inner.expression)), inner)


def create_aggregate(
    function: str, group: RunnerGroup, inner: TypedExpression, *, is_here_only: bool
) -> TypedExpression:
    """Return `function` of `inner` over the runners of `group`."""
    aggregate = _wrap_expression(Expression("aggregate", (function, group, is_here_only, inner.expression)), inner)
    return aggregate._replace(dependencies=aggregate.dependencies | {"position"}) if is_here_only else aggregate


def compute_aggregate_depth(expression: Expression) -> int:
    """Return how deeply aggregates are nested in `expression`."""
    depths = (compute_aggregate_depth(operand) for operand in expression.operands if isinstance(operand, Expression))
    return max(depths, default=0) + (expression.operator == "aggregate")


def is_runner_independent(expression: Expression) -> bool:
    """Return whether `expression` has one value for all runners, so that a rule without a runner can evaluate it."""
    operator, operands = expression
    match operator:
        case "read" | "fact":
            return operands[0] in _SHARED_ATTRIBUTES
        case "aggregate":
            return operands[1] in _ABSOLUTE_GROUPS and not operands[2]
        case "related" | "chose" | "statistic" | "pool has":
            return False
    return all(is_runner_independent(operand) for operand in operands if isinstance(operand, Expression))


def _wrap_expression(expression: Expression, inner: TypedExpression) -> TypedExpression:
    if inner.type is None:
        return INVALID
    dependencies = {f"others{path[2:]}" if path.startswith("me.") else path for path in inner.dependencies}
    if not dependencies or not all(path.startswith("me.") for path in inner.dependencies):
        dependencies.add("others")
    return TypedExpression(expression, inner.type, frozenset(dependencies), inner.node_count + 1, inner.depth + 1)
