"""The view types of prompts: the inputs that a chase currently offers.

In each, `players` lists the players who may answer it (the GM always may), `main` says whether it is the expected next
input, and `runner` is the id of the runner that it is for. No two prompts have the same `kind` and `runner`.

To play all of a user's runners, a client sends the first `usual` of their prompts, waits for the update, and repeats.
"""

from typing import Any, Literal, TypedDict

from headlong.protocol.common_view_types import DeclarationView, Described
from headlong.protocol.dice_view_types import DieView, PlanView
from headlong.protocol.route_view_types import LocationCheckView


class CommandOption(TypedDict):
    """A button that sends a command."""

    label: str
    command: dict[str, Any]


class CheckOption(LocationCheckView):
    """A check of the runner's location, as one way to make a roll."""

    dice_label: str  # "d20 + 7"
    chance: float | None  # the probability of passing it; None if that is secret or unknown
    command: dict[str, Any]  # the command to send


class EdgePrompt(TypedDict):
    """Asks the GM for an `edge` or `contest` command. The side with the Edge declares each turn and rolls first."""

    kind: Literal["edge"]
    players: list[str]
    main: bool  # False while a runner holds the Edge
    contest: bool  # `contest` is allowed


class DeclarePrompt(TypedDict):
    """Asks for a `declare` command. From a player that is a proposal, which the GM must approve."""

    kind: Literal["declare"]
    players: list[str]
    main: bool
    start: DeclarationView  # the form's initial values
    proposed: bool  # `start` is a player's proposal, for the GM to declare, change or veto
    veto: str | None  # None unless the last proposal was vetoed; then the reason, which can be ""
    command: dict[str, Any] | None  # declares `start`, if the route or the rules leave nothing to decide


class GuessView(TypedDict):
    """A runner's secret prediction of the successes that they will roll in this turn."""

    successes: int | None  # None if the runner passed


class GuessPrompt(TypedDict):
    """Asks for a `guess` command."""

    kind: Literal["guess"]
    players: list[str]
    main: bool  # False once a guess is made; it can still be changed
    runner: int
    plan: PlanView
    guess: GuessView | None  # the current guess; always None in the view that players share
    private: bool  # the runner's players get the omitted parts from `own_prompts`
    team: str | None  # the team that the guess is for; one guess by any member answers all of its prompts


class RollPrompt(TypedDict):
    """Asks for a `roll` command."""

    kind: Literal["roll"]
    players: list[str]
    main: bool
    runner: int
    plan: PlanView
    other_pools: bool  # the command may name a pool other than the declared one
    faces: bool  # the command may supply the faces of physical dice
    private: bool  # the runner's players get the omitted parts from `own_prompts`
    label: str  # "Helps Mara", "Rolls for The gang"; "" for a runner's own roll
    team: str | None  # set if one member rolls for this team: its prompts are the alternatives for who rolls
    checks: list[CheckOption]  # the checks of the runner's location, which are the only pools unless `other_pools`
    usual: dict[str, Any] | None  # the command that the ruleset's policy sends; None if it answers another prompt


class ActionOption(Described):
    """An action that a runner can take now."""

    cost_label: str  # "Free", "2 actions", "In place of the roll"; "" for the ordinary cost
    victims: list[
        int
    ]  # the ids that the command's `victim` accepts, the usual one first; empty if the action has no victim
    plan: PlanView | None  # its roll against the victim in `command`; None if it has no roll
    checks: list[CheckOption]  # if not empty, it rolls one of these; `command` has the usual one
    command: dict[str, Any]  # the `act` command to send. A client may replace `victim`, and add `use` and `faces`


class SecretPick(TypedDict):
    """A runner's secret action in this turn."""

    action: str | None  # None if the runner passed
    victim: int | None


class ActPrompt(TypedDict):
    """Asks for an `act` command. A runner has at most one, and can have a `RollPrompt` beside it."""

    kind: Literal["act"]
    players: list[str]
    main: bool  # False if play does not wait for the runner, as with actions at any time or a pick already made
    runner: int
    label: str  # the heading: "2 actions left", "Choose one", "Choose in secret"
    actions: list[ActionOption]  # empty in a shared prompt that is `private`
    pass_option: CommandOption | None  # takes no action; None if the runner must act or roll
    secret: bool  # its commands must not reach other players, like a `guess`
    pick: SecretPick | None  # the current secret pick, which can be changed; always None in the shared view
    faces: bool  # a command with a roll may supply the faces of physical dice
    private: bool  # the runner's players get the omitted parts from `own_prompts`
    usual: dict[str, Any] | None  # the command that the ruleset's policy sends; None if it answers another prompt


class CheckPrompt(TypedDict):
    """Asks for the `roll` command that throws a pending check, or the dice of an amount such as damage."""

    kind: Literal["check"]
    players: list[str]
    main: bool
    runner: int
    label: str  # what is rolled for: "Hide", "Hide against Guard"
    about: str
    plan: PlanView
    checks: list[CheckOption]  # if not empty, it rolls one of these; `command` has the usual one
    command: dict[str, Any]  # the command to send. A client may add `use` and `faces`
    faces: bool  # the command may supply the faces of physical dice
    private: bool  # the runner's players get the omitted parts from `own_prompts`
    usual: dict[str, Any] | None  # the command that the ruleset's policy sends; None if it answers another prompt


class RerollOffer(TypedDict):
    """The dice that a choice rerolls. The new dice are final."""

    dice: list[int]  # indices into `ChoosePrompt.dice`: those that can be picked, or else those that are rerolled
    max_picks: int | None  # the client adds from 1 to this many of `dice` to the command as `dice`. None: no picking


class ChoiceOption(TypedDict):
    """One answer to a `ChoosePrompt`."""

    label: str
    about: str
    command: dict[str, Any]  # the `choose` command to send
    reroll: RerollOffer | None


class ChoosePrompt(TypedDict):
    """Offers other resolutions of the latest roll, or a reroll. It is `main` only if play is blocked on it."""

    kind: Literal["choose"]
    players: list[str]
    main: bool
    runner: int
    answers: list[ChoiceOption]  # empty in a shared prompt that is `private`
    private: bool  # the runner's players get `answers`, if there are any, from `own_prompts`
    dice: list[DieView]  # the dice of the roll if an answer has a `reroll`; otherwise empty
    faces: bool  # an answer with a `reroll` may supply the new faces of physical dice
    usual: dict[str, Any] | None  # the command that the ruleset's policy sends; None if it answers another prompt


class WorsenPrompt(TypedDict):
    """The outcome of the latest roll lets the GM add a consequence or condition with a `suffer` command."""

    kind: Literal["worsen"]
    players: list[str]
    main: bool
    runner: int


class MarkPrompt(TypedDict):
    """Offers a `mark` command, which selects the prey that a pursuer chases."""

    kind: Literal["mark"]
    players: list[str]
    main: bool
    runner: int
    prey: list[int]  # the ids to select from


class TeamPrompt(TypedDict):
    """Offers a `split` command and `join` commands between turns."""

    kind: Literal["team"]
    players: list[str]
    main: bool
    runner: int
    answers: list[CommandOption]


class LegPrompt(TypedDict):
    """Offers a `leg` command, which restarts a finished chase with new totals and the same runners."""

    kind: Literal["leg"]
    players: list[str]
    main: bool


Prompt = (
    EdgePrompt | DeclarePrompt | GuessPrompt | RollPrompt | ActPrompt | CheckPrompt | ChoosePrompt | WorsenPrompt
    | MarkPrompt | TeamPrompt | LegPrompt
)  # fmt: skip
