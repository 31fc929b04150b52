"""A small ruleset, and variants of it that exercise unusual rules."""

from functools import cache

from headlong.language.loader import compile_sources
from headlong.language.model.ruleset import Source

BASE_RULES = """
ruleset "Plain"
group way "Ways"
trait run "Run": way = 2
trait wit "Wit": way = 1
pools way
target 3
target at least 1
order by self.run
contest by roll.successes
contest with run, wit
dice
  roll d6, succeed on 5, fumble on 1
dice last "Last die" if pool.size < 1
  roll 1 d6, succeed on 6
option guessing "Guessing"
  runners guess roll.successes
outcome miss "Miss"
  suffer the consequence
outcome hit "Hit" if roll.successes >= 1
  gain roll.successes
outcome great "Great" if roll.successes >= 2
  gain roll.successes
  may impose the consequence on an opponent
consequence slip "Slip"
  lose 1
default consequence slip
"""

# Each extends BASE_RULES, and depends on something that an optimization of the solver or the sampler could get wrong.
RULE_VARIANTS = {
    "base": "",
    "pool_reads_totals": """
modifier behind "Behind" if self.total < opponent.total
  +(opponent.total - self.total) dice
""",
    "target_reads_total": """
target min(opponent.total + 2, 5)
""",
    "multiplies_totals": """
outcome hit "Hit" if roll.successes >= 1
  gain roll.successes * 2 - self.total / 2
""",
    "pool_reads_targets": """
modifier nerves "Nerves" if self.target - self.total = 1 and opponent.target > 2
  -1 die
""",
    "turn_limit": """
rule late "Late" at end of turn if turn >= 3
  pursuers win
""",
    "turn_threshold": """
modifier wind "Wind" if turn > 2 and self is pursuer
  +1 die
""",
    "turn_parity": """
modifier odd "Odd" if turn - turn / 2 * 2 = 1 and self is prey
  +1 die
""",
    "counter_ending": """
counter tired "Tired"
rule tire "Tire" after a roll if roll.fumbles > 0
  add 1 to tired
modifier tired "Tired"
  -self.tired dice
ending spent "Spent"
  drop out if self.tired >= 2
""",
    "derived_public_counter": """
counter cuts "Cuts"
trait limp "Limp" = self.cuts
consequence slip "Slip"
  add 1 to cuts if self.cuts < 2
category blood "Blood"
  -opponent.limp "Blood"
""",
    "track_counter": """
counter bruises "Bruises"
track body "Body"
  boxes 2
  holds bruises
consequence slip "Slip"
  take 1 bruises
rule ache "Ache" at end of turn for each runner if self.bruises = 2
  lose 1
  set bruises to 0
""",
    "unread_counters": """
counter laps "Laps"
scene counter noise "Noise"
rule lap "Lap" at end of turn for each runner
  add 1 to laps
  add self.total to scene.noise
""",
    "counters_that_only_keep_a_record": """
counter score "Score", resets each turn
counter wins "Wins"
rule remember "Remember" after a roll if roll.fumbles = 0
  set score to roll.successes
rule win "Win" at end of turn for each runner if self.score > opponent.score
  add 1 to wins if self.wins < 0
""",
    "counter_read_through_another": """
counter score "Score", resets each turn
counter wins "Wins"
rule remember "Remember" after a roll
  set score to 1 if outcome is hit
rule win "Win" at end of turn for each runner if self.score > 0
  set wins to 1
modifier proud "Proud"
  +self.wins dice
""",
    "counter_stores_total": """
counter best "Best"
rule best "Best" after a roll if self.total > self.best
  set best to self.total
modifier proud "Proud" if self.best > self.total
  +1 die
""",
    "counter_thresholds": """
counter nerves "Nerves"
rule rattle "Rattle" after a roll if outcome is miss
  add 1 to nerves
modifier steeled "Steeled" if self.nerves > 1 and opponent.nerves != 2
  +2 dice
""",
    "decreasing_counter": """
counter nerves "Nerves"
rule rattle "Rattle" after a roll
  add 2 to nerves if outcome is miss and self.nerves < 3
  add -1 to nerves if outcome is hit
modifier steeled "Steeled" if self.nerves > 0
  +2 dice
""",
    "scene_counter": """
scene counter alarm "Alarm"
rule alarm "Alarm" after a roll if outcome is miss
  add 1 to scene.alarm
rule guards "Guards" at start of turn if scene.alarm >= 3
  pursuers win
""",
    "contest_during_turn": """
rule upset "Upset" after a roll if outcome is great
  call a contest
""",
    "takes_edge": """
rule snatch "Snatch" after a roll if roll.fumbles = 0 and outcome is hit
  take the edge
modifier edge "Edge" if self has the edge
  +1 die
""",
    "frozen_target": """
category chased "Chased"
  +1 "Close" if opponent.total >= 1
rule fix "Fix" after a roll if outcome is hit
  freeze the target
""",
    "only_prey_rolls": """
a runner rolls if self is prey
outcome miss "Miss"
  every opponent gains 1
""",
    "conditions": """
condition winded "Winded"
  lasts 1 turn
  -1 die
condition down "Down"
  skips the next roll
consequence slip "Slip"
  get down if self has winded
  get winded
""",
    "keep_highest": """
dice
  roll d6, keep highest
contest by roll.highest
outcome hit "Hit" if roll.highest >= 4
  gain 1
outcome great "Great" if roll.highest = 6
  gain 2
""",
    "sum_of_faces": """
dice
  roll d4, succeed on 4
outcome hit "Hit" if roll.sum >= 4 and roll.lowest > 1
  gain roll.sum / 3
""",
}


def compile_variant(lines=""):
    """Compile BASE_RULES extended by `lines`, into a new ruleset with empty caches."""
    variant = Source("variant", f'ruleset "Variant"\nextends plain\n{lines}')
    return compile_sources((variant, Source("plain", BASE_RULES)))


get_variant = cache(compile_variant)
