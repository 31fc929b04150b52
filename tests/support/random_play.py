"""Generates random runners, sheets and commands. Most commands answer a prompt of the view, so play advances."""

from headlong.views.form import build_form

RULESETS = ["physical", "social", "tracking", "vehicle", "clocks", "d20"]
# In tests/support/rulesets, for `load_ruleset`. Together they use every team style, action timing, task and movement.
FORM_RULESETS = ["form_race", "form_route", "form_line"]


def generate_values(random, fields, kind):
    fields = [field for field in fields if field["kind"] == kind]
    selected_fields = [field for field in fields if field["required"] or random.random() < 0.3]
    return {field["name"]: _generate_value(random, field) for field in selected_fields}


def _generate_value(random, field):
    if field["type"] == "choice":
        return random.choice(field["choices"])["name"]
    if field["type"] == "flag":
        return random.random() < 0.5
    return random.randint(field["least"] or 0, min(field["most"] or 4, (field["least"] or 0) + 6))


def generate_runner(random, ruleset, name, side):
    fields = build_form(ruleset, "en")["fields"]
    return {
        "name": name,
        "side": side,
        "traits": generate_values(random, fields, "trait"),
        "circumstances": generate_values(random, fields, "circumstance"),
        "players": random.choice([[], ["ann"], ["bo"]]),
        "pool": random.choice([None, None, 2, 7]),
    }


def generate_scene(random, ruleset):
    """Return the keyword arguments of a scene for `ChaseDriver(*scene.pop("runner"), rules=ruleset, **scene)`.

    It has teams if `ruleset` has styles, and sometimes a neutral runner, options or a route that `ruleset` can omit.
    """
    sides = ["prey", "pursuer", *random.choices(["prey", "pursuer", "neutral"], [4, 4, 1], k=random.randrange(5))]
    runners = [generate_runner(random, ruleset, f"R{index}", side) for index, side in enumerate(sides)]
    teams = []
    for side in ("prey", "pursuer") if ruleset.team_styles else ():
        if members := [runner for runner in runners if runner["side"] == side and random.random() < 0.8]:
            name, style = f"Team {side}", random.choice(list(ruleset.team_styles))
            teams.append({"name": name, "style": style, "leader": random.choice(members)["name"]})
            for member in members:
                member["team"] = name
    location_count = random.randint(4, 7) if ruleset.movement == "route" or random.random() < 0.3 else 0
    return {
        "runner": runners,
        "team": teams,
        "location": [generate_location(random, ruleset, f"L{index}") for index in range(location_count)],
        "options": [name for name in ruleset.options if random.random() < 0.5],
        "real_dice": random.random() < 0.5,
    }


def generate_location(random, ruleset, name):
    form = build_form(ruleset, "en")
    check_count = random.randrange(3) if form["pool_parts"] else 0
    pools = {frozenset(traits := _generate_traits(random, form)): traits for _ in range(check_count)}
    return {
        "name": name,
        "gm_notes": f"Notes on {name}",
        "hidden": random.random() < 0.3,
        "circumstances": generate_values(random, [*form["location_fields"], *form["turn_fields"]], "circumstance"),
        "checks": {" + ".join(traits): random.randint(1, 3) for traits in pools.values()},
    }


def _generate_traits(random, form):
    traits = []
    for part in form["pool_parts"]:
        traits.append(random.choice([trait["name"] for trait in part if trait["name"] not in traits]))
    return traits


def generate_sheet(random, ruleset):
    """Return a random reading of a linked sheet, for `sync` or `RunnerSpec.sheet`."""
    fields = build_form(ruleset, "en")["fields"]
    conditions = [name for name, condition in ruleset.conditions.items() if not condition.is_scene_wide]
    return {
        "traits": generate_values(random, fields, "trait"),
        "counters": generate_values(random, fields, "counter"),
        "conditions": [name for name in conditions if random.random() < 0.15],
        "players": random.choice([[], ["ann"], ["bo"]]),
        "pool": random.choice([None, None, 2, 7]),
        "hidden": random.choice(["no", "no", "traits", "all"]),
    }


