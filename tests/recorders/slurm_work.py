#!/usr/bin/python3
"""The work of a job in the Slurm recording: use a known amount of memory and CPU, and write down what was used.

slurm.sh runs this inside its jobs. It needs only Python 3.
"""

import argparse
import os
import resource
import sys
import time
from datetime import datetime, timezone
from pathlib import Path


def job_id() -> str:
    """The job's id as sacct prints it, for all but a heterogeneous job."""
    if "SLURM_ARRAY_JOB_ID" in os.environ:
        return f"{os.environ['SLURM_ARRAY_JOB_ID']}_{os.environ['SLURM_ARRAY_TASK_ID']}"
    return os.environ["SLURM_JOB_ID"]


def write_down(event: str) -> None:
    """Add a row to the diary, whose header is in slurm.sh."""
    row = [
        datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%S"),
        job_id(),
        str(int(os.environ.get("SLURM_RESTART_COUNT", "0")) + 1),
        os.environ.get("SLURM_STEP_ID", "batch"),
        os.environ["SLURMD_NODENAME"],
        event,
        f"{time.process_time():.2f}",
        str(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss),
    ]
    with open(os.environ["DIARY"], "a", encoding="utf-8") as diary:
        diary.write(",".join(row) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mib", type=int, nargs="+", help="memory to fill: a size for each task of the step")
    parser.add_argument("--cpu", type=float, default=0, help="spin until this many seconds of CPU are used")
    parser.add_argument("--sleep", type=float, default=2, help="then sleep for this many seconds")
    parser.add_argument("--until", type=Path, help="then wait until this file exists")
    parser.add_argument("--exit", type=int, default=0, help="the exit code")
    asked = parser.parse_args()

    write_down("began")
    mib = asked.mib[int(os.environ["SLURM_PROCID"])] if asked.mib else 0
    memory = b"x" * (mib << 20)
    while time.process_time() < asked.cpu:
        pass
    time.sleep(asked.sleep)
    while asked.until and not asked.until.exists():
        time.sleep(0.5)
    write_down("ended")
    del memory
    sys.exit(asked.exit)


if __name__ == "__main__":
    main()
