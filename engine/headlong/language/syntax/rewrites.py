"""Regular expressions that translate natural phrasing into the rules language. They run only on a line with an error.

A rewrite may match the wrong line, because `fix_verifier` discards every result that does not compile.
"""

import re
from collections.abc import Iterator

from headlong.i18n.source_messages import Message
from headlong.language.model.names import normalize_name
from headlong.language.syntax.action_rewrites import ACTION_HINTS, ACTION_REWRITES
from headlong.language.syntax.rewrite_patterns import (
    END,
    NAME,
    POINTS,
    RESERVED,
    RESOURCE,
    SUBJECT,
    TEST_END,
    TEXT,
    TURN,
    VALUE,
    Rewrite,
)

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS)} | {
    "fifteen": 15, "twenty": 20, "один": 1, "одну": 1, "два": 2, "две": 2, "три": 3, "четыре": 4, "пять": 5,
}  # fmt: skip
_TEXT_OR_COMMENT = re.compile(r'"[^"]*"|«[^»]*»|["“”„][^"“”]*["“”]|#.*')
_PLACEHOLDER_BASE = 0xF0000  # a private use plane: each text is masked as one character from here on


def _expand_alternatives(match: re.Match[str]) -> str:
    subject, operator, values = match[1], match[2], re.split(r"(?i)\s*,\s*(?:or )?| n?or ", match[3])
    is_negated = "not" in operator.lower() or operator == "!="
    tests = (" and " if is_negated else " or ").join(f"{subject} {operator} {value}" for value in values)
    return f"({tests})" if re.search(r"(?i)\b(?:and|not)\b", match.string) and not is_negated else tests


def _convert_to_name(text: str) -> str:
    return re.sub(r"\W", "", normalize_name(text))


# Explanations that several rewrites share.
_DIGITS_HELP = Message("Numbers are written in digits.")
_CONDITION_HELP = Message('A condition starts with "get" and ends with "clear".')
_TOTAL_HELP = Message('A total is changed with "gain" and "lose".')
_SPENDING_HELP = Message("What is spent is kept in a counter, as effects cannot change a trait.")
_COMPARISONS_HELP = Message("The comparisons are =, !=, <, <=, > and >=.")
_DICE_HELP = Message("A change to the pool is a sign, a number and the word dice.")
_TRAIT_HELP = Message('A trait is changed with "changes by", "becomes" or "is halved".')
_OWNER_HELP = Message('A value is written with its owner and a dot. The runner is "self".')
_IF_HELP = Message('A test follows "if", at the end of the line.')
_ONE_WORD_HELP = Message("A name is one word, with _ for a space.")

