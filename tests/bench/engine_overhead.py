#!/usr/bin/env python3
"""Times steps, jobs and schedules in a running engine, beside Prefect against a running server on loopback."""

import os
import socket
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from common import ROOT, need_program, need_shared


def await_server(port, server):
    while server.poll() is None:
        try:
            return socket.create_connection(("127.0.0.1", port)).close()
        except ConnectionRefusedError:
            time.sleep(0.5)
    raise SystemExit("Prefect's server did not start.")


def prefect_milliseconds(home):
    """The median time of a flow with one task, and of one with 1,000."""
    prefect = Path(need_program("prefect", "Install conda-forge's prefect."))
    script = need_shared("workloads/peers/steps_prefect.py")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = os.environ | {"PREFECT_HOME": home, "PREFECT_API_URL": f"http://127.0.0.1:{port}/api",
                                "PREFECT_SERVER_ANALYTICS_ENABLED": "false"}

    def flow(steps):
        command = [prefect.with_name("python"), script, str(steps)]
        return 1000 * float(subprocess.check_output(command, env=environment, stderr=subprocess.DEVNULL).split()[0])

    command = [prefect, "server", "start", "--host", "127.0.0.1", "--port", str(port), "--no-ui"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            await_server(port, server)
            return statistics.median(flow(1) for _ in range(5)), flow(1000)
        finally:
            server.terminate()


with tempfile.TemporaryDirectory() as scratch:
    peer_job, peer_steps = prefect_milliseconds(scratch)
output = subprocess.check_output([ROOT / "build/bin/bench_engine"], text=True)
ours = {name: float(figure) for name, figure in map(str.split, output.splitlines())}
job, steps = ours["one_step_job_ms"], ours["thousand_step_job_ms"]
print(f"A job of one step: Penstock {job:.2f} ms, Prefect {peer_job:.0f} ms, {peer_job / job:.0f} times faster")
print(f"Each of 1,000 steps: Penstock {steps / 1000:.3f} ms, Prefect {peer_steps / 1000:.1f} ms, "
      f"{peer_steps / steps:.0f} times faster")
print(f"1,000 schedules with one tick have all run after {ours['thousand_schedules_s']:.1f} s")
print(f"Idle afterwards: {ours['idle_cpu_percent']:.3f} % of a core, "
      f"{ours['idle_anonymous_megabytes']:.1f} MB of heap and stacks")
