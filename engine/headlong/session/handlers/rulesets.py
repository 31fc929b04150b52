"""Handlers for the GM's requests that read, write, check and export rulesets."""

from functools import partial

from headlong import limits
from headlong.language.model.names import normalize_name
from headlong.protocol import form_view_types, requests, results
from headlong.session import jobs
from headlong.session.engine import Engine
from headlong.session.request_context import RequestContext
from headlong.views.form import build_form


async def get_ruleset_form(context: RequestContext, request: requests.FormRequest) -> form_view_types.Form:
    return build_form(await context.engine.rulesets.load_ruleset(request.ruleset), context.language)


def read_ruleset(context: RequestContext, request: requests.RulesetRequest) -> results.RulesetText:
    return context.engine.rulesets.read_text(request.name)


async def create_ruleset(context: RequestContext, request: requests.NewRulesetRequest) -> results.RulesetText:
    await context.engine.rulesets.create_ruleset(request.name, request.extends, context.language)
    return await read_and_reload(context.engine, request.name)


async def save_ruleset(context: RequestContext, request: requests.SaveRulesetRequest) -> results.RulesetText:
    await context.engine.rulesets.save_ruleset(request.name, request.text, request.version)
    return await read_and_reload(context.engine, request.name)


async def check_ruleset(context: RequestContext, request: requests.CheckRulesetRequest) -> results.CheckResult:
    engine, name = context.engine, normalize_name(request.name)
    job = partial(jobs.check_ruleset, engine.rulesets.directory, name, request.text, context.language)
    return await engine.job_runners.checks.run_job(job, timeout_seconds=limits.JOB_TIMEOUT_SECONDS)


async def complete_ruleset(
    context: RequestContext, request: requests.CompleteRulesetRequest
) -> list[results.CompletionView]:
    completions = await context.engine.rulesets.list_completions(
        normalize_name(request.name), request.text, request.line, request.column, context.language
    )
    return [
        {"text": item.text, "column": item.start + 1, "help": item.help, "sample": item.sample} for item in completions
    ]


async def list_recipes(context: RequestContext, request: requests.RecipesRequest) -> results.Recipes:
    engine, name = context.engine, normalize_name(request.name)
    job = partial(jobs.list_recipes, engine.rulesets.directory, name, request.text, context.language)
    return await engine.job_runners.checks.run_job(job, timeout_seconds=limits.JOB_TIMEOUT_SECONDS)


async def export_ruleset(context: RequestContext, request: requests.ExportRulesetRequest) -> results.File:
    text = await context.engine.rulesets.export_ruleset(request.name)
    return {"name": f"{normalize_name(request.name)}.chase", "text": text}


async def read_and_reload(engine: Engine, name: str) -> results.RulesetText:
    saved_text = engine.rulesets.read_text(name)  # before the reload, during which an editor may save again
    await engine.reload_rulesets()
    return saved_text