_REWRITES = (
    # Numbers and punctuation
    Rewrite(
        rf"\b({'|'.join(_NUMBER_WORDS)})\b", lambda match: str(_NUMBER_WORDS[normalize_name(match[1])]), _DIGITS_HELP
    ),
    Rewrite(
        r"\b(gains?|loses?|takes?|spend|add|lasts|last|counts as) (?:an?|another) (?!cons)", r"\1 1 ", _DIGITS_HELP
    ),
    Rewrite(r"\s*[.:;,!]$", "", Message("A line has no punctuation at its end.")),
    Rewrite(r"^(?:[-*•]|\d+[.)]) +(?=[+-]|[^\W\d])", "", Message("A line has no bullet or list number.")),
    Rewrite(r"^(?://|--|;)", "#", Message("A comment starts with #.")),
    Rewrite(r"(?<!\w)['‘]([^'‘’]*)['’](?!\w)", r'"\1"', Message("A text is written in double quotes.")),
    Rewrite(r"^(\w+(?: consequence)?)\s*(?::|=| is\b)\s*", r"\1 "),
    Rewrite(r"\babs\(([^()]+)\)", r"max(\1, -(\1))", Message("A number without its sign is written with max.")),
    # Tests
    Rewrite(r"(?<=\S),? (?:only )?(?:when|whenever|while|only if|as long as)\b", " if", _IF_HELP),
    Rewrite(r"(?<=\S),? (?:unless|except if|except when) (.+)", r" if not (\1)", _IF_HELP),
    Rewrite(r"^(?:if|when) (.+?)(?:,? then|[:,]) (.+)", r"\2 if \1", _IF_HELP),
    Rewrite(r",\s*if\b", " if", _IF_HELP),
    Rewrite(
        rf"(?<![\w.])([\w.]+) (is not|is|=|!=|has) ({VALUE}(?:(?:\s*,\s*(?:or )?| n?or ){VALUE})+){TEST_END}",
        _expand_alternatives,
        Message("Each alternative needs a test of its own."),
    ),
    Rewrite(r"([\w.]+) (?:is )?between (\d+) and (\d+)", r"\1 >= \2 and \1 <= \3", _COMPARISONS_HELP),
    Rewrite(
        r"(\w[\w.]*) *(<=?) *([\w.]+) *(<=?) *([\w.]+)",
        r"\1 \2 \3 and \3 \4 \5",
        Message('Join two comparisons with "and".'),
    ),
    Rewrite(
        r"\b(?:(?:is )?(?:more|greater|higher|larger|bigger) than|is (?:above|over)|exceeds)\b", ">", _COMPARISONS_HELP
    ),
    Rewrite(r"\b(?:(?:is )?(?:less|fewer|lower|smaller) than|is (?:below|under))\b", "<", _COMPARISONS_HELP),
    Rewrite(r"(?<!^target )\b(?:is )?at least\b|=>", ">=", _COMPARISONS_HELP),
    Rewrite(r"\b(?:is )?at most\b|=<", "<=", _COMPARISONS_HELP),
    Rewrite(r"(?:\bis|=) (\d+)(?: or (?:more|higher|above)|\+$)", r">= \1", _COMPARISONS_HELP),
    Rewrite(r"(?:\bis|=) (\d+) or (?:less|fewer|lower|below)", r"<= \1", _COMPARISONS_HELP),
    Rewrite(r"={2,3}|\bequals\b|\bis equal to\b", "=", _COMPARISONS_HELP),
    Rewrite(r"<>", "!=", _COMPARISONS_HELP),
    Rewrite(r"&&?", "and"),
    Rewrite(r"\|\|", "or"),
    Rewrite(r"\b(?:isn['’]t|aren['’]t)\b", "is not"),
    Rewrite(
        r"\b(\w+) (?:does not have|doesn['’]t have|has no|has not|lacks)\b",
        r"not \1 has",
        Message('"not" comes first.'),
    ),
    Rewrite(r"\b(?:true|false)\b", lambda match: "yes" if normalize_name(match[0]) == "true" else "no"),
    Rewrite(
        rf"\b(self|opponent|scene) is (not )?({NAME})",
        r"\2\1 has \3",
        Message('A condition is tested with "has".'),
        is_speculative=True,
    ),
    Rewrite(rf"\b(self|opponent|scene) is (not )?({NAME})", r"\2\1.\3", _OWNER_HELP, is_speculative=True),
    Rewrite(r"\bhas edge\b", "has the edge"),
    # Owners
    Rewrite(
        r"\b(?:the )?(self|opponent|scene)(?:['’]s)? (?!(?:is|has)\b)(?=[^\W\d])",
        r"\1.",
        _OWNER_HELP,
        is_speculative=True,
    ),
    Rewrite(r"\b(?:my|your|their|(?:the )?runner['’]s) |\b(?:runner|me|player|character)\.", "self.", _OWNER_HELP),
    Rewrite(r"\b(?:you are|they are|i am|(?:the )?runner is)\b", "self is", _OWNER_HELP),
    Rewrite(r"\b(?:you have|they have|i have|(?:the )?runner has)\b", "self has", _OWNER_HELP),
    Rewrite(r"(?<=if )(not )?(?:the )?(prey|pursuer)$", r"self is \1\2", _OWNER_HELP),
    Rewrite(r"\bthe (opponent|scene|pool|outcome)\b", r"\1"),
    Rewrite(
        r"^(?:self|you|they|(?:the )?(?:runner|player|character)) ", "", Message("An effect is on the runner already.")
    ),
    Rewrite(r"^(?:all|each) opponents? ", "every opponent "),
    # Totals
    Rewrite(r"^(?:set|reset) (?:the |self\.)?(?:total|successes)(?: to 0)?" + END, "lose self.total", _TOTAL_HELP),
    Rewrite(r"^set (?:the |self\.)?(?:total|successes) (?:to|=) ", "set total to "),
    Rewrite(r"^add (\S+) (?:success(?:es)? )?to opponent\.total", r"opponent gains \1", _TOTAL_HELP),
    Rewrite(
        r"^add (\S+) (?:success(?:es)?|(?:success(?:es)? )?to (?:the |self\.)?total)" + END, r"gain \1", _TOTAL_HELP
    ),
    Rewrite(r"^(?:subtract|remove) (\S+) (?:success(?:es)?|from (?:the |self\.)?total)" + END, r"lose \1", _TOTAL_HELP),
    Rewrite(r"^lose (?:all|every)(?: \w+)? success(?:es)?", "lose self.total", _TOTAL_HELP),
    Rewrite(r"^lose half(?: of)?(?: \w+)? (?:successes|total)", "lose self.total / 2", _TOTAL_HELP),
    Rewrite(
        r"^([+-])(\d+) success(?:es)?", lambda match: f"{'gain' if match[1] == '+' else 'lose'} {match[2]}", _TOTAL_HELP
    ),
    # Dice and rows
    Rewrite(r"^(?:gain|add|get|roll|plus) \+?(\d+) (?:extra |bonus |more )?(dice|die)", r"+\1 \2", _DICE_HELP),
    Rewrite(r"^(?:lose|remove|subtract|minus|take) -?(\d+) (dice|die)", r"-\1 \2", _DICE_HELP),
    Rewrite(r"^\+?(\d+) (?:extra|bonus|more) (dice|die)", r"+\1 \2", _DICE_HELP),
    Rewrite(
        r"^([+-]\d+)(?: dice| die)?(?: (?:penalty|bonus))?(?: (?:to|on) (?:the |all )?(?:rolls?|pools?))?" + END,
        r"\1 dice",
        _DICE_HELP,
    ),
    Rewrite(rf"^([+-]\d+)(?= {TEXT})", r"\1 dice", _DICE_HELP),
    Rewrite(
        rf"^([+-]\d+)(?: dice| die)? (?:to|on|for) ({NAME})(?: rolls| pools)?$",
        r"\1 dice if pool has \2",
        _IF_HELP,
        is_speculative=True,
    ),
    Rewrite(
        r"^([+-]\d+) (?:to (?:the )?target|success(?:es)?)\b", r"\1", Message("A row changes the target by its number.")
    ),
    Rewrite(
        rf"^([+-]\d+) ((?!(?:dice|die|to)\b){NAME}(?: {NAME})*)(?= if )",
        r'\1 "\2"',
        Message("A label is in quotes."),
        is_speculative=True,
    ),
    Rewrite(rf"^([+-]\d+ {TEXT}) (?=(?:self|opponent|scene)\b)", r"\1 if ", _IF_HELP),
    Rewrite(r"\b(\d+)[- ]again\b|\b(?:explodes?|exploding) (?:on )?(\d+)s?", r"again on \1\2"),
    Rewrite(r"^no \d+[- ]again\b", "no again"),
    Rewrite(r"^rote (?:action|quality)", "rote"),
    Rewrite(r"\b(?:success|successes|succeeds|hits?) on (\d+)\+?|\bsucceed on (\d+)\+", r"succeed on \1\2"),
    # Traits
    Rewrite(rf"^(?:self\.)?({NAME}) *([+-]) *(\d+)", r"\1 changes by \2\3", _TRAIT_HELP, is_speculative=True),
    Rewrite(rf"^([+-]\d+) (?:to )?({RESOURCE}){END}", r"\2 changes by \1", _TRAIT_HELP, is_speculative=True),
    Rewrite(rf"^(?:increase|raise) ({NAME}) by ", r"\1 changes by ", _TRAIT_HELP, is_speculative=True),
    Rewrite(rf"^(?:decrease|reduce|lower) ({NAME}) by ", r"\1 changes by -", _TRAIT_HELP, is_speculative=True),
    Rewrite(rf"^(?:half|halve) ({NAME})", r"\1 is halved", _TRAIT_HELP),
    Rewrite(rf"^(?:double ({NAME})|({NAME}) is doubled)", r"\1\2 changes by unchanged self.\1\2", _TRAIT_HELP),
    Rewrite(rf"^(?:set )?(?:self\.)?({NAME}) (?:=|to|is) (?=\d)", r"\1 becomes ", _TRAIT_HELP, is_speculative=True),
    Rewrite(r"^self\.(?=\w+ (?:becomes|changes|is halved))", ""),
    # Counters and circumstances
    Rewrite(
        rf"^(?:spend|pay|burn|use|costs?|lose) (\d+) {POINTS}({RESOURCE})", r"add -\1 to \2", "", is_speculative=True
    ),
    Rewrite(rf"^(?:spend|pay|burn|use|costs?|lose) (\d+) {POINTS}({RESOURCE})", r"take \1 \2_spent", _SPENDING_HELP),
    Rewrite(
        rf"^(?:regain|recover|restore|gain) (\d+) {POINTS}({RESOURCE})",
        r"add -\1 to \2_spent",
        _SPENDING_HELP,
        is_speculative=True,
    ),
    Rewrite(rf"^(?:heal|remove|clear) (\d+) {POINTS}({RESOURCE})(?: damage)?", r"add -\1 to \2"),
    Rewrite(
        rf"^(?:gain|get|earn|add) (\d+) {POINTS}({RESOURCE}){END}", r"add \1 to \2", Message('"gain" is for successes.')
    ),
    Rewrite(rf"^{SUBJECT}(?:take|suffer|mark)(s?) (\d+) {POINTS}({RESOURCE})(?: damage)?", r"\1take\2 \3 \4"),
    Rewrite(rf"^(?:deal|inflict) (\d+) {POINTS}({RESOURCE})(?: damage)?(?: to .*opponent)?", r"opponent takes \1 \2"),
    Rewrite(r"^(?:increase|raise) ([\w.]+) by (\d+)", r"add \2 to \1"),
    Rewrite(r"^(?:decrease|reduce|lower) ([\w.]+) by (\d+)", r"add -\2 to \1"),
    Rewrite(r"^(?:subtract|remove) (\d+) from ", r"add -\1 to "),
    Rewrite(r"^([\w.]+) *([+-])= *(\d+)", lambda match: f"add {match[2].strip('+')}{match[3]} to {match[1]}"),
    Rewrite(r"^(?:set )?([\w.]+) (?:=|becomes) ", r"set \1 to ", "", is_speculative=True),
    Rewrite(r"^sets? ([\w.]+) (?:to|=) ", r"sets \1 = "),
    # Conditions
    Rewrite(rf"^{SUBJECT}(?:become|inflict|apply)(s?) (?:the )?({NAME})", r"\1get\2 \3", _CONDITION_HELP),
    Rewrite(
        rf"^{SUBJECT}(?:gain|take|suffer)(s?) (?:the )?({NAME})", r"\1get\2 \3", _CONDITION_HELP, is_speculative=True
    ),
    Rewrite(
        rf"^{SUBJECT}(?:lose|remove|end|resolve)(s?) (?:the )?({NAME})",
        r"\1clear\2 \3",
        _CONDITION_HELP,
        is_speculative=True,
    ),
    Rewrite(
        r"\b(gets?|clears?|has) (?:the )?(?:(?:condition|tilt) )?(\w+(?: \w+)??)(?: condition| tilt)?" + END, r"\1 \2"
    ),
    Rewrite(r"^(?:lose|miss|skip)s? (?:1 |a |the |your |their )?(?:next )?(?:turn|round|roll)", "skips the next roll"),
    Rewrite(rf"^(?:lasts?|duration) (?:for )?(\d+) {TURN}(s?)", r"lasts \1 turn\2"),
    Rewrite(r"^lasts? (?:forever|(?:for |until )?the .*(?:scene|chase))$", "lasts until cleared"),
    Rewrite(rf"^lasts? until (?:the )?end of (?:the |this )?{TURN}", "lasts 0 turns"),
    # The Edge and endings
    Rewrite(r"^(?:gain|get|steal|seize|win|take)s? (?:the )?edge", "take the edge"),
    Rewrite(r"^(?:the )?prey (?:win|wins|escapes?|gets? away)", "prey wins"),
    Rewrite(r"^(?:the )?(?:pursuers? wins?|prey (?:is caught|loses))", "pursuers win"),
    Rewrite(r"^(?:suffer|take|apply)s? (?:the |a )?consequences?", "suffer the consequence"),
    Rewrite(r"^(?:give up|gives up|is out)", "drop out"),
    Rewrite(rf"^(?:say|print|log|show|announce|message) (?={TEXT})", "note "),
    # Declarations
    Rewrite(rf"\bat (?:the )?(start|end) of (?:the |each |every |a )?{TURN}", r"at \1 of turn"),
    Rewrite(r"\bat (?:the )?(?:start|beginning) of (?:the )?(chase|turn)", r"at start of \1"),
    Rewrite(rf"^(?:each|every) {TURN}", "at start of turn"),
    Rewrite(rf"^(?:on|at|in) {TURN} (\d+)$", r"at start of turn if turn = \1"),
    Rewrite(rf"^after (\d+) {TURN}s$", r"at end of turn if turn >= \1"),
    Rewrite(r"\b(before|after) (?:(?:the|each|every|any) )?(?:roll|rolling)\b", r"\1 a roll"),
    Rewrite(r"\bfor (?:every|all|each|the) (runner|prey|pursuer)s?\b", r"for each \1"),
    Rewrite(r"( if .+?),? (up to .+ times)$", r", \2\1", Message('"up to" comes before "if".')),
    Rewrite(r"\ba roll,? (?:up to )?twice\b", "a roll, up to 2 times"),
    Rewrite(
        rf"^(choice {NAME}(?: {TEXT})?){END}",
        r"\1 before a roll",
        Message('A choice is "before a roll" or "after a roll".'),
    ),
    Rewrite(r"^remove (\w+)$", r"remove category \1", Message("The kind comes before the name.")),
    Rewrite(r"^(?:target|needs?) (\d+) successes$", r"target \1"),
    Rewrite(
        r"^(?:needs?|difficulty|dc) (\d+)$",
        r"sets difficulty = \1",
        Message('"sets" gives a turn circumstance.'),
        is_speculative=True,
    ),
    Rewrite(rf"^(?:pool|roll) ({NAME})(?: and |, | plus | \+ | )({NAME})$", r"pool \1 + \2"),
    Rewrite(r"(?<=circumstance )(.*:\s*)(?:yes\s*[/|,]\s*no|no\s*[/|,]\s*yes)$", r"\1yes or no"),
    Rewrite(r"(?<=circumstance )(.*:\s*\d+)\s*(?:-|–|\.\.)\s*(\d+)", r"\1 to \2"),
    Rewrite(
        r"(?<=circumstance )([^:]*:)(?!.*(?:yes or no|starts at|required))(.*)",
        lambda match: match[1] + re.sub(r"(?i)\s*[,/]\s*(?:or )?| or ", " | ", match[2]),
        Message("The values are separated by |."),
    ),
    # Names
    Rewrite(
        rf"^((?:scene |turn )?(?:consequence|condition|tilt|category|modifier|complication|counter|option|outcome|"
        rf"circumstance|trait)) ({NAME}(?: {NAME})+)(?=:| if |$)",
        lambda match: f'{match[1]} {_convert_to_name(match[2])} "{match[2][0].upper()}{match[2][1:]}"',
        Message("A name is one word. The label that players see follows it in double quotes."),
    ),
    Rewrite(
        rf"((?:^\w+|\b(?:gets?|clears?|has|is|as|pool|to|\d+)|\+) |\.)({NAME})[ -]({NAME})"
        rf"(?= {RESERVED}|\s*[^\w\s]|$)",
        r"\1\2_\3",
        _ONE_WORD_HELP,
        is_speculative=True,
    ),
    Rewrite(
        r'(\b(?:risks|gets?|clears?|has|is|not|as|to|default consequence|remove \w+)|=) ["“«]([^"“”«»]+)["”»]',
        lambda match: f"{match[1]} {_convert_to_name(match[2])}",
        Message("A name goes here, not a label in quotes."),
        matches_texts=True,
    ),
    Rewrite(
        r'^((?:scene |turn )?(?!risks)\w+) (["“«]([^"“”«»]+)["”»])',
        lambda match: f"{match[1]} {_convert_to_name(match[3])} {match[2]}",
        Message("A name comes before the label."),
        is_speculative=True,
        matches_texts=True,
    ),
    *ACTION_REWRITES,
)

