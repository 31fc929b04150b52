"""The rewrites and hints for teams, actions, checks, dice groups and routes. `rewrites.py` applies them."""

import re

from headlong.i18n.source_messages import Message
from headlong.language.syntax.rewrite_patterns import END, NAME, TEXT, TURN, Rewrite

_ANY_SUBJECT = r"((?:opponent|victim|the leader|the next runner|everyone|every \w+)(?: here)? )?"
_AGGREGATE = r"(?:lowest|highest|sum|number)"
_STEP_RUNNER = r"(self|opponent|teammate)"
_STEP_UNITS = r"(?: (?:locations?|spaces?|steps?|zones?|feet|yards|meters|metres))?"

_ROLLERS_HELP = Message(
    'A team has "one member rolls", "the leader rolls", "helpers roll first" or "every member rolls".'
)
_AGGREGATE_HELP = Message('A value of a group is written like "lowest speed of the team".')
_DETAIL_HELP = Message('The details of an action come after its label and before "if".')
_ROW_HELP = Message('A row of a table is a number or a range, a colon and an effect, such as "1 to 2: lose 1".')
_MOVE_HELP = Message('A position is changed with "move" and "move to".')
_AID_HELP = Message('An effect changes the next roll with "get", a number and the word dice.')
_STEP_HELP = Message('Each thing that a runner does is a line that starts with "then".')


def _convert_pair_to_range(match: re.Match[str]) -> str:
    """Two consecutive numbers are a range. Any others are left as they are."""
    return f"{match[1]} to {match[2]}:" if int(match[2]) == int(match[1]) + 1 else match[0]


