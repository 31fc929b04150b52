"""Runs a ruleset's `example` blocks through the mechanics of live play, and reports failures as diagnostics."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from headlong import limits
from headlong.deadline import NO_DEADLINE, Deadline
from headlong.i18n.messages import format_message, format_refusal, load_catalog
from headlong.i18n.source_messages import ComputedMessage, Message, join_messages
from headlong.language.model.diagnostics import Diagnostic, RulesetError
from headlong.language.model.dice import find_first_pool
from headlong.language.model.example import Example, ExampleFact, ExampleStep
from headlong.language.model.formula import RollResult, Value
from headlong.language.model.ruleset import Ruleset
from headlong.play.example_setup import RUNNER_IDS, SELF_ID, collect_values, create_example_state, index_facts
from headlong.play.mechanics.choices import apply_choices_before_roll, requires_dice
from headlong.play.mechanics.context import RunnerContext
from headlong.play.mechanics.dice import evaluate_entered_faces, summarize_dice
from headlong.play.mechanics.effects import apply_rules
from headlong.play.mechanics.progress import get_shown_target
from headlong.play.mechanics.roll_plans import plan_roll, validate_pool_size
from headlong.play.mechanics.roll_requests import create_roll_context, create_turn_request
from headlong.play.mechanics.roll_results import apply_roll_result
from headlong.play.mechanics.routes import is_pool_optional
from headlong.play.mechanics.turns import advance_to_next_input, end_turn, start_turn
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.events import CommandError, LogEvent, create_label
from headlong.play.model.rolls import RollPlan
from headlong.play.model.state import Reason, TurnDeclaration
lazy from headlong.play.example_steps import StepPlayer  # it loads pydantic, which a check otherwise avoids

_FAILURE_ADVICE = Message("If that is right, change the example; if not, the rule.")
# The values of a runner that are not fields, by the name of a fact.
_BUILT_IN_READERS: frozendict[str, Callable[[RunnerContext], Value]] = frozendict({
    "total": lambda context: context.total,
    "status": lambda context: context.state.runners[context.runner_id].status,
    "position": lambda context: context.position,
    "gap": lambda context: context.gap,
    "actions": lambda context: context.actions_left,
    "has the edge": lambda context: context.state.has_edge(context.runner_id),
    "is the leader": lambda context: context.is_leader,
    "is in a team": lambda context: context.style != "",
})  # fmt: skip


class ExampleResult(NamedTuple):
    label: str
    line: int
    passed: bool


class CheckReport(NamedTuple):
    ruleset: Ruleset | None  # None if loading failed. A failed example does not prevent loading.
    diagnostics: list[Diagnostic]
    examples: list[ExampleResult]


def run_checks(load_ruleset: Callable[[], Ruleset], deadline: Deadline = NO_DEADLINE) -> CheckReport:
    """Load a ruleset and run its examples. A RulesetError is returned as the report's diagnostics."""
    try:
        ruleset = load_ruleset()
    except RulesetError as error:
        return CheckReport(None, list(error.diagnostics), [])
    diagnostics, results = list(ruleset.warnings), []
    for example in ruleset.examples:
        deadline.check()
        failures = list(_check_example(ruleset, example, deadline))
        diagnostics += failures[: max(limits.MAX_DIAGNOSTICS - len(diagnostics), 0)]
        results.append(ExampleResult(example.label, example.location.line, not failures))
    return CheckReport(ruleset, sorted(diagnostics), results)


def _check_example(ruleset: Ruleset, example: Example, deadline: Deadline) -> Iterator[Diagnostic]:
    location = example.location
    try:
        run = _ExampleRun(ruleset, example, deadline)
        for step in example.steps:
            location = step.location
            run.play_step(step)
        run.finish()
    except CommandError as error:
        yield location.create_diagnostic(
            Message(t'The example "{example.label}" cannot be played.'), _describe_error(ruleset, error)
        )
        return
    for fact in example.expected:
        deadline.check()
        actual, explanation = run.get_actual_value(fact)
        if actual != fact.value:
            cause = Message(t'The example "{example.label}" fails: {_describe_mismatch(fact, actual)}.')
            yield fact.location.create_diagnostic(cause, join_messages(" ", (explanation, _FAILURE_ADVICE)))


