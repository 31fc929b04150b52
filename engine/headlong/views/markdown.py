"""Render a chase's log as Markdown, escaping everything that users typed."""

import re

from headlong.i18n.messages import load_catalog
from headlong.protocol.log_view_types import EntryView, RollView
from headlong.protocol.view_types import ChaseView
from headlong.views.log_text import iterate_detail_lines
from headlong.views.standings import list_standing_details

_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&@$!^=]|^[-+:]|:(?=//)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_WHITESPACE_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def render_header(view: ChaseView) -> str:
    paragraphs = [f"# {_escape_text(view['name'])}", f"*{_escape_text(view['ruleset']['label'])}*"]
    if view["about"]:
        paragraphs.append(_escape_text(view["about"]))
    return "".join(f"{paragraph}\n\n" for paragraph in paragraphs)


def render_entry(entry: EntryView, language: str, *, is_undone: bool) -> str:
    headline = _escape_text(entry["text"])
    if entry["kind"] == "declare":
        headline = f"**{headline}**"
    indent = "" if entry["cause"] is None else "  "  # a check is nested under the entry before it
    if is_undone:
        return f"{indent}- ~~{headline}~~ ({load_catalog(language)['server.taken_back']})\n"
    lines = [*iterate_detail_lines(entry, _format_dice), *(entry["ending"]["lines"] if entry["ending"] else ())]
    return f"{indent}- {headline}\n" + "".join(f"{indent}  - {_escape_text(line)}\n" for line in lines)


def render_footer(view: ChaseView) -> str:
    lines = ["", f"## {_escape_text(view['ending']['label'] if view['ending'] else view['status'])}", ""]
    for runner in view["runners"]:
        progress = "/".join(str(number) for number in (runner["total"], runner["target"]) if number is not None)
        details = filter(None, [runner["status_label"], progress, *list_standing_details(view, runner)])
        lines.append(f"- {_escape_text(runner['name'])}: {_escape_text(', '.join(details))}")
    if view["route"] and view["route"]["locations"]:
        lines += ["", f"## {_escape_text(view['vocabulary']['route'])}", ""]
        for number, location in enumerate(view["route"]["locations"], 1):
            lines.append(f"{number}. {_escape_text(location['name'])}")
            paragraphs = filter(None, [location["about"], location["gm"] and location["gm"]["gm_notes"]])
            lines += [f"    - {_escape_text(paragraph)}" for paragraph in paragraphs]
    return "\n".join(lines) + "\n"


def _format_dice(roll: RollView) -> str:
    """List the faces without the command line's marks, which Markdown would need escaped."""
    faces = " ".join(str(die["face"]) for die in roll["dice"])
    return f"{', '.join(filter(None, [roll['plan']['pool_label'], roll['plan']['label']]))}: {faces}"


def _escape_text(text: str) -> str:
    """Return `text` on one line, with everything escaped that Markdown would format or turn into a link."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", _WHITESPACE_OR_CONTROL.sub(" ", text).strip()))
