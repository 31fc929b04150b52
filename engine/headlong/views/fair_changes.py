"""Builds the view of a search for the changes that make a chase fair. It is only for the GM."""

from collections.abc import Iterable

from headlong.forecast.fairness.edits import build_command, build_scene_edits
from headlong.forecast.fairness.parameters import Edit, Setting
from headlong.forecast.fairness.problems import FairnessProblem
from headlong.forecast.fairness.search import TOLERANCE, Proposal, SearchResult, list_edits
from headlong.language.model.formula import Value
from headlong.language.model.ruleset import Field, Ruleset
from headlong.protocol.balance_view_types import FairChange, FairChanges
from headlong.views.localization import get_localizer

_MAX_LISTED_NAMES = 3


def build_fair_changes_view(
    ruleset: Ruleset, problem: FairnessProblem, result: SearchResult, revision: int | None, language: str
) -> FairChanges:
    formatter, current = _ChangeFormatter(ruleset, problem, language), result.current
    is_fair = abs(current.chance - problem.target_chance) <= TOLERANCE
    if is_fair:
        key = "fair_already"
    elif not result.is_finished:
        key = "fair_searching"
    elif result.proposals:
        key = "fair_found"
    else:
        key = "fair_timed_out" if result.has_timed_out else "fair_unreachable"
    translate = formatter.translate
    sentences = [
        translate("fair_current", percent=round(current.chance * 100)),
        translate(key, percent=f"{problem.target_chance * 100:.0f}", points=round(TOLERANCE * 100)),
    ]
    if result.near_misses:
        sentences.append(translate("fair_nearest"))
    return {
        "revision": revision,
        "chance": current.chance,
        "margin": current.margin,
        "reached": is_fair or bool(result.proposals),
        "changes": [formatter.build_change(proposal) for proposal in result.proposals or result.near_misses],
        "text": " ".join(sentences),
    }


class _ChangeFormatter:
    def __init__(self, ruleset: Ruleset, problem: FairnessProblem, language: str) -> None:
        localizer = get_localizer(ruleset, language)
        self.translate, self._translate_label = localizer.translate, localizer.translate_label
        self._ruleset, self._state, self._is_scene = ruleset, problem.state, problem.scene is not None

    def build_change(self, proposal: Proposal) -> FairChange:
        edits = list_edits(proposal.change)
        change: FairChange = {
            "label": "; ".join(self._format_edits(part.edits) for part in proposal.change),
            "chance": proposal.estimate.chance,
            "margin": proposal.estimate.margin,
            "command": None,
            "edits": [],
        }
        if self._is_scene:
            scene_edits = build_scene_edits(self._ruleset, self._state, edits)
            change["edits"] = [{"path": list(path), "value": value} for path, value in scene_edits]
        else:
            change["command"] = build_command(self._ruleset, self._state, edits).model_dump(exclude_unset=True)
        return change

    def _format_edits(self, edits: tuple[Edit, ...]) -> str:
        """Describe the edits of one parameter, as "owners: settings old → new" or "owners: settings +amount"."""
        setting, value = edits[0]
        if setting.key == "edge":
            return self.translate("fair_edge", runner=self._state.runners[int(value)].profile.name)
        names = self._join_names(self._format_name(edit.setting) for edit in edits)
        if len({(edit.setting.value, edit.value) for edit in edits}) == 1:
            old_text, new_text = (self._format_value(setting, item) for item in (setting.value, value))
            text = f"{names} {old_text}\u00a0→\u00a0{new_text}"
        elif isinstance(value, bool | str):
            text = f"{names} → {self._format_value(setting, value)}"
        else:
            amount = max((int(edit.value) - int(edit.setting.value) for edit in edits), key=abs)
            text = f"{names} {amount:+}".replace(" -", " −")
        owners = self._format_owners([edit.setting for edit in edits])
        return f"{owners}: {text}" if owners else text

    def _format_owners(self, settings: list[Setting]) -> str:
        state, indices = self._state, {setting.owner_index: None for setting in settings}
        match settings[0].owner:
            case "scene":
                return ""
            case "turn":
                return self.translate("fair_every_turn" if self._is_scene or state.turn else "fair_next_turn")
            case "location" if len(indices) > _MAX_LISTED_NAMES:
                return self.translate("fair_locations", count=len(indices))
            case "location":
                return self._join_names(state.route.locations[index].name for index in indices)
        for team in state.teams:
            if len(indices) > 1 and indices.keys() == {i for i in team.members if state.runners[i].status == "running"}:
                return team.name
        return self._join_names(state.runners[runner_id].profile.name for runner_id in indices)

    def _format_name(self, setting: Setting) -> str:
        if field := self._find_field(setting):
            return self._translate_label(field.label)
        if setting.key == "position" and self._ruleset.movement == "line":
            return self.translate("fair_line_position", unit=self._translate_label(self._ruleset.unit))
        # The ruleset may have its own words for the others.
        return self.translate(f"{'fair' if setting.key in ('position', 'checks') else 'word'}_{setting.key}")

    def _format_value(self, setting: Setting, value: Value) -> str:
        field, locations = self._find_field(setting), self._state.route.locations
        if isinstance(value, bool):
            return self.translate("fair_yes" if value else "fair_no")
        if isinstance(value, str):
            label = field.choices.get(value, value) if field and field.choices else value
            return self.translate("fair_quoted", text=self._translate_label(label))
        if setting.key == "position" and self._ruleset.movement == "route" and value < len(locations):
            return self.translate("fair_quoted", text=locations[value].name)
        return str(value).replace("-", "−")

    def _find_field(self, setting: Setting) -> Field | None:
        ruleset = self._ruleset
        if setting.key not in ("traits", "circumstances"):
            return None
        if setting.owner in ("runner", "scene"):
            return (ruleset.fields if setting.owner == "runner" else ruleset.scene_fields)[setting.name]
        return ruleset.location_fields.get(setting.name) or ruleset.turn_fields[setting.name]

    def _join_names(self, names: Iterable[str]) -> str:
        unique_names = list(dict.fromkeys(names))
        if len(unique_names) <= _MAX_LISTED_NAMES + 1:
            return ", ".join(unique_names)
        listed_names = ", ".join(unique_names[:_MAX_LISTED_NAMES])
        return self.translate("fair_more_names", names=listed_names, count=len(unique_names) - _MAX_LISTED_NAMES)
