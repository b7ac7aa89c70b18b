#!/usr/bin/env python3
"""Times the five-event example and everyday commands, each as a whole process."""

import itertools
import tempfile
from pathlib import Path

from common import medians, penstock

with tempfile.TemporaryDirectory() as scratch:
    used, example = Path(scratch, "workspace"), Path(scratch, "purchases")
    penstock(used, "example", "copy", "purchases", example, "--quiet")
    fresh = (Path(scratch, f"fresh-{number}") for number in itertools.count())
    results = medians(
        21,
        **{
            "run, in a new workspace": lambda: penstock(next(fresh), "run", example, "--quiet"),
            "run, again": lambda: penstock(used, "run", example, "--quiet"),
            "catalog query": lambda: penstock(used, "catalog", "query", "purchases", "from customerPurchases"),
            "job list": lambda: penstock(used, "job", "list"),
        },
    )
for name, seconds in results.items():
    print(f"{name:26}{seconds * 1000:6.0f} ms")
