"""The messages that the engine sends: one JSON object each, discriminated by `type`."""

from typing import Any, Literal, NotRequired, TypedDict

from headlong.protocol import common_view_types, log_view_types, odds_view_types, view_types
from headlong.protocol.base import Audience
from headlong.protocol.engine_types import EngineStatus


class Welcome(TypedDict):
    type: Literal["welcome"]
    protocol: int
    version: str
    player: str | None  # None: the GM; empty: a spectator
    pairing: str | None  # GM only: the code to paste into Foundry
    spectated: NotRequired[str | None]  # spectators only: the chase that they may watch


class RelayRole(TypedDict):
    """Of a world's paired tabs, the one connected longest is active. Sent after `welcome` and on a change."""

    type: Literal["relay"]
    active: bool


class AnswerMessage(TypedDict):
    type: Literal["answer"]
    id: str
    result: Any  # of the type that the request's model declares


class RefusalMessage(TypedDict):
    """If `id` is null the connection then closes; `code` is `bad_key`, `wrong_protocol` or that of a limit."""

    type: Literal["refusal"]
    id: str | None
    code: str
    text: str


class Update(TypedDict):
    type: Literal["update"]
    chase: str
    audience: Audience
    language: str
    view: view_types.ChaseView
    entries: list[log_view_types.EntryView]  # new ones; after `watch` the latest page
    fresh: bool  # `entries` is a page of the log, not a delta: after `watch`, a suspension or a new redaction key
    earlier: bool  # there is a page before these


class OddsUpdate(TypedDict):
    """Follows an Update once the odds are computed. `odds` is null if there are none to show."""

    type: Literal["odds"]
    chase: str
    audience: Audience
    language: str
    odds: odds_view_types.OddsView | None


class Deleted(TypedDict):
    """After `no_runner` the watch is suspended: a fresh Update follows when the player has a runner again."""

    type: Literal["deleted"]
    chase: str
    reason: Literal["deleted", "no_runner"]


class FixView(TypedDict):
    """An edit that clears a diagnostic."""

    text: str  # what it writes, to tell several edits of one diagnostic apart
    source: str  # replaces the diagnostic's line, and may be several lines
    appended: str  # lines to add at the end of the file


class DiagnosticView(TypedDict):
    file: str
    line: int
    column: int
    source: str
    cause: str
    fix: str
    edits: list[FixView]  # the alternatives that `fix` describes; empty if it is only advice
    warning: bool


class RulesetStatus(TypedDict):
    """Compares a chase's ruleset with its file. Sent to the GM after `watch` and when the file changes."""

    type: Literal["rules"]
    chase: str
    ruleset: str
    newer: bool  # the file is valid and differs, so a `swap` to `ruleset` can be previewed
    digest: str | None  # of the saved file; None if it is missing or has errors
    problems: list[DiagnosticView]  # of the file, if it has errors


class Progress(TypedDict):
    """Precedes the answer to a slow request. `of` may grow."""

    type: Literal["progress"]
    id: str
    done: int
    of: int
    partial: Any  # the result so far, of the type that the request's model declares


class ChaseSummary(TypedDict):
    chase: str
    name: str
    status: str
    runners: list[str]
    over: bool
    played: str  # ISO date and time


class SceneSummary(common_view_types.Described):
    ruleset: common_view_types.Named
    runners: list[str]
    prepared: bool  # the GM's own, not a ready one
    version: str  # empty for a ready scene


class RulesetSummary(common_view_types.Described):
    game: str  # the name of the ruleset at the root of its `extends` chain; its own if it has errors
    own: bool
    playable: bool  # False if it has errors, or exists only to be extended
    version: str
    former_names: list[str]  # since the engine started, so that an editor can follow a rename


class Lobby(TypedDict):
    """A player gets only their own chases."""

    type: Literal["lobby"]
    chases: list[ChaseSummary]  # latest first
    scenes: list[SceneSummary]
    rulesets: list[RulesetSummary]


class LobbyUpdate(TypedDict):
    """The changes since the previous Lobby or LobbyUpdate, for a client that subscribed with `incremental`."""

    type: Literal["lobby_update"]
    chases: list[ChaseSummary]  # new or changed, latest first
    removed: list[str]  # chase ids
    scenes: list[SceneSummary] | None  # the whole list, or None if unchanged
    rulesets: list[RulesetSummary] | None  # likewise


ServerMessage = (
    Welcome
    | RelayRole
    | EngineStatus
    | AnswerMessage
    | RefusalMessage
    | Update
    | OddsUpdate
    | Deleted
    | RulesetStatus
    | Progress
    | Lobby
    | LobbyUpdate
)