# Advice, by pattern, for lines that no edit of that line alone can correct.
_HINTS = ACTION_HINTS | {
    r"\bonce (?:per|a|each) (?:chase|scene|leg|turn|round)": (
        Message(
            'A choice is used once a roll, and an action can be "once a turn". For another limit, declare a counter, '
            'add 1 to it in the block, and test in the block\'s "if" that it is 0.'
        )
    ),
    r"^(?:else|otherwise)\b": Message(
        'There is no "else" line. Give each line its own "if", with "not" for the opposite case.'
    ),
    r"^(?:if|when)\b(?! full)": Message('A test cannot start a line. Put "if" and the test at the end of each line.'),
    r"^(?:set|add|raise|lower|increase|reduce|decrease)\b.*\btarget\b": (
        Message('An effect cannot change a target. Change a counter here, and read it in a row of a "category".')
    ),
    rf"^(?:lose|miss|skip)s? .*\b{TURN}\b": (
        Message('Declare a condition with the line "skips the next roll", and "get" it here.')
    ),
    r"^(?:become|inflict|apply)s? ": Message('Declare it with "condition", and start it here with "get" and its name.'),
    r"^(?:reduce|decrease|lower|increase|raise|halve|double) ": (
        Message(
            'A trait is changed under a "modifier" or "condition", by a line such as "speed changes by -2". '
            'A counter is changed by an effect, with "add".'
        )
    ),
    rf"^(?:risks|default consequence) {TEXT}": (
        Message('A name goes here, not a label in quotes. Declare it with "consequence", and give its name.')
    ),
    r"^(?:spend|pay|costs?) ": Message(
        'A cost belongs under a "choice" or a "consequence", where "take" adds it to a counter.'
    ),
    r"\brandom|\bchance of|\d ?%": (
        Message('For a random amount, write dice, as in "take 1d6 hurt". For a chance, declare a "check" with a table.')
    ),
}


