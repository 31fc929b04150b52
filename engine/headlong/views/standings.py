"""The standing of a runner as text, which the Markdown export and the command line both print."""

from headlong.protocol.view_types import ChaseView, RunnerView


def list_standing_details(view: ChaseView, runner: RunnerView) -> list[str]:
    """Return the runner's position and team, as far as `view` has them."""
    details = [runner["position_label"]] if runner["position_label"] else []
    for team in view["teams"]:
        if runner["id"] in team["members"]:
            is_leader = runner["id"] == team["leader"]
            details.append(f"{team['name']} ({view['vocabulary']['leader']})" if is_leader else team["name"])
    return details
