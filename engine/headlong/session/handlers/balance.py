"""Handlers for the GM's long requests about balance, and for cancelling a long request."""

from functools import partial

from headlong import limits
from headlong.forecast.compared_scenes import DEFAULT_SCENE, create_compared_scene
from headlong.forecast.fairness.problems import create_chase_problem, create_scene_problem
from headlong.play.handlers.setup import check_playable
from headlong.protocol import requests
from headlong.protocol.balance_view_types import Comparison, FairChanges
from headlong.protocol.errors import RequestError
from headlong.session import jobs
from headlong.session.request_context import RequestContext
from headlong.session.scene_names import canonicalize_scene
from headlong.session.time_slices import RequestDeadline


async def compare_rulesets(context: RequestContext, request: requests.CompareRequest) -> Comparison:
    rulesets, scene = context.engine.rulesets, DEFAULT_SCENE
    first, second = [await rulesets.load_ruleset(name) for name in (request.first, request.second)]
    # These are checked here, since a CommandError from a job loses its code.
    check_playable(first)
    check_playable(second)
    if request.scene:
        ruleset = await rulesets.load_ruleset(request.scene.ruleset)
        scene = create_compared_scene(ruleset, request.scene, RequestDeadline(), is_whole=request.whole_scene)
    elif request.whole_scene:
        raise RequestError("whole_scene_needs_scene")
    job = partial(jobs.compare_rulesets, first.sources, second.sources, scene, context.language)
    return await _run_job(context, request, job)


async def find_fair_commands(context: RequestContext, request: requests.FairChaseRequest) -> FairChanges:
    step = context.open_chase(request).step
    problem = create_chase_problem(step.ruleset, step.state, request.chance, request.runner)
    job = partial(jobs.find_fair_changes, step.ruleset.sources, problem, step.revision, context.language)
    return await _run_job(context, request, job)


async def find_fair_scene_edits(context: RequestContext, request: requests.FairSceneRequest) -> FairChanges:
    ruleset = await context.engine.rulesets.load_ruleset(request.scene.ruleset)
    scene = canonicalize_scene(request.scene, ruleset)
    problem = create_scene_problem(ruleset, scene, RequestDeadline(), request.chance, request.runner)
    job = partial(jobs.find_fair_changes, ruleset.sources, problem, None, context.language)
    return await _run_job(context, request, job)


def cancel_request(context: RequestContext, request: requests.CancelRequest) -> None:
    for task in context.connection.background_tasks:
        if task.get_name() == request.request:
            task.cancel()


async def _run_job[T](context: RequestContext, request: requests.Request, job: jobs.Job[T]) -> T:
    return await context.engine.job_runners.comparisons.run_job(
        job, timeout_seconds=limits.COMPARE_TIMEOUT_SECONDS, on_progress=partial(context.send_progress, request)
    )
