"""Finds the English templates of the `Message` calls in the engine's source."""

import ast
from pathlib import Path

import headlong
from headlong.i18n.source_messages import build_message_key

SOURCE_DIRECTORY = Path(headlong.__file__).parent


def is_message_call(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message"


def build_literal_key(node):
    """Return the template of a string, f-string or t-string node."""
    if isinstance(node, ast.Constant):
        return node.value
    literal_parts = [""]
    for value in node.values:
        if isinstance(value, ast.Constant):
            literal_parts[-1] += value.value
        else:
            literal_parts.append("")
    return build_message_key(literal_parts)


def list_argument_keys(node):
    if isinstance(node, ast.IfExp):
        return list_argument_keys(node.body) + list_argument_keys(node.orelse)
    assert isinstance(node, ast.Constant | ast.TemplateStr), f"Message({ast.unparse(node)}) has no literal template"
    return [build_literal_key(node)]


def list_source_keys():
    """Return the templates that have words to translate, in source order."""
    paths = sorted(path for path in SOURCE_DIRECTORY.rglob("*.py") if path.name != "source_messages.py")
    sources = (source for path in paths if "Message(" in (source := path.read_text(encoding="utf-8")))
    calls = (
        call
        for source in sources
        for call in sorted(filter(is_message_call, ast.walk(ast.parse(source))), key=lambda call: call.lineno)
    )
    keys = (key for call in calls for key in list_argument_keys(call.args[0]))
    return [key for key in dict.fromkeys(keys) if any(map(str.isalpha, key))]
