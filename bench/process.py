"""Runs one program and measures it, precisely enough for programs that last two milliseconds."""

import os
import signal
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

TIMEOUT_SECONDS = 600


@dataclass(frozen=True)
class Sample:
    seconds: float
    # Linux starts a child's peak at its parent's, so the benchmark keeps its own process small.
    peak_bytes: int


def run(argv: Sequence[str], environment: Mapping[str, str], stdout: Path, stderr: Path) -> tuple[int, Sample]:
    """Return the exit code, which is negative after a signal or the timeout, and the cost."""
    with open(os.devnull, "rb") as source, stdout.open("wb") as output, stderr.open("wb") as errors:
        streams = [(os.POSIX_SPAWN_DUP2, file.fileno(), number) for number, file in enumerate((source, output, errors))]
        signal.signal(signal.SIGALRM, lambda *_: os.kill(pid, signal.SIGKILL))
        signal.alarm(TIMEOUT_SECONDS)
        try:
            start = time.perf_counter()
            pid = os.posix_spawn(argv[0], list(argv), environment, file_actions=streams)
            _, status, usage = os.wait4(pid, 0)
            seconds = time.perf_counter() - start
        finally:
            signal.alarm(0)
    return os.waitstatus_to_exitcode(status), Sample(seconds, usage.ru_maxrss * 1024)
