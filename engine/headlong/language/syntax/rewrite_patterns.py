"""`Rewrite`, and the fragments that the patterns of rewrites share."""

import re
from collections.abc import Callable
from typing import NamedTuple

type _Replacement = str | Callable[[re.Match[str]], str]


class Rewrite(NamedTuple):
    pattern: str
    replacement: _Replacement
    explanation: str = ""
    is_speculative: bool = False  # the names in the result must be valid: they are not corrected or declared
    matches_texts: bool = False  # `pattern` is applied without masking the quoted texts


# Pattern fragments. TEXT matches a masked text.
TEXT = r"[\U000F0000-\U000FFFFD]"
RESERVED = r"(?:if|then|else|and|or|not|is|has)\b"
NAME = rf"(?!{RESERVED})[^\W\d]\w*"
VALUE = rf"(?!{RESERVED})\w+"
RESOURCE = rf"(?!(?:dice|die|success|successes|turns?|rounds?|edge)\b){NAME}"
END = r"(?=\s+(?:if|when|unless)\b|$)"
TEST_END = r"(?=\s+(?:and|or|then)\b|\s*\)|$)"
POINTS = r"(?:(?:points?|dots?|levels?|boxes|box) (?:of )?)?"
SUBJECT = r"((?:every )?opponent )?"
TURN = r"(?:turn|round)"
