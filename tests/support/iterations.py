"""HEADLONG_LONGER=100 multiplies the iteration count of each randomized test by 100."""

import os

ITERATION_FACTOR = int(os.environ.get("HEADLONG_LONGER", "1"))
