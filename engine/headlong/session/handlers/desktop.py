"""Handlers for the GM's requests that concern the running engine and its computer."""

from headlong.protocol import engine_types, requests
from headlong.session.request_context import RequestContext


def subscribe_to_status(context: RequestContext, request: requests.EngineStatusRequest) -> engine_types.EngineStatus:
    context.engine.status.add_subscriber(context.connection, context.language)
    return context.engine.status.build_status(context.language)


def list_interfaces(
    context: RequestContext, request: requests.InterfacesRequest
) -> list[engine_types.NetworkInterface]:
    return context.engine.desktop.network.list_interfaces()


async def set_network_access(context: RequestContext, request: requests.NetworkAccessRequest) -> None:
    try:
        await context.engine.desktop.network.set_address(request.address)
    finally:
        context.engine.status.invalidate_status()


def clear_problems(context: RequestContext, request: requests.ClearProblemsRequest) -> None:
    context.engine.desktop.problems.clear_problems()
    context.engine.status.invalidate_status()


async def get_module_status(context: RequestContext, request: requests.ModuleRequest) -> engine_types.ModuleStatus:
    return await context.engine.desktop.module.read_status()


async def install_module(context: RequestContext, request: requests.InstallModuleRequest) -> engine_types.ModuleStatus:
    return await context.engine.desktop.module.install_module()


def quit_engine(context: RequestContext, request: requests.QuitRequest) -> None:
    # A client resends an unanswered request when it reconnects, which must not stop the next run.
    if request.run == context.engine.status.run_id:
        context.engine.desktop.stop_engine()
