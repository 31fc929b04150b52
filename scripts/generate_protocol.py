"""Generate the protocol's JSON Schema and TypeScript declarations from the engine's models. `--check` only compares."""

import argparse
import inspect
import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, TypedDict, get_args, is_typeddict, override

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from headlong.play.input import commands, scene, structure_commands
from headlong.protocol import base, common_view_types, messages, prompt_view_types, requests, results
from headlong.protocol.result_typing import Returns

ROOT = Path(__file__).parent.parent
VIEW_MODULES = [
    import_module(f"headlong.protocol.{path.stem}")
    for path in sorted(Path(base.__file__).parent.glob("*view_types.py"))
]
FIELD_COMMENT = re.compile(r"^    (\w+): .*?  # (.*)$", re.MULTILINE)
UNIONS: dict[str, Any] = {
    "Audience": base.Audience,
    "ClientMessage": requests.ClientMessage,
    "Command": commands.Command,
    "Prompt": prompt_view_types.Prompt,
    "ServerMessage": messages.ServerMessage,
    "Side": common_view_types.Side,
    "Tone": common_view_types.Tone,
    "Value": common_view_types.Value,
}


class UntitledSchemaGenerator(GenerateJsonSchema):
    """Omits field titles, each of which would become a separate type in TypeScript."""

    @override
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def list_models() -> list[Any]:
    return [
        member
        for module in (scene, commands, structure_commands, *VIEW_MODULES, requests, messages, results)
        for member in vars(module).values()
        if isinstance(member, type)
        and member.__module__ == module.__name__
        and (is_typeddict(member) or issubclass(member, BaseModel))
        and member is not scene.StrictModel
    ]


def build_request_results() -> type:
    """Build a TypedDict that maps the `type` of each request to the type of its result."""
    result_types = {
        get_args(model.model_fields["type"].annotation)[0]: model.get_result_type()
        for model in list_models()
        if issubclass(model, Returns)
    }
    request_results = TypedDict("RequestResults", result_types)
    request_results.__doc__ = "The `result` of the answer to each request, by the request's `type`."
    return request_results


def add_field_comments(definitions: dict[str, JsonSchemaValue]) -> None:
    """Copy the trailing comment of each TypedDict field into its `description`."""
    for model in filter(is_typeddict, list_models()):
        for name, comment in FIELD_COMMENT.findall(inspect.getsource(model)):
            definitions[model.__name__]["properties"][name]["description"] = comment


def build_schema() -> JsonSchemaValue:
    types_by_name = {model.__name__: model for model in (*list_models(), build_request_results())} | UNIONS
    schemas, definitions = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter(annotation)) for name, annotation in types_by_name.items()],
        schema_generator=UntitledSchemaGenerator,
    )
    add_field_comments(definitions["$defs"])
    return {
        "$schema": UntitledSchemaGenerator.schema_dialect,
        "title": "Message",
        "description": f"Headlong's websocket protocol, version {base.PROTOCOL_VERSION}.",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": dict(sorted((definitions["$defs"] | {name: schemas[name, "validation"] for name in UNIONS}).items())),
    }


def generate_declarations(schema_text: str) -> str:
    command = ["node", str(ROOT / "scripts/schema-to-types.js")]
    return subprocess.run(command, input=schema_text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a generated file is out of date")
    check_only = parser.parse_args().check
    schema_text = json.dumps(build_schema(), indent=1, sort_keys=True) + "\n"
    outputs = {
        "docs/protocol.schema.json": schema_text,
        "foundry-module/protocol.d.ts": generate_declarations(schema_text),
    }
    for name, text in outputs.items():
        if not check_only:
            (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
        elif (ROOT / name).read_text(encoding="utf-8") != text:
            sys.exit(f"{name} is out of date. Run scripts/generate_protocol.py and commit the result.")


if __name__ == "__main__":
    main()