def rewrite_line(source_line: str) -> Iterator[tuple[Rewrite, str]]:
    """Yield each rewrite that changes `source_line`, with its result. Indentation and a trailing comment are kept."""
    indentation = source_line[: len(source_line) - len(source_line.lstrip())]
    masked, texts, comment = _mask_texts(source_line)
    for rewrite in _REWRITES:
        statement = masked.translate(texts) if rewrite.matches_texts else masked
        rewritten = re.sub(rewrite.pattern, rewrite.replacement, statement, flags=re.IGNORECASE)
        if rewritten != statement and rewritten.strip():
            yield rewrite, indentation + rewritten.translate(texts) + comment


def find_hint(source_line: str) -> str | None:
    """Return the first of `_HINTS` that matches the line before its "if"."""
    statement = _mask_texts(source_line)[0].lower().partition(" if ")[0]
    return next((hint for pattern, hint in _HINTS.items() if re.search(pattern, statement)), None)


def _mask_texts(source_line: str) -> tuple[str, dict[int, str], str]:
    """Return the statement with single spaces and a placeholder per text, the texts by code point, and the comment."""
    texts: dict[int, str] = {}
    comments: list[str] = []

    def mask_text(match: re.Match[str]) -> str:
        if match[0].startswith("#"):
            comments.append(f"  {match[0]}")
            return ""
        placeholder = _PLACEHOLDER_BASE + len(texts)
        texts[placeholder] = match[0]
        return chr(placeholder)

    return " ".join(_TEXT_OR_COMMENT.sub(mask_text, source_line).split()), texts, "".join(comments)
