#!/usr/bin/env python3
"""Checks that includes point down the layers of docs/architecture.md, and that each library stays in its folder."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENGINE = "core system store secrets logging query catalog packages definition workflow runtime alerts control".split()
ORDER = [f"engine/{folder}/" for folder in ENGINE] + ["models/", "views/", "app/"]
CONFINED = {"duckdb.h": "engine/query/", "sqlite3.h": "engine/store/", "yaml-cpp/yaml.h": "engine/definition/"}


def rank(path: str) -> int:
    return next((index for index, folder in enumerate(ORDER) if path.startswith(folder)), len(ORDER))


def problems() -> Iterator[str]:
    for top in ("engine", "models", "views", "app"):
        for file in sorted([*(ROOT / top).rglob("*.h"), *(ROOT / top).rglob("*.cpp")]):
            name = file.relative_to(ROOT).as_posix()
            if rank(name) == len(ORDER):
                yield f"{name}: its folder has no place in the order of layers"
            for quote, included in re.findall(r'^#include (["<])(.+?)[">]', file.read_text(), re.MULTILINE):
                if quote == '"' and not included.endswith(".moc") and rank(included) > rank(name):
                    yield f"{name}: includes {included}, which is above it"
                if not name.startswith(CONFINED.get(included, "")):
                    yield f"{name}: only {CONFINED[included]} may include {included}"


if __name__ == "__main__":
    sys.exit("\n".join(problems()) or None)