def generate_command(random, step, view):
    form = build_form(step.ruleset, "en")
    runner_id = random.randrange(len(step.state.runners))
    consequence_name = random.choice(form["consequences"] or [{"name": "none"}])["name"]
    pool = " + ".join(random.choice(part)["name"] for part in form["pool_parts"]) or None
    if view["prompts"] and random.random() < 0.7:
        main_prompts = [prompt for prompt in view["prompts"] if prompt["main"]]
        prompt = random.choice(main_prompts if main_prompts and random.random() < 0.7 else view["prompts"])
        runner_id = prompt.get("runner", runner_id)
        if prompt.get("usual") and random.random() < 0.3:
            return prompt["usual"]
        match prompt["kind"]:
            case "declare":
                circumstances = generate_values(random, form["turn_fields"], "circumstance")
                consequence = consequence_name if form["consequences"] else None
                return {"do": "declare", "pool": pool, "consequence": consequence, "circumstances": circumstances}
            case "guess":
                return {"do": "guess", "runner": runner_id, "successes": random.choice([None, 0, 1, 2])}
            case "roll":
                command = {"do": "roll", "runner": runner_id, "pool": random.choice([None, None, pool])}
                return _add_roll_fields(random, command, prompt)
            case "check":
                return _add_roll_fields(random, prompt["command"], prompt)
            case "act":
                return _generate_act(random, prompt)
            case "choose":
                return _generate_choose(random, prompt)
            case "team":
                return random.choice(prompt["answers"])["command"]
            case "mark":
                return {"do": "mark", "runner": runner_id, "prey": random.choice(prompt["prey"])}
            case "leg":
                return {"do": "leg"}
    if (step.state.teams or step.state.route.locations or step.ruleset.movement != "none") and random.random() < 0.35:
        return _generate_structure_command(random, step, runner_id)
    new_runner = generate_runner(random, step.ruleset, f"Late {step.revision}", random.choice(["prey", "pursuer"]))
    return random.choice(
        [
            {"do": "edge", "runner": runner_id},
            {"do": "edge", "runner": runner_id},
            {"do": "contest"},
            {"do": "veto"},
            {"do": "amend", "modifier": random.randint(-4, 4), "pool": random.choice([None, pool])},
            {"do": "roll", "runner": runner_id},
            {"do": "act", "runner": runner_id, "action": random.choice([None, *step.ruleset.actions])},
            {"do": "choose", "runner": runner_id, "impose": random.randrange(4)},
            {"do": "give_up", "runner": runner_id},
            {"do": "set", "runner": runner_id, "total": random.randrange(6)},
            {"do": "set", "runner": runner_id, "status": random.choice(["running", "running", "won", "lost"])},
            {"do": "set", "runner": runner_id, "counters": generate_values(random, form["fields"], "counter")},
            {"do": "set", "circumstances": generate_values(random, form["scene_fields"], "circumstance")},
            {"do": "set", "options": [option["name"] for option in form["options"] if random.random() < 0.7]},
            {"do": "suffer", "runner": runner_id, "consequence": consequence_name},
            {"do": "clear", "runner": runner_id, "condition": consequence_name},
            {"do": "row", "runner": random.choice([None, runner_id]), "label": "Luck", "amount": random.randint(-2, 4)},
            {"do": "drop_row", "row": 0},
            {"do": "boon", "runner": runner_id, "modifier": 2, "rote": True},
            {"do": "add", **new_runner},
            {"do": "remove", "runner": runner_id},
            {"do": "swap", "ruleset": random.choice(FORM_RULESETS if step.ruleset.name in FORM_RULESETS else RULESETS)},
            {"do": "undo"},
            {"do": "redo"},
        ]
    )


def _add_roll_fields(random, command, offer):
    """Return `command` with random choices and a location's check from `offer`, a prompt or an action option."""
    if offer["checks"]:
        command = command | random.choice(offer["checks"])["command"]
    choices = offer["plan"]["choices"] if offer["plan"] else []
    return command | {"use": [choice["name"] for choice in choices if random.random() < 0.3]}


def _generate_act(random, prompt):
    option = random.choice([*prompt["actions"], *filter(None, [prompt["pass_option"]])])
    if option is prompt["pass_option"]:
        return option["command"]
    command = _add_roll_fields(random, option["command"], option)
    return command | {"victim": random.choice(option["victims"])} if option["victims"] else command


def _generate_choose(random, prompt):
    answer = random.choice(prompt["answers"])
    if not (reroll := answer["reroll"]) or reroll["max_picks"] is None:
        return answer["command"]
    pick_count = random.randint(1, min(reroll["max_picks"], len(reroll["dice"])))
    return answer["command"] | {"dice": random.sample(reroll["dice"], pick_count)}


def _generate_structure_command(random, step, runner_id):
    """Return a command that edits a team, the route or a position."""
    state, ruleset = step.state, step.ruleset
    team_name = random.choice([*(team.name for team in state.teams), f"Team {step.revision}"])
    side = state.runners[runner_id].side
    ally_ids = [other_id for other_id, other in enumerate(state.runners) if other.side == side]
    location_id, other_location_id = random.choices([location.id for location in state.route.locations] or [0], k=2)
    location = generate_location(random, ruleset, f"L{step.revision + 100}")
    late_runner = generate_runner(random, ruleset, f"Late {step.revision}", random.choice([side, "neutral"]))
    return random.choice(
        [
            {"do": "split", "runner": runner_id},
            {"do": "join", "runner": runner_id, "team": team_name},
            {"do": "team", "team": team_name, "members": [ally_id for ally_id in ally_ids if random.random() < 0.7]},
            {"do": "team", "team": team_name, "style": random.choice([None, *ruleset.team_styles])},
            {"do": "team", "team": team_name, "leader": runner_id},
            {"do": "add", **late_runner, "team": random.choice([None, team_name])},
            {"do": "set", "runner": random.choice([None, runner_id]), "position": random.randrange(4)},
            {"do": "add_location", **location, "before": random.choice([None, location_id])},
            {
                "do": "edit_location",
                "location": location_id,
                "hidden": location["hidden"],
                "checks": location["checks"],
            },
            {"do": "move_location", "location": location_id, "before": random.choice([None, other_location_id])},
            {"do": "remove_location", "location": location_id},
        ]
    )
