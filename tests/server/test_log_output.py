"""What the log shows in the terminal."""

import logging

from headlong.protocol.errors import RequestError
from headlong.server.log_output import redirect_log
from headlong.session.error_log import log_and_suppress_errors


def test_a_record_is_written_without_a_prefix_and_an_error_with_its_traceback():
    lines = []
    with redirect_log(lines.append):
        logging.getLogger("headlong.catalog").info("100% reloaded")
        with log_and_suppress_errors():
            raise ValueError("the cause")
    logging.getLogger("headlong.catalog").info("after the redirection")
    reloaded_line, error_line = lines
    assert reloaded_line == "100% reloaded"
    assert error_line.startswith(f"{RequestError('internal')}\nTraceback")
    assert error_line.endswith("ValueError: the cause\n")
