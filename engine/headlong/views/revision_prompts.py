"""The prompts that change the result of the latest roll."""

from collections.abc import Iterator
from typing import Any

from headlong.play.mechanics.working_state import WorkingState
from headlong.play.model.steps import RevisableRoll
from headlong.protocol.dice_view_types import DieView
from headlong.protocol.prompt_view_types import ChoiceOption, Prompt
from headlong.views.dice import build_die_views
from headlong.views.labels import describe_block
from headlong.views.localization import Localizer
from headlong.views.prompt_access import can_type_faces, has_hidden_traits, list_players
from headlong.views.redaction import find_hidden_traits


def build_revision_prompts(state: WorkingState, localizer: Localizer, roll: RevisableRoll) -> list[Prompt]:
    prompts: list[Prompt] = []
    options = list(_iterate_choice_options(state, localizer, roll))
    is_private = has_hidden_traits(state, localizer, roll.runner_id)
    # A private prompt is present even with no options, since its absence would disclose that no choice is open.
    if options or is_private:
        prompts.append(
            {
                "kind": "choose",
                "players": list_players(state, roll.runner_id),
                "main": roll.blocks_play,
                "runner": roll.runner_id,
                "answers": options,
                "private": is_private,
                "dice": _build_reroll_dice(state, localizer, roll),
                "faces": can_type_faces(state, localizer),
                "usual": _create_command(roll, roll.choices) if roll.blocks_play else None,
            }
        )
    if roll.gm_may_add:
        prompts.append({"kind": "worsen", "players": [], "main": False, "runner": roll.runner_id})
    return prompts


def _create_command(roll: RevisableRoll, use: tuple[str, ...], *, impose: int | bool = True) -> dict[str, Any]:
    return {"do": "choose", "runner": roll.runner_id, "use": list(use), "impose": impose}


def _build_reroll_dice(state: WorkingState, localizer: Localizer, roll: RevisableRoll) -> list[DieView]:
    if roll.record is None:
        return []
    hidden_traits = find_hidden_traits(state, localizer, roll.runner_id)
    return build_die_views(state.ruleset, localizer, roll.record.plan, roll.record.dice, hidden_traits)


def _iterate_choice_options(state: WorkingState, localizer: Localizer, roll: RevisableRoll) -> Iterator[ChoiceOption]:
    def create_option(label: str, use: tuple[str, ...], *, about: str = "", impose: int | bool = True) -> ChoiceOption:
        return {"label": label, "about": about, "command": _create_command(roll, use, impose=impose), "reroll": None}

    def format_victim_label(key: str, victim_id: int) -> str:
        return localizer.translate(key, victim=localizer.redact_name(state.create_reference(victim_id)))

    if roll.blocks_play and roll.victim is None:
        yield create_option(localizer.translate("answer_keep"), roll.choices)
    elif roll.blocks_play and roll.victim is not None:
        yield create_option(format_victim_label("answer_keep_on", roll.victim), roll.choices)
    for name in dict.fromkeys(roll.available_choices):
        if (use_count := roll.choices.count(name) + 1) <= roll.available_choices.count(name):
            choice = describe_block(state.ruleset, localizer, state.ruleset.choices[name])
            label = choice["label"]
            if use_count > 1:
                label = localizer.translate("answer_repeat", choice=label, count=use_count)
            option = create_option(label, (name,) * use_count, about=choice["about"])
            for reroll in roll.reroll_options:
                if reroll.choice == name:
                    option["reroll"] = {"dice": list(reroll.indices), "max_picks": reroll.max_count}
            yield option
    for victim_id in roll.victims:
        if victim_id != roll.victim:
            yield create_option(format_victim_label("answer_impose", victim_id), roll.choices, impose=victim_id)
    if roll.victim is not None:
        yield create_option(localizer.translate("answer_spare"), roll.choices, impose=False)
