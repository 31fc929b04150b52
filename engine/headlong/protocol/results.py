"""The types of `result` in an answer, other than views. requests.py assigns one to each request."""

from typing import Literal, NotRequired, TypedDict

from headlong.protocol import odds_view_types, prompt_view_types, view_types
from headlong.protocol.messages import DiagnosticView


class SavedScene(TypedDict):
    version: str


class CommandResult(TypedDict):
    revision: int


class OwnPrompts(TypedDict):
    """The requesting player's prompts, with the parts that the shared players' view omits."""

    revision: int
    prompts: list[prompt_view_types.Prompt]


class StartResult(TypedDict):
    chase: str


class ScenePreview(TypedDict):
    view: view_types.ChaseView
    odds: odds_view_types.OddsView | None


class Invitation(TypedDict):
    name: str  # empty for spectators
    link: str
    local: bool  # it works only on the GM's computer, as network access is off
    qr: NotRequired[str]  # the link's QR code as an SVG data URL, unless it is `local`


class NewToken(TypedDict):
    link: str
    pairing: str


class RulesetText(TypedDict):
    name: str
    text: str
    own: bool
    version: str


class ExampleResult(TypedDict):
    label: str
    line: int
    passed: bool


class CheckResult(TypedDict):
    problems: list[DiagnosticView]
    examples: list[ExampleResult]
    sheet: view_types.RulesReference | None


class CompletionView(TypedDict):
    text: str
    column: int  # `text` replaces the line from this column to the caret
    help: str
    sample: str  # a whole line in this form, or empty


class RecipeView(TypedDict):
    title: str
    description: str  # backticks enclose code, as in `variation`
    variation: str
    text: str
    present: bool  # the ruleset already has it
    problem: str | None  # the first diagnostic that adding it would cause


class Recipes(TypedDict):
    recipes: list[RecipeView]
    line_count: int  # a recipe goes after this many lines, before any `included` section


class RulesetUsage(TypedDict):
    rulesets: list[str]  # the user's rulesets that extend it, directly or not
    scenes: list[str]  # the prepared scenes that name it


class ArchivedRuleset(TypedDict):
    file: str
    name: str
    archived: str  # ISO date and time


class DiffLine(TypedDict):
    change: Literal["none", "removed", "added"]
    text: str


class ReplacementPreview(TypedDict):
    version: str  # of the text that would be replaced
    hunks: list[list[DiffLine]]  # of the text; empty if it is the same
    rules: list[DiffLine]  # of the rules reference; empty if either text has errors
    error_count: int  # of the new text
    broken: RulesetUsage  # what would not load or start under the new text


class File(TypedDict):
    name: str
    text: str
    next: NotRequired[str | None]  # present if the request had a `cursor`; null in the final part


class UploadedPicture(TypedDict):
    image: str  # the value for a location's `image`


class PicturePart(TypedDict):
    media_type: str
    data: str  # base64
    last: bool


class Imported(TypedDict):
    chase: str | None
    scene: str | None