def _describe_mismatch(fact: ExampleFact, actual: Value | None) -> str:
    if fact.name.startswith("is "):
        predicate = fact.name.removeprefix("is ")
        return Message(t"{fact.owner} is {predicate}" if actual else t"{fact.owner} is not {predicate}")
    if fact.name.startswith("has "):
        name = fact.name.removeprefix("has ")
        return Message(t"{fact.owner} has {name}" if actual else t"{fact.owner} does not have {name}")
    subject = f"{fact.owner}.{fact.name}" if fact.owner else fact.name
    if actual is None:
        return Message(t"self did not roll, so there is no {subject}")
    return Message(t"{subject} is {_format_value(actual)}, not {_format_value(fact.value)}")


def _format_value(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


class _ExampleRun:
    """Plays the `given` facts of one example on construction: at most one roll, by `self`. Its steps follow."""

    def __init__(self, ruleset: Ruleset, example: Example, deadline: Deadline) -> None:
        self._ruleset, self._example = ruleset, example
        # The facts that have no owner, such as `pool`, `faces` and `turn`.
        self._parameters: dict[str, Any] = {fact.name: fact.value for fact in example.given if not fact.owner}
        # These three describe the latest roll. The plan exists even if no die is thrown.
        self._plan: RollPlan | None = None
        self._result: RollResult | None = None
        self._outcome: str | None = None
        self._player: StepPlayer | None = None
        self._state = state = create_example_state(ruleset, example, deadline)
        state.events = []
        apply_rules(state, "start of chase")
        state.turn_count = self._parameters.get("turn", 1)
        if "pool" in self._parameters or example.steps:
            state.turn_count -= 1  # `start_turn` increments it
        if "pool" in self._parameters and (not example.steps or self._parameters.keys() & {"faces", "use"}):
            self._play_turn()

    def play_step(self, step: ExampleStep) -> None:
        self._player = self._player or StepPlayer(self._state, self._start_turn)
        self._player.play(step)

    def finish(self) -> None:
        """Take over the result of the steps, and then apply the given fact "the turn ends"."""
        if self._player:
            self._state = self._player.get_state()
            if roll := self._player.find_last_roll():
                self._plan, self._result, self._outcome = roll.plan, roll.result, roll.outcome
        if self._state.turn and self._state.turn.stage != "end" and "the turn ends" in self._parameters:
            end_turn(self._state)

    def _start_turn(self, state: WorkingState) -> None:
        start_turn(state, self._build_declaration())

    def _build_declaration(self) -> TurnDeclaration:
        ruleset, parameters = self._ruleset, self._parameters
        values = collect_values(index_facts(self._example), "turn", ruleset.turn_fields)
        for field in ruleset.turn_fields.values():
            if field.required and field.name not in dict(values) and ("faces" in parameters or self._example.steps):
                raise CommandError("value_needed", name=create_label(field.label), key=f"turn.{field.name}")
        step_pools = (step.pool for step in self._example.steps if step.pool)
        pool = parameters.get("declared") or parameters.get("pool")
        if pool is None and not is_pool_optional(ruleset):
            pool = next(step_pools, None) or find_first_pool(ruleset.pools[0], ruleset.fields)
        return TurnDeclaration(
            pool=pool or (),
            consequence=parameters.get("consequence", ruleset.default_consequence),
            modifier=parameters.get("modifier", 0),
            values=values,
        )

    def _play_turn(self) -> None:
        state, parameters = self._state, self._parameters
        self._start_turn(state)
        choices = [
            self._ruleset.choices[str(fact.value)]
            for fact in self._example.given
            if not fact.owner and fact.name == "use"
        ]
        before_choices = [choice for choice in choices if choice.timing == "before"]
        after_choices = [choice for choice in choices if choice.timing == "after"]
        request = create_turn_request(state, SELF_ID)
        context = create_roll_context(state, request, parameters["pool"])
        trial_context = context.fork()
        self._plan = plan = plan_roll(trial_context, apply_choices_before_roll(trial_context, before_choices))
        needs_dice = requires_dice(before_choices)
        if state.turn and SELF_ID in state.turn.queue and ("faces" in parameters or not needs_dice):
            apply_choices_before_roll(context, before_choices)
            validate_pool_size(plan)
            spec = plan.spec if needs_dice else plan.spec._replace(dice_count=0)
            context.size, context.roll = (
                plan.size,
                summarize_dice(spec, evaluate_entered_faces(spec, parameters.get("faces", ()))),
            )
            state.turn = state.turn._replace(queue=tuple(sorted(state.turn.queue)))  # `self` rolls first
            resolution = apply_roll_result(context, request, spec, [*before_choices, *after_choices])
            advance_to_next_input(state)
            self._result, self._outcome = resolution.result, context.outcome or None

    def get_actual_value(self, fact: ExampleFact) -> tuple[Value | None, str]:
        """Return the value that the run produced for an expected `fact`, and an explanation of that value."""
        state, runner_id = self._state, RUNNER_IDS.get(fact.owner, SELF_ID)
        if fact.owner == "scene":
            return state.scene_values[fact.name], self._describe_events()
        if fact.name == "target":
            target, reasons = get_shown_target(state, runner_id)
            return target, Message(t"It is made of: {_format_reasons(self._ruleset, reasons)}.")
        if not fact.owner and fact.name == "dice":
            explanation = (
                Message(t"The pool is made of: {_format_reasons(self._ruleset, self._plan.reasons)}.")
                if self._plan
                else ""
            )
            return self._plan and self._plan.size, explanation
        return self._read_value(fact, RunnerContext(state, runner_id)), self._describe_events()

    def _read_value(self, fact: ExampleFact, context: RunnerContext) -> Value | None:
        value: Value | None
        match fact.owner, fact.name:
            case "", "outcome":
                value = self._outcome
            case "roll", name:
                value = self._result and getattr(self._result, name)
            case "here", name:
                value = context.here[name]
            case owner, name if owner and (name in self._ruleset.fields or name not in _BUILT_IN_READERS):
                value = context.me[name]
            case _, name:
                value = _BUILT_IN_READERS[name](context)
        return value

    def _describe_events(self) -> str:
        ruleset = self._ruleset
        sentences: list[str] = [
            ComputedMessage(partial(_format_event, ruleset, event)) for event in self._state.events or ()
        ]
        if self._result:
            roll_text = ", ".join(
                f"roll.{name} = {value}"
                for name, value in self._result._asdict().items()
                if f"roll.{name}" in self._ruleset.dependencies
            )
            if self._outcome:
                label = ComputedMessage(partial(_translate_label, ruleset, ruleset.outcomes[self._outcome].label))
                sentences.insert(0, Message(t'The roll ({roll_text}) was "{label}".'))
            elif roll_text:
                sentences.insert(0, Message(t"The roll had {roll_text}."))
        return join_messages(" ", sentences) or Message("No roll was made, and no rule did anything.")


def _format_reasons(ruleset: Ruleset, reasons: Iterable[Reason]) -> str:
    return join_messages(", ", (_format_reason(ruleset, reason) for reason in reasons))


def _format_reason(ruleset: Ruleset, reason: Reason) -> str:
    label = ComputedMessage(
        lambda language: (
            load_catalog(language)[reason.label]
            if reason.is_message_key
            else _translate_label(ruleset, reason.label, language)
        )
    )
    amount = f"{reason.amount:+}"
    return Message(
        t"{label} {amount}" if reason.is_counted else t"{label} {amount} (outranked in its category, so not counted)"
    )


def _describe_error(ruleset: Ruleset, error: CommandError) -> str:
    return ComputedMessage(lambda language: error.render(lambda event: _format_event(ruleset, event, language)))


def _format_event(ruleset: Ruleset, event: LogEvent, language: str) -> str:
    catalog = load_catalog(language)
    parameters = event.format_parameters(translate_label=lambda label: _translate_label(ruleset, label, language))
    if event.key.startswith("refuse_"):
        return format_refusal(catalog, event.key, parameters)
    return format_message(catalog[event.key], parameters)


def _translate_label(ruleset: Ruleset, label: str, language: str) -> str:
    translation = ruleset.translations.get(language)
    return translation.labels.get(label, label) if translation else label
