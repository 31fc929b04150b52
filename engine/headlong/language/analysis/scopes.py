"""Scopes: the `EvaluationContext` attributes that an expression may read, by its position in a ruleset."""

from typing import NamedTuple

from headlong.i18n.source_messages import Message
from headlong.language.model.diagnostics import join_alternatives


class Scope(NamedTuple):
    description: str  # the subject of an error message
    attributes: frozenset[str]
    for_each_scope: Scope | None = None  # of a rule without a runner: its scope if it said "for each"


# Each attribute of `EvaluationContext`, as error messages name it.
ATTRIBUTE_DESCRIPTIONS = frozendict(
    me=Message("a runner's own values"),
    opponent=Message("the opponent's values"),
    scene=Message("the scene"),
    terms=Message("the turn's circumstances"),
    turn=Message("the number of the turn"),
    total="self.total",
    opponent_total="opponent.total",
    target="self.target",
    opponent_target="opponent.target",
    edge=Message("who has the Edge"),
    pool=Message("the pool"),
    size="pool.size",
    roll=Message("the roll"),
    outcome=Message("the outcome"),
    difficulty="pool.difficulty",
    purpose=Message("what the roll is for"),
    others=Message("other runners"),
    here=Message("the location"),
    position="self.position",
    gap=Message("the gap"),
    route_length="route.length",
    actions_left="self.actions",
    chosen=Message("the chosen actions"),
    is_leader=Message("who leads the team"),
    style=Message("the team"),
)

# Attributes become available in this order as a turn is played.
_VALUES = frozenset({"me", "scene"})
_ARRANGEMENT = frozenset({"others", "here", "position", "gap", "route_length", "chosen", "is_leader", "style"})
_BEFORE_TARGETS = _VALUES | _ARRANGEMENT | {"opponent", "turn", "total", "opponent_total", "edge"}
_WITH_TARGETS = _BEFORE_TARGETS | {"target", "opponent_target"}
_WITH_TURN = _WITH_TARGETS | {"terms", "actions_left"}
_WITH_POOL = _WITH_TURN | {"pool", "difficulty", "purpose"}
_WITH_ROLL = _WITH_POOL | {"size", "roll"}

DEFINITION = Scope(Message("A definition"), frozenset(ATTRIBUTE_DESCRIPTIONS))  # it is checked again where it is used
TRAIT = Scope(Message("A trait's value"), _VALUES)
TRAIT_ADJUSTMENT = Scope(Message("A change to a trait"), _VALUES)
BOXES = Scope(Message("A track's boxes"), _VALUES)
ORDER = Scope(Message("The order of rolling"), _VALUES)
ROLLER_PREDICATE = Scope('"a runner rolls if"', _VALUES | _ARRANGEMENT | {"edge"})
ENDING = Scope(Message("An ending"), _VALUES | _ARRANGEMENT | {"total"})
TARGET = Scope(Message("A target"), _BEFORE_TARGETS)
CONSEQUENCE = Scope(Message("A consequence"), _WITH_TURN)
BEFORE_ROLL = Scope(Message("A line that counts before the dice are thrown"), _WITH_POOL)
DICE = Scope(Message("The choice of dice"), _WITH_POOL | {"size"})
OUTCOME = Scope(Message("An outcome"), _WITH_ROLL)
AFTER_ROLL = Scope(Message("A line that counts after a roll"), _WITH_ROLL | {"outcome"})
CONTEST = Scope(Message("A contest"), frozenset({"roll"}))
GUESS = Scope(Message("A guess"), frozenset({"roll"}))
DICE_VALUE = Scope(Message("A number in the dice"), DICE.attributes)
HELPER = Scope(Message("A line that follows a helper's roll"), _WITH_ROLL)
ACTIONS_EACH_TURN = Scope('"actions each turn"', _WITH_TURN)
ACTION = Scope(Message("A line of an action that comes before its roll"), _WITH_TURN)
DIFFICULTY = Scope(Message("A difficulty"), _WITH_TURN)
USUAL_ACTION = Scope('"usually"', _WITH_TURN)
USUAL_POOL = Scope('"usually roll"', DICE.attributes)
HIDDEN_TOTAL = Scope('"hide the total"', _VALUES)
START_POSITION = Scope('"runners start at"', _VALUES)

# The other triggers that have a runner without "for each".
_RUNNER_TRIGGER_DESCRIPTIONS = frozendict({
    "start of activation": Message("A rule at start of a runner's turn"),
    "end of activation": Message("A rule at end of a runner's turn"),
    "after moving": Message("A rule after moving"),
    "reaching the target": Message("A rule on reaching the target"),
})  # fmt: skip


def get_rule_scope(trigger: str, *, has_for_each: bool) -> Scope:
    if trigger == "after a roll":
        return AFTER_ROLL
    if trigger == "after a contest":
        return Scope(Message("A rule after a contest"), _WITH_ROLL)
    if description := _RUNNER_TRIGGER_DESCRIPTIONS.get(trigger):
        return Scope(description, _WITH_TURN)
    attributes = _WITH_TARGETS if trigger == "start of chase" else _WITH_TURN
    for_each_scope = Scope(Message(t"A rule at {trigger}"), attributes)
    if has_for_each:
        return for_each_scope
    description = Message(t'A rule at {trigger} without "for each"')
    return Scope(description, attributes & {"scene", "turn", "terms", "route_length"}, for_each_scope)


def format_scope_fix(scope: Scope, attribute: str) -> str:
    """Return the fix for reading an `attribute` that `scope` lacks."""
    if scope.for_each_scope and attribute in scope.for_each_scope.attributes:
        return Message('Add "for each runner" (or prey, or pursuer) after the moment.')
    if scope is TARGET and attribute in ("pool", "size"):
        return Message('A target is the same whatever is rolled. To change the dice, use a "modifier".')
    if attribute in ("roll", "outcome") and scope is ACTION:
        return Message('Put a "pool" or "roll" line above this one.')
    if attribute in ("roll", "outcome") and len(scope.attributes) > 1:
        return Message('That is known only after the dice are thrown. Use an "outcome", or a rule "after a roll".')
    unlisted = _ARRANGEMENT | {"actions_left", "difficulty", "purpose"}  # to keep the message short
    descriptions = [text for name, text in ATTRIBUTE_DESCRIPTIONS.items() if name in scope.attributes - unlisted]
    if scope.attributes >= _ARRANGEMENT:
        descriptions += [Message("teams"), Message("positions")]
    return Message(t"It can depend on {join_alternatives(descriptions)}.")
