"""The messages that a client sends: one JSON object each, discriminated by `type`.

A client opens with `hello`. Each later request gets one `answer` or one `refusal` with the request's `id`.
`Returns[T]` declares the type of the answer's `result`.
"""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from headlong import limits
from headlong.play.input.commands import Command, Swap
from headlong.play.input.scene import Declaration, Name, Names, PoolText, RunnerRef, Scene, StrictModel
from headlong.protocol import (
    balance_view_types,
    dice_view_types,
    engine_types,
    form_view_types,
    log_view_types,
    messages,
    results,
    view_types,
)
from headlong.protocol.base import Audience
from headlong.protocol.result_typing import Returns

Language = Annotated[str, Field(max_length=12)]
PictureIndex = Annotated[
    StrictInt, Field(ge=0, le=limits.MAX_NUMBER, description="The index of a part of the picture, from 0.")
]
ExportCursor = Annotated[
    Annotated[str, Field(max_length=40)] | None,
    Field(description='"" for the first part, then the `next` of the previous answer. Omit it for the whole file.'),
]


class Hello(StrictModel):
    type: Literal["hello"]
    protocol: int
    key: Name = Field(description="The GM's token or a player's key.")
    language: Language = "en"
    relay: Name | None = Field(None, description="The Foundry world that this GM tab can relay for.")


class Request(StrictModel):
    id: Name = Field(description="Random and never reused, so that a resent request has no second effect.")
    language: Language | None = None


class ChaseRequest(Request):
    chase: Name
    player: Name | None = Field(None, description="A relay acts with only this player's permissions and visibility.")


# Requests that any client may send


class PingRequest(Request, Returns[None]):
    """Answered ahead of the client's pending requests."""

    type: Literal["ping"]


class LobbyRequest(Request, Returns[messages.Lobby]):
    """Also subscribes the client: the lobby is sent again when it changes."""

    type: Literal["lobby"]
    incremental: StrictBool = Field(False, description="Send each later change as a LobbyUpdate instead.")


class Feed(StrictModel):
    audience: Audience
    language: Language


class WatchRequest(ChaseRequest, Returns[None]):
    """An Update with the latest entries is sent for each feed, then the answer, then an Update per command."""

    type: Literal["watch"]
    feeds: Annotated[list[Feed], Field(max_length=8)] = Field([], description="By default the client's own.")
    after: int | None = Field(None, description="Send all entries after this revision.")


class UnwatchRequest(ChaseRequest, Returns[None]):
    type: Literal["unwatch"]


class CommandRequest(ChaseRequest, Returns[results.CommandResult]):
    """Answered after the Update that it causes."""

    type: Literal["command"]
    command: Command
    seen: int | None = Field(None, description="The revision of the view that was acted on.")


class LogRequest(ChaseRequest, Returns[list[log_view_types.EntryView]]):
    """Reads the page of the log before a revision."""

    type: Literal["log"]
    before: int
    audience: Audience | None = Field(None, description="Whose log to read. By default the client's own.")


class ChaseFormRequest(ChaseRequest, Returns[form_view_types.Form]):
    type: Literal["chase_form"]


class OffersRequest(ChaseRequest, Returns[list[form_view_types.Offer]]):
    """Previews the declaration in `terms` or, without one, each of the ruleset's complications."""

    type: Literal["offers"]
    terms: Declaration | None = None


class PlanRequest(ChaseRequest, Returns[dice_view_types.PlanView]):
    """Previews a `roll` command or, with `action`, the roll of an `act` command."""

    type: Literal["plan"]
    runner: RunnerRef
    action: Name | None = None
    victim: RunnerRef | None = None
    pool: PoolText | None = None
    use: Names = Field([])


class OwnPromptsRequest(ChaseRequest, Returns[results.OwnPrompts]):
    type: Literal["own_prompts"]


class ChaseRulesRequest(ChaseRequest, Returns[view_types.RulesReference]):
    type: Literal["chase_rules"]


class ChasePictureRequest(ChaseRequest, Returns[results.PicturePart]):
    """A player can read only the uploaded pictures of the chase's revealed locations."""

    type: Literal["chase_picture"]
    image: Name
    part: PictureIndex = 0


# Requests that only the GM may send


class SceneLookupRequest(Request):
    prepared: StrictBool | None = Field(
        None, description="Look the name up among prepared scenes (true), ready scenes (false) or both (null)."
    )


class StartRequest(SceneLookupRequest, Returns[results.StartResult]):
    """`scene` is a whole scene, or the name of a ready or prepared one."""

    type: Literal["start"]
    scene: Scene | Name


class TrySceneRequest(Request, Returns[results.ScenePreview]):
    """Nothing is stored. Each estimate of the odds before the final one is sent in a Progress message."""

    type: Literal["try_scene"]
    scene: Scene
    odds: StrictBool = Field(True, description="With false the answer has no odds, and does not wait for them.")


