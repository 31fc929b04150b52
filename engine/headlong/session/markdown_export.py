"""Stream a stored chase's log as Markdown."""

from collections.abc import Generator, Iterator

from headlong.play.model.steps import Step
from headlong.protocol.view_types import ChaseView
from headlong.session.interfaces import StepStore
from headlong.storage.exports import ExportChunk
from headlong.views.localization import Audience
from headlong.views.log import build_entry_view
from headlong.views.markdown import render_entry, render_footer, render_header

WINDOW_SIZE = 10_000  # revisions whose undone status is held in memory at once


def generate_markdown(
    store: StepStore,
    chase: str,
    first_revision: int,
    last_step: Step,
    view: ChaseView,
    audience: Audience,
    language: str,
) -> Iterator[ExportChunk]:
    """Yield the log of `chase` from `first_revision` to `last_step`, whose view for `audience` is `view`."""
    if first_revision == 0:
        yield ExportChunk(render_header(view))
    end = last_step.revision + 1
    for start in range(first_revision, end, WINDOW_SIZE):
        window = range(start, min(start + WINDOW_SIZE, end))
        undone = yield from _find_undone(store, chase, window, end)
        for revision, entry, ruleset in store.iterate_entries(chase, window):
            rendered = build_entry_view(revision, entry, ruleset, last_step.state, audience, language)
            text = render_entry(rendered, language, is_undone=revision in undone) if rendered else ""
            yield ExportChunk(text, revision + 1 if revision + 1 < end else None)
    yield ExportChunk(render_footer(view))


def _find_undone(store: StepStore, chase: str, window: range, end: int) -> Generator[ExportChunk, None, set[int]]:
    """Return the revisions in `window` that steps before `end` leave undone. Empty chunks let other work run."""
    undone: set[int] = set()
    for _, entry, _ in store.iterate_entries(chase, range(window.start, end)):
        undone.update(revision for revision in entry.struck_revisions if revision in window)
        undone.difference_update(entry.restored_revisions)
        yield ExportChunk("")
    return undone
