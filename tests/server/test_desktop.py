"""The requests behind the engine panel: the problems, the Foundry module and Quit."""

import json
import logging

from headlong.protocol.errors import RequestError
from headlong.server.log_output import redirect_log
from headlong.server.problem_log import MAX_PROBLEMS, ProblemLog
from headlong.session.error_log import log_and_suppress_errors
from tests.support.server_process import TIMEOUT_SECONDS


def test_problems_are_translated_counted_and_bounded(monkeypatch):
    monkeypatch.setattr(logging.getLogger("headlong"), "propagate", False)  # xdist cannot send a captured surrogate
    problems, logger = ProblemLog(), logging.getLogger("headlong.catalog")
    with redirect_log(lambda _: None, problems):
        for index in range(MAX_PROBLEMS):
            logger.warning("warning %d", index)
        logger.info("not a problem")
        logger.warning("%s: %s", "caf\udce9", RequestError("gm_only"))
        for _ in range(2):
            with log_and_suppress_errors():
                raise ValueError("the cause")
    error, warning, *earlier = problems.list_problems("ru")
    assert error["text"].startswith("В движке произошла внутренняя ошибка")
    assert (error["count"], error["details"].splitlines()[-1]) == (2, "ValueError: the cause")
    assert warning["text"] == "caf?: Это может только Рассказчик."
    assert [problem["text"] for problem in earlier] == [f"warning {index}" for index in range(MAX_PROBLEMS - 1, 1, -1)]


def test_the_module_is_installed_and_updated_on_request(engine):
    gm = engine.connect_gm()
    assert gm.request("module") == {"directory": None, "version": None, "current": False, "backups": []}
    assert gm.expect_refusal("install_module").code == "no_foundry"

    target = engine.foundry_directory / "Data/modules/headlong"
    target.mkdir(parents=True)
    (target / "module.json").write_text('{"id": "other", "version": "9"}')
    assert gm.request("module")["version"] is None
    assert "holds another module" in gm.expect_refusal("install_module").text

    (target / "module.json").write_text('{"id": "headlong", "version": "0.1.0"}')
    assert gm.request("module") == {"directory": str(target), "version": "0.1.0", "current": False, "backups": []}
    status = gm.request("install_module")
    assert status["current"]
    assert status["version"] == json.loads((target / "module.json").read_bytes())["version"] != "0.1.0"

    (target / "foundry/main.js").unlink()
    (target / "styles/cards.css").write_text("/* mine */")
    assert not gm.request("module")["current"]
    assert gm.request("install_module") == status | {"backups": [str(target / "styles/cards.css.backup-1")]}


def test_quit_stops_only_the_run_that_it_names(engine):
    earlier_run = engine.connect_gm().request("engine_status")["run"]
    engine.restart()
    gm = engine.connect_gm()
    gm.request("quit", run=earlier_run)
    assert gm.request("check_ruleset", name="mine", text="extends physical")["sheet"]
    gm.request("quit", run=gm.request("engine_status")["run"])
    assert engine.process.wait(TIMEOUT_SECONDS) == 0
