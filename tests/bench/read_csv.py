#!/usr/bin/env python3
"""Times reading a clean CSV file, checks included, beside the DuckDB shell, whole process against whole process."""

import argparse
import itertools
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from common import medians, need_program, penstock

BYTES_A_ROW = 90
ROWS = """
    select i as id, 'customer-' || hash(i) % 100000 as customer, date '2020-01-01' + (i % 2000)::int as day,
           timestamp '2026-01-01' + to_seconds(i) as placed, 1 + hash(i + 1) % 20 as quantity,
           (hash(i + 2) % 100000 / 100)::decimal(9, 2) as amount, i % 3 = 0 as paid,
           ['left at the door', 'gift, wrap it', 'call before delivery'][1 + i % 3] as note
    from range({rows}) numbers(i)"""
TOTALS = "select count(*) as orders, sum(quantity)::bigint as items, round(sum(amount))::bigint as amount from {}"


def duckdb(sql: str, folder: Path) -> str:
    shell = need_program("duckdb", "Install conda-forge's duckdb-cli.")
    return subprocess.run([shell, "-json", "-c", sql], cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def compare(scratch: Path, rounds: int) -> None:
    workspaces = [scratch / f"workspace-{number}" for number in range(rounds + 1)]
    for workspace in workspaces:
        penstock(workspace, "catalog", "create", "shop", "--quiet")
    turns = itertools.cycle(workspaces)
    csv = scratch / "orders.csv"
    penstock(workspaces[0], "catalog", "link", "shop", "linked", csv, "--quiet")
    seconds = medians(
        rounds,
        put=lambda: penstock(next(turns), "catalog", "put", "shop", "orders", csv, "--quiet"),
        copy=lambda: duckdb("copy (from 'orders.csv') to 'orders.parquet'", scratch),
        linked=lambda: penstock(workspaces[0], "catalog", "query", "shop", TOTALS.format("linked")),
        direct=lambda: duckdb(TOTALS.format("'orders.csv'"), scratch),
    )
    ours = json.loads(penstock(workspaces[0], "catalog", "query", "shop", TOTALS.format("orders"), "--json"))
    if ours != json.loads(duckdb(TOTALS.format("'orders.parquet'"), scratch)):
        sys.exit("The totals are wrong.")
    for title, own, peer in (("Into Parquet", "put", "copy"), ("Totals of a linked file", "linked", "direct")):
        print(f"{title}, {csv.stat().st_size / 1e6:.0f} MB: Penstock {seconds[own]:.2f} s, "
              f"DuckDB shell {seconds[peer]:.2f} s, ratio {seconds[own] / seconds[peer]:.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        rows = ROWS.format(rows=arguments.megabytes * 1_000_000 // BYTES_A_ROW)
        duckdb(f"copy ({rows}) to 'orders.csv'", Path(name))
        compare(Path(name), arguments.rounds)


if __name__ == "__main__":
    main()
