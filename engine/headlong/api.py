"""The Python API. The command line loads and starts scenes through the same functions."""

from collections.abc import Callable
from functools import lru_cache
from os import PathLike
from pathlib import Path

from headlong import limits
from headlong.catalog import paths
from headlong.deadline import Deadline
from headlong.directories import get_rulesets_directory
from headlong.errors import HeadlongError
from headlong.i18n.source_messages import Message
from headlong.language.loader import RulesetLoader
from headlong.language.model.diagnostics import RulesetError, format_name_hint
from headlong.language.model.ruleset import Ruleset
from headlong.play.error_messages import describe_error
from headlong.play.input.parsing import parse_scene
from headlong.play.input.scene import Scene
from headlong.play.model.events import CommandError
from headlong.play.reducer import create_first_step
lazy from headlong.catalog.ready_scenes import find_ready_scene, load_ready_scenes
lazy from headlong.forecast.odds import Odds, compute_odds

# The API has no session object to own a loader. Reusing one lets repeated calls reuse its rulesets and their odds.
_get_loader = lru_cache(maxsize=1)(RulesetLoader)


def load_scene(path: str | PathLike[str]) -> Scene:
    """Load the scene file at `path`, or the ready scene of that name.

    Raises HeadlongError if the scene is invalid or unknown, and OSError if the file cannot be read.
    """
    file = Path(path)
    if not paths.is_path(str(path)) and not file.is_file():
        return _load_ready_scene(str(path))
    text = paths.read_text_file(file)
    try:
        scene = parse_scene(text)
    except CommandError as error:
        raise HeadlongError(Message(t"{file}: {describe_error(error)}")) from None
    return scene.model_copy(update={"ruleset": paths.resolve_ruleset_reference(scene.ruleset, file.parent.absolute())})


def odds(scene: Scene, *, seed: int = 0, data: str | PathLike[str] | None = None) -> Odds:
    """Return each prey's chance to win from the start of `scene`. `seed` and `data` are as `--seed` and `--data`.

    Raises HeadlongError if the scene or its ruleset is invalid.
    """
    loader = _get_loader(get_rulesets_directory(Path(data) if data else None))
    step = create_first_step(paths.open_ruleset(loader, scene.ruleset), scene, create_request_deadline())
    return compute_odds(step.ruleset, step.state, seed=seed)


def create_request_deadline() -> Deadline:
    """Return the deadline that the server gives one command or view."""
    return Deadline(limits.REQUEST_TIMEOUT_SECONDS)


def start_scene[T](loader: RulesetLoader, reference: str, start: Callable[[Ruleset, Scene, Deadline], T]) -> T:
    """Call `start` on the scene that `reference` names, and prefix any error's message with `reference`."""
    scene = load_scene(reference)
    try:
        return start(paths.open_ruleset(loader, scene.ruleset), scene, create_request_deadline())
    except RulesetError as error:
        diagnostic = error.diagnostics[0]
        if diagnostic.source_line:
            raise
        # With no source line, the likely cause is the scene's `ruleset` value.
        location = f'{reference}: ruleset = "{scene.ruleset}"'
        raise HeadlongError(Message(t"{location}: {diagnostic.cause} {diagnostic.fix}")) from None
    except HeadlongError as error:
        raise HeadlongError(Message(t"{reference}: {describe_error(error)}")) from None


def _load_ready_scene(name: str) -> Scene:
    if scene := find_ready_scene(name):
        return scene
    hint = format_name_hint(name, load_ready_scenes())
    raise HeadlongError(f'There is no scene file or ready scene called "{name}". {hint}')