class SceneRequest(SceneLookupRequest, Returns[Scene]):
    """If the scene's ruleset loads, the names in the result are spelled as that ruleset declares them."""

    type: Literal["scene"]
    name: Name


class SaveSceneRequest(Request, Returns[results.SavedScene]):
    """A different prepared scene of that name is replaced only if `version` is its version."""

    type: Literal["save_scene"]
    scene: Scene
    version: str | None = Field(None, description="The version that was edited, or null for a new scene.")


class DeleteSceneRequest(Request, Returns[None]):
    type: Literal["delete_scene"]
    name: Name
    version: str | None = Field(None, description="Refuse if the stored scene has another version.")


class ExportSceneRequest(SceneLookupRequest, Returns[results.File]):
    """The file includes the ruleset's text and the uploaded pictures."""

    type: Literal["export_scene"]
    name: Name
    cursor: ExportCursor = None


class ExportRequest(ChaseRequest, Returns[results.File]):
    type: Literal["export"]
    format: Literal["json", "markdown"] = "json"
    audience: Audience | None = Field(
        None, description='Markdown is redacted for "players" by default. JSON is never redacted and refuses "players".'
    )
    cursor: ExportCursor = None


class ImportRequest(Request, Returns[results.Imported]):
    """`text` is an exported chase or scene, or a scene file."""

    type: Literal["import"]
    text: str
    upload: Name | None = Field(None, description="A random id shared by all parts of one file.")
    part: Annotated[StrictInt, Field(ge=0)] = Field(0, description="The index of this part of `upload`, from 0.")
    last: StrictBool = Field(False, description="True on the final part of `upload`, whose answer has the result.")


class UploadPictureRequest(Request, Returns[results.UploadedPicture]):
    type: Literal["upload_picture"]
    data: str = Field(description="A PNG, JPEG, GIF, WebP or AVIF file, in base64.")


class PictureRequest(Request, Returns[results.PicturePart]):
    """Reads any uploaded picture."""

    type: Literal["picture"]
    image: Name
    part: PictureIndex = 0


class DeleteRequest(ChaseRequest, Returns[None]):
    type: Literal["delete"]


class FormRequest(Request, Returns[form_view_types.Form]):
    type: Literal["form"]
    ruleset: Name


class SheetRequest(ChaseRequest, Returns[view_types.SheetView]):
    type: Literal["sheet"]
    runner: RunnerRef


class PreviewSwapRequest(ChaseRequest, Returns[form_view_types.SwapPreview]):
    type: Literal["preview_swap"]
    command: Swap


class InviteRequest(Request, Returns[results.Invitation]):
    """A player has one link, which opens every chase in which they have a runner."""

    type: Literal["invite"]
    name: Name
    replace: StrictBool = Field(False, description="The old link stops working.")


class ReplaceTokenRequest(Request, Returns[results.NewToken]):
    """The GM's other connections are closed, and the old link and pairing code stop working."""

    type: Literal["replace_token"]


class InviteSpectatorsRequest(Request, Returns[results.Invitation]):
    """All spectators share one link, which shows the players' view of the chase that `spectate` selects."""

    type: Literal["invite_spectators"]
    replace: StrictBool = Field(False, description="The old link stops working.")


class SpectateRequest(Request, Returns[None]):
    type: Literal["spectate"]
    spectated: Name | None = Field(description="The only chase that spectators can read, or null for none.")


class EngineStatusRequest(Request, Returns[engine_types.EngineStatus]):
    """Also subscribes the client: the status is sent again when it changes."""

    type: Literal["engine_status"]


class InterfacesRequest(Request, Returns[list[engine_types.NetworkInterface]]):
    """The private IPv4 addresses of the engine's computer, the likeliest home network first."""

    type: Literal["interfaces"]


class NetworkAccessRequest(Request, Returns[None]):
    """It lasts until the engine stops."""

    type: Literal["network_access"]
    address: Name | None = Field(description="One that `interfaces` lists, or null to turn access off.")


class ClearProblemsRequest(Request, Returns[None]):
    type: Literal["clear_problems"]


class ModuleRequest(Request, Returns[engine_types.ModuleStatus]):
    type: Literal["module"]


class InstallModuleRequest(Request, Returns[engine_types.ModuleStatus]):
    type: Literal["install_module"]


class QuitRequest(Request, Returns[None]):
    """The engine stops after the answer."""

    type: Literal["quit"]
    run: Name = Field(description="From the status. With that of an earlier run, the request has no effect.")


class RulesetRequest(Request, Returns[results.RulesetText]):
    type: Literal["ruleset"]
    name: Name


class NewRulesetRequest(Request, Returns[results.RulesetText]):
    type: Literal["new_ruleset"]
    name: Name
    extends: Name


class CheckRulesetRequest(Request, Returns[results.CheckResult]):
    """Nothing is stored."""

    type: Literal["check_ruleset"]
    name: Name
    text: str


class SaveRulesetRequest(Request, Returns[results.RulesetText]):
    """It also imports a shared file."""

    type: Literal["save_ruleset"]
    name: Name
    text: str
    version: str | None = Field(description="The version that was edited, or null for a new file.")


