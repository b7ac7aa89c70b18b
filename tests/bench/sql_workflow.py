#!/usr/bin/env python3
"""Times workflows of SQL steps beside the same SQL in the DuckDB shell, whole process against whole process."""

import argparse
import itertools
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from common import medians, need_program, need_shared, penstock

LAYERS = {"records": "purchaseRecords", "customer": "customerPurchases", "product": "productPurchases"}


def package_from_peer(script, folder):
    """The peer's queries, word for word, as a workflow's steps."""
    steps = []
    for query, name in re.findall(r"copy \((.*?)\) to '(\w+)\.parquet';", script, re.DOTALL):
        query = re.sub(r"read_csv\(.*?\)", "events.purchaseEvents", query).replace("'records.parquet'", "records")
        steps.append({"name": name, "sql": query, "output": LAYERS[name]})
    folder.mkdir()
    workflow = {"name": "purchases", "inputs": {"events.purchaseEvents": {"format": "lines"}}, "steps": steps}
    (folder / "pipeline.yaml").write_text(json.dumps(workflow))


def script_from_example(peer_script, folder):
    """The example's parser and its condition's count, as a script for the shell."""
    reader = re.search(r"read_csv\(.*?\)", peer_script).group()
    parser = (folder / "parse.sql").read_text().replace("events.purchaseEvents", reader)
    totals = peer_script[peer_script.index("copy (select customer"):]
    return (f"set preserve_insertion_order = false; copy ({parser}) to 'records.parquet';"
            f"select count(*) from {reader}; {totals}")


def check_totals(workspace, expected):
    for column in ("customer", "product"):
        rows = json.loads(penstock(workspace, "catalog", "query", "purchases", f"from {LAYERS[column]}", "--json"))
        if {row[column]: row["total"] for row in rows} != expected[column + "s"]:
            sys.exit(f"The totals by {column} are wrong.")


def compare(title, package, script, events, rounds):
    shell = need_program("duckdb", "Install conda-forge's duckdb-cli.")
    workspaces = (package.with_name(f"{package.name}-workspace-{number}") for number in itertools.count())
    run = ["run", package, "--input", f"events.purchaseEvents={events}", "--quiet"]
    seconds = medians(
        rounds,
        ours=lambda: penstock(next(workspaces), *run),
        peer=lambda: subprocess.run([shell, "-c", script], cwd=package.parent, check=True, stdout=subprocess.DEVNULL),
    )
    expected = json.loads(Path(f"{events}.expected.json").read_text())
    check_totals(package.with_name(f"{package.name}-workspace-0"), expected)
    print(f"{title}: Penstock {seconds['ours']:.2f} s, DuckDB shell {seconds['peer']:.2f} s, "
          f"ratio {seconds['ours'] / seconds['peer']:.2f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=10_000_000)
    parser.add_argument("--events", type=Path, help="a file that the generator has already written")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    peer_script = need_shared("workloads/peers/purchases_duckdb.sql").read_text()
    peer_script = peer_script[peer_script.index("set "):]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        events = (arguments.events or scratch / "generated.txt").resolve()
        if not arguments.events:
            generator = need_shared("workloads/purchases.py")
            subprocess.run([sys.executable, generator, events, "--lines", str(arguments.lines)], check=True)
        (scratch / "events.txt").symlink_to(events)

        package_from_peer(peer_script, scratch / "plain")
        compare("Three queries", scratch / "plain", peer_script, events, arguments.rounds)
        example = scratch / "example"
        penstock(scratch / "workspace", "example", "copy", "purchases", example, "--quiet")
        compare("The purchases example", example, script_from_example(peer_script, example), events, arguments.rounds)


if __name__ == "__main__":
    main()