ACTION_REWRITES = (
    # Teams
    Rewrite(
        r"^(?:(?:any|only one|one|a)(?: member| runner)? rolls?|(?:the team )?rolls? once)\b.*",
        "one member rolls",
        _ROLLERS_HELP,
    ),
    Rewrite(
        r"^(?:everyone|everybody|all|(?:all|each|every) (?:members?|runners?)) rolls?$",
        "every member rolls",
        _ROLLERS_HELP,
    ),
    Rewrite(r"^(?:only )?(?:the )?leader rolls$", "the leader rolls", _ROLLERS_HELP),
    Rewrite(r"^(?:the )?(?:helpers?|others) rolls?(?: first)?$", "helpers roll first", _ROLLERS_HELP),
    Rewrite(r"^(?:share|shared)\b:? ", "shares "),
    Rewrite(r"^(shares .*\w),? and ", r"\1, "),
    Rewrite(r"(?<!the )(?<!\.)\b(leader|next runner)\b(?![.'’])", r"the \1"),
    Rewrite(r"\bis (not )?(?:in|on) (?:the |a )?team\b", r"is \1in a team"),
    Rewrite(rf"\b(?:the )?(victim|leader)(?:['’]s |\.)({NAME})", r"\1.\2"),
    Rewrite(r"^(?:the victim|(?:the )?target) (?=\w+s )|\bthe victim\b ?", "victim "),
    Rewrite(r"^(?:all|each) (?:allies|ally) ", "every ally "),
    Rewrite(r"^(?:(?:all|each) (teammate|pursuer|prey)s?|the (pursuer)s) (?!win)", r"every \1\2 "),
    Rewrite(r"\bis (not )?(?:a hazard|neutral)\b", r"is \1hazard"),
    Rewrite(
        r"\bfor each team\b",
        "for each runner",
        Message('A rule "for each runner" changes what a team shares only once.'),
    ),
    Rewrite(r"\bfor each neutral\b", "for each hazard"),
    # Values of a group
    Rewrite(
        rf"\bthe ({_AGGREGATE})(?=.* (?:of|in|among)\b)|\b(sum) of(?= \S+ (?:of|in|among) )", r"\1\2", _AGGREGATE_HELP
    ),
    Rewrite(r"\b(?:min|minimum|slowest|smallest|worst)(?= \S+ (?:of|in|among) )", "lowest", _AGGREGATE_HELP),
    Rewrite(r"\b(?:max|maximum|fastest|largest|best)(?= \S+ (?:of|in|among) )", "highest", _AGGREGATE_HELP),
    Rewrite(r"\b((?:lowest|highest|sum) \S+) (?:in|among) ", r"\1 of ", _AGGREGATE_HELP),
    Rewrite(
        r"\bof (?:all )?(?:my |your |our |a )?(team|side|opponents|opposing team|prey|pursuers|hazards)\b",
        r"of the \1",
        _AGGREGATE_HELP,
    ),
    Rewrite(r"\bof (?:(?:all |the )?runners|all|everybody)\b", "of everyone", _AGGREGATE_HELP),
    Rewrite(
        r"\bcount of (?=the |everyone)",
        "number of ",
        Message('"count of" counts dice, and "number of" counts runners.'),
    ),
    # Actions
    Rewrite(
        r"^(action .*?),? (?:at|on|against|targets?) (?:an? |the )?(?:opponent|enemy|victim)\b", r"\1 at an opponent"
    ),
    Rewrite(r"^(action .*?),? (?:at|on|for|targets?) (?:an? |the )?ally\b", r"\1 at an ally"),
    Rewrite(r"^(action .*?),? (?:at|on|for|targets?) (?:an? |the )?teammate\b", r"\1 at a teammate"),
    Rewrite(rf"^(action .*)\bonce (?:per|each|every|a) {TURN}", r"\1once a turn"),
    Rewrite(r"^(action .*?, )(?:(?:at )?any ?time|out of turn|(?:as a )?reaction)", r"\1at any time"),
    Rewrite(r"^(action .*?, )(?:secret|secretly|hidden)\b", r"\1in secret"),
    Rewrite(r"^(action .*?, )(?:an? )?(?:free action|costs? (?:nothing|0))", r"\1free"),
    Rewrite(r"\b(?:instead|in place) of (?:rolling|(?:the |a |your )?roll)", "in place of the roll"),
    Rewrite(r"^(action .*)\b(?:costs?|takes) (\d+)(?: actions?)?", r"\1costs \2 actions"),
    Rewrite(r"^(action .*?)( if .+?)(, (?:free|at|once|costs|in) ?[\w ,]*)$", r"\1\3\2", _DETAIL_HELP),
    Rewrite(rf"^(?:(\d+) actions?|actions?) (?:per|each|every|a) {TURN}(?: ?[:=])?", r"actions each turn \1"),
    Rewrite(
        r"^(usually \w+)( if .+?),? (at the (?:lowest|highest) .+)$",
        r"\1, \3\2",
        Message('The victim comes before "if".'),
    ),
    Rewrite(r"\b(self|opponent|victim|leader) (?:chooses|has chosen|picked|took|used|did) ", r"\1 chose "),
    Rewrite(
        rf"^{_ANY_SUBJECT}(?:gain|add|get|give)(s?) \+?(\d+) (?:extra |bonus |more )?(dice|die)",
        r"\1get\2 \3 \4",
        _AID_HELP,
    ),
    Rewrite(rf"^{_ANY_SUBJECT}(?:lose|remove)(s?) (\d+) (dice|die)", r"\1get\2 -\3 \4", _AID_HELP),
    Rewrite(rf"^{_ANY_SUBJECT}(?:gain|get)(s?) (?:an|1) (?:extra |more )?action", r"\1gain\2 1 action"),
    Rewrite(rf"^{_ANY_SUBJECT}(?:choose|pick)(s?) (?!between)", r"\1choose\2 between "),
    # Checks
    Rewrite(r" (?:vs\b\.?|versus|opposed by|(?:against )?(?:dc|difficulty)) ", " against "),
    Rewrite(r",\s*(against|with)\b(?!.*bonus)", r" \1"),
    Rewrite(rf"^(check {NAME}(?: {TEXT})?):? (?:pool|using|roll) (?!\S*\d)", r"\1 with "),
    Rewrite(r"^(check [\w +]+?)(?: ?[:=]| against| at) ?(\d+)$", r"\1 \2"),
    Rewrite(
        rf"^{_ANY_SUBJECT}(?:make|roll|check|attempt)(s?) (?:an? |the |on |for )?(?:check )?"
        rf"({NAME})(?: check| roll| table)?{END}",
        r"\1make\2 \3",
        Message('A check is called for with "make" and its name.'),
        is_speculative=True,
    ),
    Rewrite(r"^(\d+), ?(\d+):", _convert_pair_to_range, _ROW_HELP),
    Rewrite(r"^(\d+) ?(?:[-–—]|\.\.) ?(\d+)", r"\1 to \2", _ROW_HELP),
    Rewrite(r"^(\d+)(?:\+| or (?:more|higher))", r"\1 to 9999", _ROW_HELP),
    Rewrite(r"^(\d+) or (?:less|lower)", r"-9999 to \1", _ROW_HELP),
    Rewrite(r"^(\d+(?: to \d+)?)(?:[.)]| ?[-=]>?)? (?!to )(?=[^\W\d])", r"\1: ", _ROW_HELP),
    Rewrite(rf"^(\d+(?: to \d+)?:) (?={TEXT})", r"\1 note ", _ROW_HELP),
    Rewrite(rf"^{_ANY_SUBJECT}(?:escape|flee)(s?){END}", r"\1get\2 away"),
    Rewrite(
        rf"^{_ANY_SUBJECT}(?:gets? |are )?caught{END}",
        lambda match: f"{match[1]}is caught" if match[1] else "be caught",
    ),
    Rewrite(r"^(?:catch|capture) (?:the )?(opponent|victim)", r"\1 is caught"),
    # Dice
    Rewrite(r"^(?!roll)(.*[^\d)] )([dдк]\d+)\b", r"\g<1>1\2", Message("Dice in an amount start with their number.")),
    Rewrite(r"([\w.]+) \+ (\d+ ?[dдк]\d+)", r"\2 + \1", Message("Dice come first in an amount.")),
    Rewrite(
        r"(\broll .*[dдк]\d+) ?(?:\+|and|plus) ?(\d+ ?[dдк]\d+)",
        r"\1, \2",
        Message("Groups of dice are separated by commas."),
    ),
    Rewrite(r"(\broll .*[dдк]\d+) ?(?:\+ ?|(?=-))", r"\1 plus ", Message('A bonus follows the word "plus".')),
    Rewrite(r"d%", "d100"),
    Rewrite(
        r"^(roll )(\d+) ?df\b",
        r"\1\2 d3 plus -2 * \2",
        Message("A Fate die is a d3 with 2 taken off."),
    ),
    Rewrite(r"\b(plus|under) pool\b(?!\.)", r"\1 the pool"),
    Rewrite(r"\b(?:keep|take)(?: the)?( \d+)? (?:best|highest)\b", r"keep highest\1"),
    Rewrite(r"\b(?:keep|take)(?: the)?( \d+)? (?:worst|lowest)\b", r"keep lowest\1"),
    Rewrite(r"\bagain on (?:the )?(?:highest|max|maximum|top)(?: face)?", "again on the highest face"),
    Rewrite(r"\b(?:no|without) repeat(?:s|ing)?\b", "without repeats"),
    Rewrite(r"\b(?:the )?(?:count|number)(?: of)? (\d+)(?:['’]?s)?\b", r"count of \1"),
    Rewrite(r"\b(count of \d+)(?:\+(?! ?[\w(])| or (?:higher|above))", r"\1 or more"),
    Rewrite(r"^re-?roll (?:up to |any )?(\d+)(?: dice| die)?", r"reroll up to \1"),
    Rewrite(r"^re-?roll(?: all(?: dice)?| the (?:dice|roll))?$", "reroll everything"),
    Rewrite(r"\bre-?roll (?:all )?(?:failed dice|misses|failures)", "reroll failures"),
    # Routes
    Rewrite(
        rf"^{_ANY_SUBJECT}(?:move|advance|go)(s?) (?:forward |ahead )?(\d+){_STEP_UNITS}(?: forward| ahead)?{END}",
        r"\1move\2 \3",
        _MOVE_HELP,
    ),
    Rewrite(
        rf"^{_ANY_SUBJECT}(?:move|go|fall)(s?) (?:back (\d+){_STEP_UNITS}|(\d+){_STEP_UNITS} back)",
        r"\1move\2 -\3\4",
        _MOVE_HELP,
    ),
    Rewrite(r"^add (\S+) to (?:self\.)?position\b", r"move \1", _MOVE_HELP),
    Rewrite(r"^set (?:self\.)?position to ", "move to ", _MOVE_HELP),
    Rewrite(r"^runners move (?:along|on) (?:a |the )?route$", "runners move along the route"),
    Rewrite(r"^runners move (?:along|on) (?:a |the )?line(?: in ([^\W\d]+))$", r'runners move along a line in "\1"'),
    Rewrite(r"(?<![\w.])(?:the (?:gap|distance)|distance)\b", "gap"),
    # Triggers and details of values
    Rewrite(
        rf"\bat (?:the )?(start|end) of (?:my|your|their|(?:(?:a|each|every|the) )?runner['’]?s?) {TURN}",
        r"at \1 of a runner's turn",
    ),
    Rewrite(r"\bafter (?:(?:the|each|every) )?contest", "after a contest"),
    Rewrite(r"\bafter (?:(?:a|each|every) )?(?:move|movement)\b", "after moving"),
    Rewrite(r"\b(?:on|when|after) reaching (?:the |a |your )?target", "on reaching the target"),
    Rewrite(r", (?:(?:can|may) (?:be|go) )?(?:negative|below (?:0|zero))", ", may be negative"),
    Rewrite(r", (?:always (?:show|visible)|shown|visible)\b", ", always shown"),
    Rewrite(rf", resets? (?:each|every|per) {TURN}", ", resets each turn"),
    Rewrite(r"^hide (?:the )?totals?\b", "hide the total"),
    # Examples
    Rewrite(rf"^(?:given |and )?{_STEP_RUNNER} (?=rolls|chooses|passes|uses)", r"then \1 ", _STEP_HELP),
    Rewrite(rf"^then {_STEP_RUNNER} (?:takes|does|picks|chose) ", r"then \1 chooses "),
    Rewrite(r"^(then .*\w),? (?:rolling|with faces|with|faces =|rolls) (?=\d)", r"\1 and rolls "),
    Rewrite(r"^then .*", lambda match: match[0].replace(",", "")),
)

