"""What the benchmarks share: the programs under test, and timing of whole processes in turns."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PENSTOCK = ROOT / "build/bin/penstock"
SHARED = ROOT.parent / "shared"


def need_program(name, how):
    return shutil.which(name) or sys.exit(f"Skipped: {name} is not on the PATH. {how}")


def need_shared(relative):
    return SHARED / relative if (SHARED / relative).exists() else sys.exit(f"Skipped: {SHARED / relative} is missing.")


def penstock(workspace, *arguments):
    command = [PENSTOCK, "--workspace", workspace, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def medians(rounds, **contenders):
    """Each contender's median seconds. They take turns, after one round that warms the file cache."""
    times = {name: [] for name in contenders}
    for _ in range(rounds + 1):
        for name, action in contenders.items():
            os.sync()  # so that nobody pays for what the one before left unwritten
            start = time.perf_counter()
            action()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}
