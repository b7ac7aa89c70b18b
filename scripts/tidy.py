#!/usr/bin/env python3
"""Runs clang-tidy on each unit of the release build, passing over those that were clean with the same content."""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "penstock" / "tidy"
VERSION = subprocess.check_output(["clang-tidy", "--version"])


def clang_flags(command: str) -> list[str]:
    """The flags that decide what the code means: not GCC's warnings, nor its precompiled header."""
    words = shlex.split(command)
    return [
        word
        for before, word in zip(["", *words], words)
        if before == "-isystem" or word.startswith(("-D", "-I", "-isystem", "-std=", "-fPIC"))
    ]


def project_files(source: Path, seen: set[Path]) -> set[Path]:
    for name in re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE):
        included = ROOT / name
        if included.is_file() and included not in seen:
            seen.add(included)
            project_files(included, seen)
    return seen


def check(unit: Path, command: str) -> bool:
    flags = clang_flags(command)
    digest = hashlib.sha256(VERSION + " ".join(flags).replace(str(ROOT), "").encode())
    for file in [ROOT / ".clang-tidy", unit, *sorted(project_files(unit, set()))]:
        digest.update(file.read_bytes())
    mark = CACHE / digest.hexdigest()
    if mark.exists():
        return True
    ours = f"--header-filter=^{ROOT}/(app|engine|models|tests|views)/"
    config = f"--config-file={ROOT / '.clang-tidy'}"
    result = subprocess.run(["clang-tidy", "--quiet", config, ours, unit, "--", *flags], capture_output=True, text=True)
    if result.returncode != 0:
        print(f"{unit.stem}:\n{result.stdout or result.stderr}", flush=True)
        return False
    mark.touch()
    return True


def main() -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    units = {Path(entry["file"]): entry["command"] for entry in entries if Path(entry["file"]).parent.name == "units"}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(check, units, units.values()))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} units are clean")
    return 0 if clean and all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
