"""Rulesets and scenes with teams, actions, checks and routes, for the tests of their views."""

from functools import cache

from tests.support.chase_driver import LOADER, POOL, ChaseDriver, compile_house_rules, create_prey, create_pursuer

TEAM_RULES = """
counter ammo "Ammo"
team pack "Pack"
  one member rolls
team relay "Relay"
  helpers roll first
  the leader gets roll.successes dice "Help"
action shoot "Shoot" at an opponent if self.ammo < 2
  take 1 ammo
  pool dexterity + firearms
  victim takes 1d3 bashing if roll.successes > 0
action cheer "Cheer" at a teammate, free, at any time, once a turn
  note "{self} cheers {victim}"
action taunt "Taunt" at an opponent
  make stare
check stare "Stare" with presence against resolve
  choose between flinch, hold
action flinch "Flinch"
  lose 1
action hold "Hold"
  note "{self} holds"
usually shoot if self.ammo < 1
words ru
  pack "Стая"
  shoot "Выстрел"
"""
SECRET_RULES = """
action feint "Feint", in secret
  note "A feint"
action lunge "Lunge" at an opponent, in secret
  note "A lunge"
"""
ROUTE_RULES = """
runners move along the route
runners start at if self is prey then 1 else 0
location circumstance points "Points": 1 to 20, starts at 2
location circumstance gloom "Gloom": 0 to 3
terrain city "City"
modifier darkness "Darkness" if here.gloom > 0
  -1 dice
category clutter "Clutter"
  +here.points "Points"
on reaching the target
  move 1
  lose self.total
ending clear_of_it "Clear"
  get away if self.position >= route.length
complication crowd "Market crowd"
  about "Nobody is in a hurry."
  terrain city
  check dexterity + athletics 2
  sets here.points = 3
"""
LINE_RULES = """
ruleset "Line"
no target
no edge
no roll each turn
runners move along a line in "feet"
runners start at if self is prey then 60 else 0
trait speed "Speed" = 30
actions each turn 2
action dash "Dash"
  move self.speed
  note "{self} is {gap} feet from {opponent}"
usually dash
ending lost_them "Lost them"
  get away if gap >= 200
words ru
  "feet" "фт."
"""


@cache
def compile_rules(text):
    return LOADER.load_text("line", text) if text.lstrip().startswith("ruleset") else compile_house_rules(text)


def create_team_chase(
    style="pack", *, rules=TEAM_RULES, fox=frozendict(), hare=frozendict(), hound=frozendict(), **scene
):
    """Return a driver in which Fox (Ann's) leads Hare (Bo's) as "Gang", pursued by Hound."""
    return ChaseDriver(
        create_prey(players=["ann"], team="Gang") | fox,
        create_prey("Hare", players=["bo"], team="Gang") | hare,
        create_pursuer() | hound,
        rules=compile_rules(rules),
        team=[{"name": "Gang", "style": style}],
        **scene,
    )


def create_route_chase(*, rules=ROUTE_RULES, third=frozendict(), hound=frozendict(), **scene):
    """Return a driver with four locations. Fox (Ann's) is at the second, and `third` overrides fields of the third."""
    locations = [
        {"name": "Gate"},
        {"name": "Market", "about": "Stalls.", "checks": {POOL: 1, "dexterity + athletics": 2}},
        {"name": "Bridge", **third},
        {"name": "Docks"},
    ]
    return ChaseDriver(
        create_prey(players=["ann"]), create_pursuer() | hound, rules=compile_rules(rules), location=locations, **scene
    )


def create_line_chase(*pursuers):
    fox = {"name": "Fox", "side": "prey", "players": ["ann"]}
    pursuers = ({"side": "pursuer", **pursuer} for pursuer in pursuers or [{"name": "Hound"}])
    return ChaseDriver(fox, *pursuers, rules=compile_rules(LINE_RULES), edge=None)


def find_prompt(driver, kind, runner_id, audience="gm"):
    return next((prompt for prompt in driver.list_prompts(kind, audience) if prompt["runner"] == runner_id), None)
