#!/usr/bin/env python3
"""Times a job's failure to its mail being accepted over STARTTLS with a login, beside Python's smtplib sending one."""

import base64
import json
import smtplib
import ssl
import statistics
import subprocess
import tempfile
import time
from datetime import datetime
from pathlib import Path

from common import PENSTOCK, ROOT, penstock

ROUNDS = 10  # a channel gathers what is past ten messages a minute
PASSWORD = "corr€ct horse"


def accepted(folder: Path, mark: str) -> float:
    """When the server took the mail that has `mark` in it."""
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        for line in (folder / "received.jsonl").read_text().splitlines(keepends=True):
            if mark in line and line.endswith("\n"):
                return float(json.loads(line)["time"])
        time.sleep(0.02)
    raise TimeoutError(f"No mail names {mark}.")


def make_workspace(folder: Path, name: str, port: int) -> Path:
    workspace = folder / name
    subprocess.run([PENSTOCK, "--workspace", workspace, "secret", "set", "mail", "--quiet"], input=PASSWORD.encode(),
                   stdout=subprocess.DEVNULL, check=True)
    penstock(workspace, "alert", "smtp", "set", f"smtp://127.0.0.1:{port}", "--from", "penstock@example.com",
             "--user", "penstock", "--password-secret", "mail", "--ca-file", folder / "certificate.pem")
    penstock(workspace, "alert", "channel", "set", "default", "--email", "ann@example.com")
    return workspace


def fail_once(folder: Path, workspace: Path) -> float:
    run = subprocess.run([PENSTOCK, "--workspace", workspace, "run", folder / "nightly", "--json"], capture_output=True)
    job = json.loads(run.stdout)
    return accepted(folder, job["id"]) - datetime.fromisoformat(job["ended"]).timestamp()


def send_with_smtplib(folder: Path, port: int) -> float:
    start = time.time()
    with smtplib.SMTP("127.0.0.1", port, local_hostname="bench.test") as client:
        client.starttls(context=ssl.create_default_context(cafile=folder / "certificate.pem"))
        client.ehlo()
        client.docmd("AUTH PLAIN", base64.b64encode(f"\0penstock\0{PASSWORD}".encode()).decode())
        client.sendmail("peer@example.com", "ann@example.com", f"Subject: peer\r\n\r\npeer-{start}\r\n")
    return accepted(folder, f"peer-{start}") - start


def measure(folder: Path, port: int) -> dict[str, list[float]]:
    alone, served = make_workspace(folder, "alone", port), make_workspace(folder, "served", port)
    with subprocess.Popen([PENSTOCK, "--workspace", served, "serve"], stderr=subprocess.PIPE) as engine:
        try:
            engine.stderr.readline()
            rounds = [(fail_once(folder, served), fail_once(folder, alone), send_with_smtplib(folder, port))
                      for _ in range(ROUNDS)]
        finally:
            engine.terminate()
    names = ["failure to mail, with serve", "failure to mail, run alone", "smtplib, sending only"]
    return {name: list(seconds) for name, seconds in zip(names, zip(*rounds))}


with tempfile.TemporaryDirectory() as scratch:
    Path(scratch, "received.jsonl").touch()
    Path(scratch, "nightly").mkdir()
    Path(scratch, "nightly/pipeline.yaml").write_text("name: nightly\nsteps:\n  - {name: Check, fail: Too few rows}\n")
    receiver = ["/usr/bin/python3", ROOT / "tests/support/alert_receiver.py", scratch, "starttls", "up"]
    with subprocess.Popen(receiver, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        results = measure(Path(scratch), int(server.stdout.readline().split()[0]))
        server.communicate()
for name, seconds in results.items():
    print(f"{name:30}median {statistics.median(seconds) * 1000:5.0f} ms, worst {max(seconds) * 1000:5.0f} ms")