class CompleteRulesetRequest(Request, Returns[list[results.CompletionView]]):
    """What can be written at a position of `text`. Nothing is stored."""

    type: Literal["complete_ruleset"]
    name: Name
    text: str
    line: int = Field(ge=1)
    column: int = Field(ge=1, description="Counted in code points.")


class RecipesRequest(Request, Returns[results.Recipes]):
    """The cookbook's recipes, each checked as an addition to `text`."""

    type: Literal["recipes"]
    name: Name
    text: str


class RulesetUsageRequest(Request, Returns[results.RulesetUsage]):
    type: Literal["ruleset_usage"]
    name: Name


class RenameRulesetRequest(Request, Returns[results.RulesetText]):
    """The user's rulesets that extend it and the prepared scenes that name it are updated."""

    type: Literal["rename_ruleset"]
    name: Name
    new_name: Name
    version: str


class DeleteRulesetRequest(Request, Returns[None]):
    """The text is archived."""

    type: Literal["delete_ruleset"]
    name: Name
    version: str


class ArchivedRulesetsRequest(Request, Returns[list[results.ArchivedRuleset]]):
    """The texts that were deleted or replaced, latest first."""

    type: Literal["archived_rulesets"]


class RestoreRulesetRequest(Request, Returns[results.RulesetText]):
    """If a ruleset has the same name, its text is archived in turn."""

    type: Literal["restore_ruleset"]
    file: str


class PreviewReplaceRulesetRequest(Request, Returns[results.ReplacementPreview]):
    type: Literal["preview_replace_ruleset"]
    name: Name
    text: str


class ReplaceRulesetRequest(Request, Returns[results.RulesetText]):
    """The previous text is archived."""

    type: Literal["replace_ruleset"]
    name: Name
    text: str
    version: str = Field(description="The version that was previewed.")


class ExportRulesetRequest(Request, Returns[results.File]):
    """The result is one .chase file that depends on no other user ruleset."""

    type: Literal["export_ruleset"]
    name: Name


class CompareRequest(Request, Returns[balance_view_types.Comparison]):
    """Progress messages precede the answer."""

    type: Literal["compare"]
    first: Name
    second: Name
    scene: Scene | None = Field(
        None, description="The template for the duels. Without one, every value is its default."
    )
    whole_scene: StrictBool = Field(False, description="Play all of `scene` with its pools shifted, instead of duels.")


class FairRequest(Request):
    chance: Annotated[float, Field(ge=0.01, le=0.99, strict=True)] = Field(
        0.5, description="The target for the prey's chance to get away."
    )
    runner: RunnerRef | None = Field(
        None, description="The prey whose team's chance counts. By default, all prey's mean."
    )


class FairChaseRequest(ChaseRequest, FairRequest, Returns[balance_view_types.FairChanges]):
    """Searches for the smallest commands that bring the odds to `chance`. Progress messages precede the answer."""

    type: Literal["fair_chase"]


class FairSceneRequest(FairRequest, Returns[balance_view_types.FairChanges]):
    """Searches for the smallest edits of `scene` that bring its odds to `chance`. Nothing is stored."""

    type: Literal["fair_scene"]
    scene: Scene


class CancelRequest(Request, Returns[None]):
    """Stops a pending request of this connection that waits for a job, which is then refused as `cancelled`."""

    type: Literal["cancel"]
    request: Name = Field(description="The id of that request. An unknown one is ignored.")


ClientMessage = Annotated[
    Hello | LobbyRequest | WatchRequest | UnwatchRequest | CommandRequest | LogRequest | ChaseFormRequest
    | OffersRequest | PlanRequest | ChaseRulesRequest | StartRequest | TrySceneRequest | SceneRequest
    | SaveSceneRequest | DeleteSceneRequest | ExportSceneRequest | ExportRequest | ImportRequest | DeleteRequest
    | FormRequest | SheetRequest | PreviewSwapRequest | InviteRequest | ReplaceTokenRequest | RulesetRequest
    | InviteSpectatorsRequest | SpectateRequest | EngineStatusRequest | NetworkAccessRequest | ClearProblemsRequest
    | InterfacesRequest | ModuleRequest | InstallModuleRequest | QuitRequest
    | NewRulesetRequest | CheckRulesetRequest | SaveRulesetRequest | ExportRulesetRequest | CompareRequest
    | CompleteRulesetRequest | RecipesRequest | RulesetUsageRequest | RenameRulesetRequest | DeleteRulesetRequest
    | ArchivedRulesetsRequest | RestoreRulesetRequest | PreviewReplaceRulesetRequest | ReplaceRulesetRequest
    | PingRequest | OwnPromptsRequest | ChasePictureRequest | UploadPictureRequest | PictureRequest
    | FairChaseRequest | FairSceneRequest | CancelRequest,
    Field(discriminator="type"),
]  # fmt: skip
