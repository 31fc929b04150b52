"""Roll dice with d20 and resolve nothing. Each input line is a list of expressions; the reply is the time."""

import json
import re
import sys
import time

# d20's parser imports these two modules by the names that Python 3.15 removed.
sys.modules.update(sre_parse=re._parser, sre_constants=re._constants)

import d20  # noqa: E402

for line in sys.stdin:
    expressions = json.loads(line)
    for expression in set(expressions):
        d20.roll(expression)  # fills d20's parse cache
    start_time = time.process_time()
    for expression in expressions:
        d20.roll(expression)
    print(json.dumps({"seconds": time.process_time() - start_time}), flush=True)
