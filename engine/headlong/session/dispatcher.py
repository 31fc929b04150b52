"""Validates a request, calls its handler, and sends exactly one answer or one refusal."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import cast

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from headlong import limits
from headlong.errors import HeadlongError
from headlong.language.model.ruleset import Ruleset
from headlong.play.input.validation_errors import explain_validation_error
from headlong.play.model.events import CommandError
from headlong.protocol import requests
from headlong.protocol.errors import RequestError
from headlong.session.connections import Connection
from headlong.session.engine import Engine
from headlong.session.error_log import log_internal_error
from headlong.session.handlers import (
    balance,
    chases,
    credentials,
    desktop,
    pictures,
    play,
    ruleset_management,
    rulesets,
    scenes,
    transfer,
)
from headlong.session.refusals import build_refusal
from headlong.session.request_context import RequestContext
from headlong.session.spectators import check_spectator_request
from headlong.session.view_keys import resolve_language
from headlong.storage.errors import StorageError

type RawMessage = str | bytes
type HandlerTable = frozendict[type[requests.Request], Callable[[RequestContext, object], object]]

PLAYER_HANDLERS: HandlerTable = frozendict(
    [
        requests.PingRequest.bind_handler(play.answer_ping),
        requests.LobbyRequest.bind_handler(play.subscribe_to_lobby),
        requests.WatchRequest.bind_handler(play.watch_chase),
        requests.UnwatchRequest.bind_handler(play.unwatch_chase),
        requests.CommandRequest.bind_handler(play.play_command),
        requests.LogRequest.bind_handler(play.read_log),
        requests.ChaseFormRequest.bind_handler(play.get_chase_form),
        requests.OffersRequest.bind_handler(play.get_offers),
        requests.PlanRequest.bind_handler(play.get_plan),
        requests.OwnPromptsRequest.bind_handler(play.get_own_prompts),
        requests.ChaseRulesRequest.bind_handler(play.get_rules_reference),
        requests.ChasePictureRequest.bind_handler(pictures.read_chase_picture),
    ]
)
GM_ONLY_HANDLERS: HandlerTable = frozendict(
    [
        requests.StartRequest.bind_handler(chases.start_chase),
        requests.DeleteRequest.bind_handler(chases.delete_chase),
        requests.SheetRequest.bind_handler(chases.get_sheet),
        requests.PreviewSwapRequest.bind_handler(chases.preview_swap),
        requests.TrySceneRequest.bind_handler(scenes.preview_scene),
        requests.SceneRequest.bind_handler(scenes.get_scene),
        requests.SaveSceneRequest.bind_handler(scenes.save_scene),
        requests.DeleteSceneRequest.bind_handler(scenes.delete_scene),
        requests.ExportSceneRequest.bind_handler(transfer.export_scene),
        requests.ExportRequest.bind_handler(transfer.export_chase),
        requests.ImportRequest.bind_handler(transfer.import_file),
        requests.UploadPictureRequest.bind_handler(pictures.upload_picture),
        requests.PictureRequest.bind_handler(pictures.read_picture),
        requests.InviteRequest.bind_handler(credentials.invite_player),
        requests.ReplaceTokenRequest.bind_handler(credentials.replace_token),
        requests.InviteSpectatorsRequest.bind_handler(credentials.invite_spectators),
        requests.SpectateRequest.bind_handler(credentials.select_spectated_chase),
        requests.EngineStatusRequest.bind_handler(desktop.subscribe_to_status),
        requests.InterfacesRequest.bind_handler(desktop.list_interfaces),
        requests.NetworkAccessRequest.bind_handler(desktop.set_network_access),
        requests.ClearProblemsRequest.bind_handler(desktop.clear_problems),
        requests.ModuleRequest.bind_handler(desktop.get_module_status),
        requests.InstallModuleRequest.bind_handler(desktop.install_module),
        requests.QuitRequest.bind_handler(desktop.quit_engine),
        requests.FormRequest.bind_handler(rulesets.get_ruleset_form),
        requests.RulesetRequest.bind_handler(rulesets.read_ruleset),
        requests.NewRulesetRequest.bind_handler(rulesets.create_ruleset),
        requests.CheckRulesetRequest.bind_handler(rulesets.check_ruleset),
        requests.SaveRulesetRequest.bind_handler(rulesets.save_ruleset),
        requests.CompleteRulesetRequest.bind_handler(rulesets.complete_ruleset),
        requests.RecipesRequest.bind_handler(rulesets.list_recipes),
        requests.RulesetUsageRequest.bind_handler(ruleset_management.get_usage),
        requests.RenameRulesetRequest.bind_handler(ruleset_management.rename_ruleset),
        requests.DeleteRulesetRequest.bind_handler(ruleset_management.delete_ruleset),
        requests.ArchivedRulesetsRequest.bind_handler(ruleset_management.list_archived),
        requests.RestoreRulesetRequest.bind_handler(ruleset_management.restore_ruleset),
        requests.PreviewReplaceRulesetRequest.bind_handler(ruleset_management.preview_replacement),
        requests.ReplaceRulesetRequest.bind_handler(ruleset_management.replace_ruleset),
        requests.ExportRulesetRequest.bind_handler(rulesets.export_ruleset),
        requests.CompareRequest.bind_handler(balance.compare_rulesets),
        requests.FairChaseRequest.bind_handler(balance.find_fair_commands),
        requests.FairSceneRequest.bind_handler(balance.find_fair_scene_edits),
        requests.CancelRequest.bind_handler(balance.cancel_request),
    ]
)
# These wait for a job runner, so they run as tasks and later requests overtake them.
_BACKGROUND_REQUESTS = frozenset(
    {
        requests.TrySceneRequest,
        requests.ImportRequest,
        requests.CheckRulesetRequest,
        requests.RecipesRequest,
        requests.PreviewReplaceRulesetRequest,
        requests.CompareRequest,
        requests.FairChaseRequest,
        requests.FairSceneRequest,
    }
)

_ALL_HANDLERS = PLAYER_HANDLERS | GM_ONLY_HANDLERS
_MESSAGE_ADAPTER: TypeAdapter[requests.ClientMessage] = TypeAdapter(requests.ClientMessage)
_logger = logging.getLogger(__name__)


def parse_fields(message: RawMessage) -> dict[str, object]:
    """Return the unvalidated fields of `message`, or none if it is not a JSON object."""
    try:
        fields = from_json(message)
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}


async def dispatch_message(engine: Engine, connection: Connection, message: RawMessage) -> None:
    """Raises `not_a_request` if `message` has no id with which a refusal could refer to it."""
    try:
        request = _MESSAGE_ADAPTER.validate_json(message)
    except ValidationError as error:
        _refuse_invalid_request(engine, connection, parse_fields(message), error)
        return
    if isinstance(request, requests.Hello):
        raise RequestError("not_a_request")
    named_player = request.player if isinstance(request, requests.ChaseRequest) else None
    language = resolve_language(request.language) if request.language else connection.language
    context = RequestContext(engine, connection, connection.player or named_player, language)
    with _refuse_on_error(context, request):
        if isinstance(request, requests.ChaseRequest):
            await engine.chases.compile_rulesets(request.chase)
        elif isinstance(request, requests.LobbyRequest):
            await engine.lobby.fill_cache(context.player, language)
        # The limiter also charges a player for the CPU time that others use while the handler is suspended.
        # So a player's handler may suspend only after it has used a whole time slice itself.
        with engine.request_limiter.charge_request(context.player):
            check_spectator_request(connection, request)
            handler = (_ALL_HANDLERS if context.player is None else PLAYER_HANDLERS).get(type(request))
            if handler is None or named_player not in (None, context.player):
                raise RequestError("gm_only")
            result = handler(context, request)
            if type(request) in _BACKGROUND_REQUESTS:
                _answer_in_background(context, request, cast(Coroutine[None, None, object], result))
            else:
                connection.send_answer(request.id, await result if asyncio.iscoroutine(result) else result)


def _answer_in_background(
    context: RequestContext, request: requests.Request, coroutine: Coroutine[None, None, object]
) -> None:
    connection = context.connection
    if len(connection.background_tasks) >= limits.MAX_BACKGROUND_REQUESTS:
        coroutine.close()
        raise RequestError("too_many_slow", {"limit": limits.MAX_BACKGROUND_REQUESTS})

    def send_result(task: asyncio.Task[object]) -> None:
        connection.background_tasks.discard(task)
        with _refuse_on_error(context, request):
            if task.cancelled():
                raise RequestError("cancelled")
            connection.send_answer(request.id, task.result())

    task = asyncio.create_task(coroutine, name=request.id)
    connection.background_tasks.add(task)
    task.add_done_callback(send_result)


@contextmanager
def _refuse_on_error(context: RequestContext, request: requests.Request) -> Iterator[None]:
    """Turn any exception into a refusal of `request`. Storage errors and internal errors are also logged."""

    def send_refusal(error: HeadlongError, ruleset: Ruleset | None = None) -> None:
        refusal = build_refusal(request.id, error, context.language, context.view_key.audience, ruleset)
        context.connection.send_message(refusal)

    try:
        yield
    except CommandError as error:
        # The chase's ruleset may override the message.
        session = context.open_chase(request) if isinstance(request, requests.ChaseRequest) else None
        send_refusal(error, session.step.ruleset if session else None)
    except HeadlongError as error:
        send_refusal(error)
    except StorageError as cause:
        send_refusal(storage_error := RequestError("storage", {"cause": cause}))
        _logger.error(storage_error)
    except Exception:
        send_refusal(RequestError("internal"))
        log_internal_error()


def _refuse_invalid_request(
    engine: Engine, connection: Connection, fields: dict[str, object], validation_error: ValidationError
) -> None:
    request_id, language_tag = fields.get("id"), fields.get("language")
    if not isinstance(request_id, str):
        raise RequestError("not_a_request")
    error: HeadlongError
    try:
        with engine.request_limiter.charge_request(connection.player):
            error = explain_validation_error(validation_error, requests.ClientMessage, fields)
    except RequestError as rate_error:
        error = rate_error
    language = resolve_language(language_tag) if isinstance(language_tag, str) else connection.language
    connection.send_message(build_refusal(request_id, error, language))