# Advice, by pattern, for lines that no edit of that line alone can correct.
ACTION_HINTS = {
    r"^(?:free|at any time|once a turn|in secret|in place of the roll|costs \d+ actions?)$": (
        Message('This is a detail of an action. Put it in the "action" line, after the label and a comma.')
    ),
    r"^(?:on )?(?:success|failure|if (?:it )?(?:succeeds|fails))\b": (
        Message('Give each effect its own "if": "roll.margin >= 0" for a success, and "roll.margin < 0" for a failure.')
    ),
    r"^(?:members?|leader ?[:=]|team \S+ ?[:=])": (
        Message(
            "A ruleset declares only styles of team. "
            'A scene lists its teams under [[team]], and each member has a "team".'
        )
    ),
    r"^(?:location|route)\b(?! (?:circumstance|counter|condition|tilt))": (
        Message('A scene lists its locations under [[location]]. A ruleset can declare a "location circumstance".')
    ),
    r"\bteam\.": Message(
        'A team has no values of its own. Read those of its members, as in "lowest speed of the team".'
    ),
    r"^roll .*\bagainst\b": Message(
        'Under "dice", a roll has no difficulty. Compare roll.total with it in the "if" of an outcome.'
    ),
    r"\bwith (?:dis)?advantage\b": Message('Throw two dice and keep one, as in "roll 2 d20, keep highest".'),
}
