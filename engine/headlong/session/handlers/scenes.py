"""Handlers for the GM's requests that preview, read, save and delete scenes."""

from headlong.language.model.diagnostics import RulesetError
from headlong.language.model.ruleset import Ruleset
from headlong.play.input.scene import Scene
from headlong.play.model.events import CommandError
from headlong.play.reducer import create_first_step
from headlong.protocol import requests, results
from headlong.protocol.odds_view_types import OddsView
from headlong.session.engine import Engine
from headlong.session.request_context import RequestContext
from headlong.session.scene_names import canonicalize_scene
from headlong.session.time_slices import RequestDeadline, precompute_targets
from headlong.views.chase import build_chase_view


async def preview_scene(context: RequestContext, request: requests.TrySceneRequest) -> results.ScenePreview:
    engine = context.engine
    ruleset = await engine.rulesets.load_ruleset(request.scene.ruleset)
    step = create_first_step(ruleset, request.scene, RequestDeadline())
    await precompute_targets(step)
    view = build_chase_view(step, *context.view_key, RequestDeadline())
    preview: results.ScenePreview = {"view": view, "odds": None}

    def send_estimate(odds: OddsView, percent: int) -> None:
        context.send_progress(request, percent, 100, preview | {"odds": odds})

    if request.odds:
        preview["odds"] = await engine.odds.compute_preview_odds(
            context.connection, step, context.view_key, send_estimate
        )
    return preview


async def get_scene(context: RequestContext, request: requests.SceneRequest) -> Scene:
    scene = context.engine.scenes.find_scene(request.name, context.language, prepared=request.prepared)
    try:
        ruleset = await context.engine.rulesets.load_ruleset(scene.ruleset)
    except RulesetError:  # The GM must still be able to open the scene and choose another ruleset.
        return scene
    return canonicalize_scene(scene, ruleset)


async def save_scene(context: RequestContext, request: requests.SaveSceneRequest) -> results.SavedScene:
    engine = context.engine
    version = engine.scenes.save_scene(await prepare_scene(engine, request.scene), request.version)
    engine.lobby.invalidate_scenes()
    return {"version": version}


def delete_scene(context: RequestContext, request: requests.DeleteSceneRequest) -> None:
    context.engine.scenes.delete_scene(request.name, request.version)
    context.engine.lobby.invalidate_scenes()


async def prepare_scene(engine: Engine, scene: Scene) -> Scene:
    """Validate `scene`, and return it with the canonical name of its ruleset."""
    ruleset = await engine.rulesets.load_ruleset(scene.ruleset)
    validate_scene(scene, ruleset)
    return scene.model_copy(update={"ruleset": ruleset.name})


def validate_scene(scene: Scene, ruleset: Ruleset) -> None:
    """Raise what starting `scene` would raise, except for an empty side: runners may be added before it starts."""
    try:
        create_first_step(ruleset, scene, RequestDeadline())
    except CommandError as error:
        if error.code != "side_empty":
            raise
