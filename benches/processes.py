"""Runs a solver under a limit on processor time, which other load on the machine hardly affects."""

import os
import resource
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    status: int
    output: str
    errors: str
    seconds: float
    megabytes: float
    timed_out: bool


def run(command: Sequence[str | Path], limit: int) -> Run:
    """Kills `command` after `limit` seconds of user and system time."""

    def set_limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (limit, limit))

    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        process = subprocess.Popen(command, stdout=output, stderr=errors, preexec_fn=set_limit)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        seconds = usage.ru_utime + usage.ru_stime
        # The kernel enforces the limit by a coarser clock than the one that it reports.
        timed_out = process.returncode < 0 and seconds > 0.75 * limit
        megabytes = usage.ru_maxrss * 1024 / 1e6
        return Run(process.returncode, output.read(), errors.read(), seconds, megabytes, timed_out)
