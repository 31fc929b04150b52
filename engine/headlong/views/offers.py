"""Previews of rolls that have not been made: offers for a whole declaration, and the plan of one runner."""

from headlong.deadline import NO_DEADLINE, Deadline
from headlong.language.model.ruleset import Complication
from headlong.play.handlers.action_commands import prepare_action_roll
from headlong.play.handlers.permissions import resolve_controlled_runner
from headlong.play.handlers.roll_commands import prepare_roll
from headlong.play.handlers.setup import resolve_declaration, resolve_turn_declaration
from headlong.play.input.lookup import resolve_running_runner
from headlong.play.input.scene import Declaration
from headlong.play.mechanics import roll_requests
from headlong.play.mechanics.rolling_order import list_rollers
from headlong.play.mechanics.routes import find_suggesting_location, is_pool_optional
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import Turn, TurnDeclaration
from headlong.play.model.steps import Step
from headlong.protocol.dice_view_types import PlanView
from headlong.protocol.form_view_types import Offer, RollPreview
from headlong.views.concealment import create_view_state
from headlong.views.declarations import build_declaration_view
from headlong.views.localization import Audience, Localizer, get_localizer
from headlong.views.plans import build_prepared_roll_view
from headlong.views.roll_prompts import preview_plan


def build_offers(
    step: Step, declaration: Declaration | None, audience: Audience, language: str, deadline: Deadline = NO_DEADLINE
) -> list[Offer]:
    """Return the offer for `declaration` or, if that is None, for each complication that can be declared as a turn.

    Raise `CommandError` if `declaration` is not valid under the ruleset.
    """
    ruleset = step.ruleset
    localizer = get_localizer(ruleset, language, audience)
    state = create_view_state(step, localizer, deadline)
    if declaration is None:
        return [
            _build_complication_offer(state, localizer, complication)
            for complication in ruleset.complications.values()
            if complication.pool and not is_pool_optional(ruleset)  # the others are only location templates
        ]
    if state.turn is not None:
        return [_build_offer(state, localizer, resolve_declaration(ruleset, declaration))]
    return [
        _build_offer(state, localizer, resolve_turn_declaration(state, declaration, is_proposal=not localizer.is_gm))
    ]


def build_requested_plan_view(
    step: Step,
    runner: int | str,
    pool: str | None,
    use: list[str],
    player: str | None,
    language: str,
    deadline: Deadline = NO_DEADLINE,
    *,
    action: str | None = None,
    victim: int | str | None = None,
) -> PlanView:
    """Return the plan of a `roll` command with these arguments or, with `action`, that of an `act` command.

    Raise `CommandError` if they are not valid, or if `player` (None for the GM) does not control `runner`.
    """
    localizer = get_localizer(step.ruleset, language, "gm" if player is None else "players")
    state = create_view_state(step, localizer, deadline)
    runner_id = resolve_running_runner(
        state, runner if player is None else resolve_controlled_runner(state, runner, player)
    )
    if action is None:
        roll = prepare_roll(state, runner_id, pool, use)
    else:
        victim_id = None if victim is None else resolve_running_runner(state, victim, as_player=player is not None)
        roll = prepare_action_roll(state, runner_id, action, victim_id, pool, use, as_player=player is not None)
    return build_prepared_roll_view(state, localizer, runner_id, roll)


def _build_complication_offer(state: WorkingState, localizer: Localizer, complication: Complication) -> Offer:
    story = localizer.translate_label(complication.about or complication.label)
    declaration = TurnDeclaration(
        pool=complication.pool,
        consequence=complication.consequence or state.ruleset.default_consequence,
        story=story,
        values=frozenset(complication.circumstances.items()),
    )
    label = localizer.translate_label(complication.label)
    offer = _build_offer(state, localizer, declaration)
    return {**offer, "complication": {"name": complication.name, "label": label, "about": story}}


def _build_offer(state: WorkingState, localizer: Localizer, declaration: TurnDeclaration) -> Offer:
    location = find_suggesting_location(state)
    location_id = state.turn.location_id if state.turn else location.id if location else None
    turn = Turn(declaration, (), location_id=location_id)
    state = WorkingState(state.ruleset, state.to_state()._replace(turn=turn), deadline=state.deadline)
    return {
        "complication": None,
        "terms": build_declaration_view(state.ruleset, localizer, declaration),
        "runners": [
            _build_roll_preview(state, localizer, runner_id)
            for runner_id in sorted(list_rollers(state) if state.ruleset.has_turn_roll else ())
            # Previews of many pools would disclose every trait of a hidden sheet.
            if localizer.can_see_runner_part(state.runners[runner_id].profile.hidden, "traits")
        ],
    }


def _build_roll_preview(state: WorkingState, localizer: Localizer, runner_id: int) -> RollPreview:
    state.deadline.check()
    request = roll_requests.create_turn_request(state, runner_id)
    context = roll_requests.create_roll_context(state, request)
    plan = roll_requests.plan_request(context, request)
    label, chance = preview_plan(state, localizer, request, plan, context.difficulty)
    return {"runner": runner_id, "label": label, "chance": chance}
