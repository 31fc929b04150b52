"""docs/protocol.md agrees with the engine."""

import re
import subprocess
import sys
from pathlib import Path
from typing import get_args, get_type_hints

from headlong.protocol import messages
from headlong.protocol.requests import ClientMessage
from headlong.session.dispatcher import GM_ONLY_HANDLERS, PLAYER_HANDLERS
from tests.support.protocol_client import TIMEOUT_SECONDS

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")


def collect_types(models):
    return {get_args(get_type_hints(model)["type"])[0] for model in models}


def find_listed_types(heading):
    section = PAGE.partition(f"# {heading}\n")[2].partition("\n#")[0]
    return set(re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\|[^|]*", section)))) - {"type"}


def test_the_example_client_plays_a_turn(shared_engine):
    client_source = re.search(r"(?s)```python\n(.*?)```", PAGE)[1]
    output = subprocess.check_output(
        [sys.executable, "-c", client_source, shared_engine.pairing], text=True, timeout=TIMEOUT_SECONDS
    )
    assert output.splitlines()[-1].startswith("Okafor rolls")


def test_every_message_type_is_listed():
    player_types, gm_types = collect_types(PLAYER_HANDLERS), collect_types(GM_ONLY_HANDLERS)
    assert {"hello", *player_types, *gm_types} == collect_types(get_args(get_args(ClientMessage)[0]))
    assert find_listed_types("Any client") == player_types
    assert find_listed_types("The GM only") == gm_types
    assert find_listed_types("What the engine sends") == collect_types(get_args(messages.ServerMessage))
