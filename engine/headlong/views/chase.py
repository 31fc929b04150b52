"""The chase view, which holds all that one audience sees and may do, and its summary for the lobby."""

from headlong.deadline import NO_DEADLINE, Deadline
from headlong.language.model.caching import cache_per_ruleset
from headlong.language.model.ruleset import Ruleset
from headlong.play.mechanics.effective_values import EffectiveValues
from headlong.play.mechanics.phases import get_pending_input
from headlong.play.mechanics.progress import list_ending_events
from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.state import CustomRow
from headlong.play.model.steps import HistoryPointers, Step
from headlong.protocol.common_view_types import ValueView
from headlong.protocol.view_types import ChaseOverview, ChaseView, GmView, RemovedRunner
from headlong.views.concealment import create_view_state
from headlong.views.declarations import build_declaration_view
from headlong.views.labels import build_vocabulary
from headlong.views.localization import Audience, Localizer, get_localizer
from headlong.views.log import build_ending_view
from headlong.views.log_redaction import get_redaction_key
from headlong.views.prompts import build_prompts
from headlong.views.route import build_route_view
from headlong.views.runners import build_runner_view
from headlong.views.shared_queries import QueryResults, share_results
from headlong.views.status import format_hint, format_status
from headlong.views.teams import build_team_views
from headlong.views.values import build_condition_views, build_value_views, format_signed_number

_get_pending_input = share_results(get_pending_input)


def build_chase_view(
    step: Step,
    audience: Audience,
    language: str,
    deadline: Deadline = NO_DEADLINE,
    query_results: QueryResults | None = None,
) -> ChaseView:
    """Pass one initially empty `query_results` for all the views of `step`, so that they do play's work once."""
    ruleset, scene, revisable_roll = step.ruleset, step.state.scene, step.pointers.revisable_roll
    localizer = get_localizer(ruleset, language, audience)
    state = create_view_state(step, localizer, deadline, query_results)
    pending = _get_pending_input(state, revisable_roll)
    declaration = state.turn.declaration if state.turn else state.proposal
    is_between_turns = state.turn is None and pending.phase not in ("over", "choose")
    turn_number = state.turn_count + 1 if is_between_turns else max(state.turn_count, 1)
    runners = [
        build_runner_view(state, localizer, runner_id, is_awaited=runner_id in pending.runner_ids)
        for runner_id in state.list_present()
    ]
    return {
        "revision": step.revision,
        "name": scene.name,
        "about": scene.about,
        "ruleset": {"name": ruleset.name, "label": localizer.translate_label(ruleset.title)},
        "digest": ruleset.digest,
        "redaction": get_redaction_key(ruleset, step.state),
        "vocabulary": build_vocabulary(ruleset, localizer),
        "phase": pending.phase,
        "turn": turn_number,
        "leg": scene.leg,
        "turn_label": localizer.translate("turn_of_leg" if scene.leg > 1 else "turn", turn=turn_number, leg=scene.leg),
        "status": format_status(state, localizer, pending),
        "hint": format_hint(state, localizer, pending),
        "runners": runners,
        "removed": _list_removed_runners(state) if localizer.is_gm else [],
        "order": list(state.turn.queue) if state.turn else [],
        "terms": build_declaration_view(ruleset, localizer, declaration) if declaration else None,
        "values": _build_scene_value_views(ruleset, localizer, state.scene_values, scene.options),
        "conditions": build_condition_views(ruleset, localizer, scene.conditions),
        "prompts": build_prompts(state, localizer, step, pending),
        "ending": build_ending_view(localizer, list_ending_events(state)),
        "gm": _build_gm_view(state, localizer, step.pointers) if localizer.is_gm else None,
        "teams": build_team_views(state, localizer),
        "route": build_route_view(state, localizer, runners),
    }


def build_chase_summary(
    step: Step, audience: Audience, language: str, deadline: Deadline = NO_DEADLINE
) -> ChaseOverview:
    """Return the part of the chase view that the lobby shows, without computing any target or plan."""
    state = WorkingState(step.ruleset, step.state, deadline=deadline)
    localizer = get_localizer(step.ruleset, language, audience)
    pending = get_pending_input(state, step.pointers.revisable_roll)
    return {
        "name": state.scene.name,
        "status": format_status(state, localizer, pending),
        "runners": [localizer.redact_name(state.create_reference(runner_id)) for runner_id in state.list_present()],
        "over": pending.phase == "over",
    }


def _list_removed_runners(state: WorkingState) -> list[RemovedRunner]:
    return [
        {"id": runner_id, "link": runner.profile.link, "hidden": runner.profile.hidden}
        for runner_id, runner in enumerate(state.runners)
        if runner.status == "removed" and runner.profile.link
    ]


@cache_per_ruleset(maxsize=256)
def _build_scene_value_views(
    ruleset: Ruleset, localizer: Localizer, values: EffectiveValues, option_names: tuple[str, ...]
) -> list[ValueView]:
    """Return the scene's values that a card shows, then its enabled options."""
    return build_value_views(localizer, ruleset.scene_fields.values(), values) + [
        {"name": option.name, "label": localizer.translate_label(option.label), "text": ""}
        for name, option in ruleset.options.items()
        if name in option_names
    ]


def _build_gm_view(state: WorkingState, localizer: Localizer, pointers: HistoryPointers) -> GmView:
    scene, ruleset, values = state.scene, state.ruleset, state.scene_values
    return {
        "undo": pointers.undo_revision is not None,
        "redo": pointers.redo_revision is not None,
        "rows": [
            {"row": index, "text": _format_custom_row(state, localizer, row)}
            for index, row in enumerate(scene.custom_rows)
        ],
        "options": [name for name in scene.options if name in ruleset.options],
        "real_dice": scene.real_dice,
        "share_odds": scene.share_odds,
        "circumstances": {
            name: values[name] for name, field in ruleset.scene_fields.items() if field.kind == "circumstance"
        },
    }


def _format_custom_row(state: WorkingState, localizer: Localizer, row: CustomRow) -> str:
    subject = localizer.translate("everyone") if row.runner_id is None else state.runners[row.runner_id].profile.name
    return f"{subject}: {format_signed_number(row.amount)} {row.label}"
