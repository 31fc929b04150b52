"""Handlers for the GM's requests that issue and replace keys, and select what spectators see."""

from headlong.protocol import requests, results
from headlong.protocol.errors import RequestError
from headlong.session.connections import SPECTATOR
from headlong.session.request_context import RequestContext


def invite_player(context: RequestContext, request: requests.InviteRequest) -> results.Invitation:
    invitation = context.engine.credentials.invite_player(request.name, replace=request.replace)
    if request.replace:
        context.engine.connections.revoke_connections(request.name, exempt=context.connection)
    return invitation


def invite_spectators(context: RequestContext, request: requests.InviteSpectatorsRequest) -> results.Invitation:
    invitation = context.engine.credentials.invite_spectators(replace=request.replace)
    if request.replace:
        context.engine.connections.revoke_connections(SPECTATOR, exempt=context.connection)
    return invitation


def select_spectated_chase(context: RequestContext, request: requests.SpectateRequest) -> None:
    engine = context.engine
    if request.spectated is not None and request.spectated not in engine.chases:
        raise RequestError("no_chase")
    if request.spectated != engine.credentials.spectated_chase:
        engine.credentials.save_spectated_chase(request.spectated)
        engine.connections.disconnect_spectators()
        engine.status.invalidate_status()


def replace_token(context: RequestContext, request: requests.ReplaceTokenRequest) -> results.NewToken:
    new_token = context.engine.credentials.replace_token()
    context.engine.connections.revoke_connections(None, exempt=context.connection)
    return new_token
