"""Handlers for the requests that any client may send."""

from headlong.play.input.commands import Swap
from headlong.protocol import dice_view_types, form_view_types, log_view_types, requests, results, view_types
from headlong.protocol.encoding import EncodedJson
from headlong.protocol.errors import RequestError
from headlong.session.request_context import RequestContext
from headlong.session.time_slices import RequestDeadline, precompute_targets
from headlong.session.view_keys import ViewKey, resolve_language
from headlong.views.form import build_form
from headlong.views.offers import build_offers, build_requested_plan_view
from headlong.views.prompts import build_own_prompts
from headlong.views.reference.sections import build_rules_reference


def answer_ping(context: RequestContext, request: requests.PingRequest) -> None:
    return None


def subscribe_to_lobby(context: RequestContext, request: requests.LobbyRequest) -> EncodedJson:
    return context.engine.lobby.add_subscriber(context.connection, context.language, is_incremental=request.incremental)


async def watch_chase(context: RequestContext, request: requests.WatchRequest) -> None:
    await precompute_targets(context.open_chase(request).step)
    engine, session = context.engine, context.open_chase(request)  # The chase may have been deleted meanwhile.
    requested_keys = (ViewKey(feed.audience, resolve_language(feed.language)) for feed in request.feeds)
    keys = list(dict.fromkeys(requested_keys)) or [context.view_key]
    has_gm_feed = any(key.audience == "gm" for key in keys)
    if has_gm_feed and context.player is not None:
        raise RequestError("gm_only")
    engine.chases.add_watch(session, context.watcher, keys, request.after)
    if has_gm_feed:
        context.connection.send_message(
            engine.rulesets.build_status(session.chase, session.step.ruleset, context.language)
        )
    engine.odds.send_initial_odds(session, context.connection, keys)


def unwatch_chase(context: RequestContext, request: requests.UnwatchRequest) -> None:
    if not context.engine.chases.remove_watch(request.chase, context.watcher):
        context.open_chase(request)  # Raises `no_chase` if the client has no access.


async def play_command(context: RequestContext, request: requests.CommandRequest) -> results.CommandResult:
    engine, player, command, swap_rulesets = context.engine, context.player, request.command, {}
    # A resent swap gets its first answer, even if the ruleset's file no longer loads.
    if (
        isinstance(command, Swap)
        and player is None
        and not engine.store.find_revision_by_request(request.chase, None, request.id)
    ):
        swap_rulesets[command.ruleset] = await engine.rulesets.load_ruleset(command.ruleset)
    previous_step = None
    # Other requests run during `precompute_targets`. If one changes the chase, the command is applied to its new step.
    while (session := context.open_chase(request)).step is not previous_step:
        if (revision := engine.store.find_revision_by_request(session.chase, player, request.id)) is not None:
            return {"revision": revision}
        previous_step, step = session.step, session.compute_step(request, player, swap_rulesets.__getitem__)
        if step is previous_step:
            return {"revision": step.revision}
        if session.feeds:
            await precompute_targets(step)
    previous_players = session.players
    for watcher, keys in session.commit_step(step, request.id, player).items():
        engine.odds.send_initial_odds(session, watcher.connection, keys)
    engine.lobby.invalidate_chase(session.chase, previous_players | session.players)
    engine.odds.schedule_odds(session)
    if step.ruleset.digest != previous_step.ruleset.digest:
        engine.send_ruleset_status(session)
    return {"revision": step.revision}


def read_log(context: RequestContext, request: requests.LogRequest) -> list[log_view_types.EntryView]:
    session = context.open_chase(request)
    if request.audience == "gm" and context.player is not None:
        raise RequestError("gm_only")
    key = ViewKey(request.audience or context.view_key.audience, context.language)
    return session.read_log_page(key, max(request.before, 0))


def get_chase_form(context: RequestContext, request: requests.ChaseFormRequest) -> form_view_types.Form:
    return build_form(context.open_chase(request).step.ruleset, context.language)


def get_offers(context: RequestContext, request: requests.OffersRequest) -> list[form_view_types.Offer]:
    return build_offers(context.open_chase(request).step, request.terms, *context.view_key, RequestDeadline())


def get_plan(context: RequestContext, request: requests.PlanRequest) -> dice_view_types.PlanView:
    step = context.open_chase(request).step
    return build_requested_plan_view(
        step,
        request.runner,
        request.pool,
        request.use,
        context.player,
        context.language,
        RequestDeadline(),
        action=request.action,
        victim=request.victim,
    )


def get_own_prompts(context: RequestContext, request: requests.OwnPromptsRequest) -> results.OwnPrompts:
    step = context.open_chase(request).step
    prompts = build_own_prompts(step, context.player, context.language, RequestDeadline())
    return {"revision": step.revision, "prompts": prompts}


def get_rules_reference(context: RequestContext, request: requests.ChaseRulesRequest) -> view_types.RulesReference:
    return build_rules_reference(context.open_chase(request).step.ruleset, context.language)
