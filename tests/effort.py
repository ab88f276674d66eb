"""How hard this run of the tests tries. Tests take their counts of kills and examples from here."""

import os

# Set by hand, to hunt for rare faults however long that takes.
LONG = bool(os.environ.get("SHRAM_LONG_TESTS"))
# Set by `check.py --all`, which has thirty minutes where `check.py` has four.
ALL = LONG or bool(os.environ.get("SHRAM_ALL_TESTS"))
