"""Print the GM's view of a chase as plain text."""

from headlong.api import create_request_deadline
from headlong.cli.terminal import print_line
from headlong.play.model.steps import Step
from headlong.protocol.view_types import ChaseView, RunnerView
from headlong.views.chase import build_chase_view
from headlong.views.log import build_entry_view
from headlong.views.log_text import iterate_detail_lines
from headlong.views.standings import list_standing_details


def print_opening(step: Step, language: str) -> None:
    view = build_chase_view(step, "gm", language, create_request_deadline())
    print_line(f"{view['name']} ({view['ruleset']['label']})")
    _print_runners(view)
    print_entry(step, language)


def print_entry(step: Step, language: str) -> None:
    view = build_entry_view(step.revision, step.entry, step.ruleset, step.state, "gm", language)
    if view is None:
        return
    if view["kind"] == "declare":
        print_line()
    indent = "" if view["cause"] is None else "    "
    print_line(indent + view["text"])
    for line in iterate_detail_lines(view):
        print_line(f"{indent}    {line}")


def print_final_state(step: Step, language: str) -> None:
    view = build_chase_view(step, "gm", language, create_request_deadline())
    print_line()
    for line in [view["ending"]["label"], *view["ending"]["lines"]] if view["ending"] else [view["status"]]:
        print_line(line)
    _print_runners(view)


def _print_runners(view: ChaseView) -> None:
    labels = view["vocabulary"]
    width = max((len(runner["name"]) for runner in view["runners"]), default=0)
    for runner in view["runners"]:
        details = [
            labels["hazard" if runner["side"] == "neutral" else runner["side"]],
            *list_standing_details(view, runner),
        ]
        if runner["status"] != "running":
            details.append(runner["status_label"])
        if runner["edge"]:
            details.append(labels["edge"])
        details += [condition["label"] for condition in runner["conditions"]]
        print_line(f"  {runner['name']:<{width}}  {_format_progress(runner)}{', '.join(details)}")
    if view["route"] and view["route"]["gap_label"]:
        print_line(f"  {view['route']['gap_label']}")


def _format_progress(runner: RunnerView) -> str:
    """Return the column of totals and targets, which is empty under a ruleset that has none."""
    if runner["total"] is None:
        return ""
    target = "" if runner["target"] is None else f"/ {runner['target']}"
    return f"{runner['total']:>2} {target:<4}  "
