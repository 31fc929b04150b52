"""Handlers for the GM's requests that start, inspect and delete chases."""

from headlong.play.reducer import create_first_step
from headlong.protocol import form_view_types, requests, results, view_types
from headlong.session.chase_session import create_timestamp
from headlong.session.request_context import RequestContext
from headlong.session.time_slices import RequestDeadline
from headlong.storage.pictures import collect_images
from headlong.storage.records import compress_first_record, encode_step
from headlong.views.sheet import build_sheet_view
from headlong.views.swap import build_swap_preview


async def start_chase(context: RequestContext, request: requests.StartRequest) -> results.StartResult:
    engine, scene = context.engine, request.scene
    if chase := engine.store.find_chase_by_request(request.id):
        return {"chase": chase}
    if isinstance(scene, str):
        scene = engine.scenes.find_scene(scene, context.language, prepared=request.prepared)
    ruleset = await engine.rulesets.load_ruleset(scene.ruleset)
    first_row = compress_first_record(
        encode_step(create_first_step(ruleset, scene, RequestDeadline()), create_timestamp())
    )
    return {"chase": engine.add_chase(request.id, [first_row], [ruleset], collect_images(scene.location))}


async def delete_chase(context: RequestContext, request: requests.DeleteRequest) -> None:
    players = await context.engine.chases.delete_chase(request.chase)
    context.engine.lobby.invalidate_chase(request.chase, players)


def get_sheet(context: RequestContext, request: requests.SheetRequest) -> view_types.SheetView:
    return build_sheet_view(context.open_chase(request).step, request.runner, RequestDeadline())


async def preview_swap(context: RequestContext, request: requests.PreviewSwapRequest) -> form_view_types.SwapPreview:
    ruleset = await context.engine.rulesets.load_ruleset(request.command.ruleset)
    step = context.open_chase(request).step
    return build_swap_preview(step, request.command, lambda _: ruleset, context.language, RequestDeadline())
