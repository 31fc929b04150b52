"""Handlers for the GM's requests that rename, delete, restore and replace rulesets."""

from contextlib import suppress
from functools import partial

from headlong import limits
from headlong.catalog import ruleset_archive
from headlong.catalog.ruleset_files import validate_text
from headlong.errors import HeadlongError
from headlong.language.model.diagnostics import RulesetError
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Ruleset
from headlong.play.input.scene import Scene
from headlong.protocol import requests, results
from headlong.session import jobs
from headlong.session.engine import Engine
from headlong.session.handlers.rulesets import read_and_reload
from headlong.session.handlers.scenes import validate_scene
from headlong.session.request_context import RequestContext
from headlong.session.scene_registry import compute_version

MAX_LISTED_ARCHIVES = 50


async def get_usage(context: RequestContext, request: requests.RulesetUsageRequest) -> results.RulesetUsage:
    engine = context.engine
    directory = engine.rulesets.directory
    return {
        "rulesets": await engine.run_in_compile_thread(ruleset_archive.list_descendants, directory, request.name),
        "scenes": [scene.name for scene in _list_scenes(engine, request.name)],
    }


async def rename_ruleset(context: RequestContext, request: requests.RenameRulesetRequest) -> results.RulesetText:
    engine = context.engine
    await engine.rulesets.rename_ruleset(request.name, request.new_name, request.version)
    for scene in _list_scenes(engine, request.name):
        renamed_scene = scene.model_copy(update={"ruleset": normalize_name(request.new_name)})
        engine.scenes.save_scene(renamed_scene, compute_version(scene))
    saved_text = await read_and_reload(engine, request.new_name)
    engine.lobby.invalidate_scenes()
    return saved_text


async def delete_ruleset(context: RequestContext, request: requests.DeleteRulesetRequest) -> None:
    engine = context.engine
    directory = engine.rulesets.directory
    await engine.run_in_compile_thread(ruleset_archive.delete_ruleset, directory, request.name, request.version)
    await engine.reload_rulesets()


async def list_archived(context: RequestContext, _: requests.ArchivedRulesetsRequest) -> list[results.ArchivedRuleset]:
    archived = await context.engine.run_in_compile_thread(
        ruleset_archive.list_archived, context.engine.rulesets.directory
    )
    return [
        {"file": item.path.name, "name": item.name, "archived": item.archived_at.isoformat()}
        for item in archived[:MAX_LISTED_ARCHIVES]
    ]


async def restore_ruleset(context: RequestContext, request: requests.RestoreRulesetRequest) -> results.RulesetText:
    engine = context.engine
    name = await engine.run_in_compile_thread(ruleset_archive.restore_ruleset, engine.rulesets.directory, request.file)
    return await read_and_reload(engine, name)


async def preview_replacement(
    context: RequestContext, request: requests.PreviewReplaceRulesetRequest
) -> results.ReplacementPreview:
    engine, name = context.engine, normalize_name(request.name)
    validate_text(name, request.text)
    job = partial(jobs.preview_replacement, engine.rulesets.directory, name, request.text, context.language)
    preview = await engine.job_runners.checks.run_job(job, timeout_seconds=limits.JOB_TIMEOUT_SECONDS)
    if scenes := _list_scenes(engine, name):
        with suppress(RulesetError):  # `error_count` reports that, and no scene could start.
            ruleset = await engine.rulesets.compile_text(name, request.text)
            preview["broken"]["scenes"] = [scene.name for scene in scenes if not _is_scene_valid(scene, ruleset)]
    return preview


async def replace_ruleset(context: RequestContext, request: requests.ReplaceRulesetRequest) -> results.RulesetText:
    engine = context.engine
    await engine.run_in_compile_thread(
        ruleset_archive.replace_ruleset, engine.rulesets.directory, request.name, request.text, request.version
    )
    return await read_and_reload(engine, request.name)


def _is_scene_valid(scene: Scene, ruleset: Ruleset) -> bool:
    try:
        validate_scene(scene, ruleset)
    except HeadlongError:
        return False
    return True


def _list_scenes(engine: Engine, ruleset_name: str) -> list[Scene]:
    key = normalize_name(ruleset_name)
    return [scene for scene in engine.scenes.prepared.values() if normalize_name(scene.ruleset) == key]
