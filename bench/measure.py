"""Measures one row: first checks that its programs agree, then times them in turn."""

import os
import shlex
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Optional

from bench import process
from bench.compare import first_difference
from bench.model import Job, Result, Row, RowError, Timing, View

# Without --runs, a job gets as many runs as fit into this time, within these bounds.
_SECONDS_PER_JOB = 1.0
_FEWEST_RUNS = 3
_MOST_RUNS = 101
# A job that takes longer than this is timed once.
_SLOW_SECONDS = 5.0


@dataclass(frozen=True)
class Bench:
    work: Path
    runs: Optional[int]

    def measure(self, row: Row) -> Result:
        jobs = [row.ours, row.against, *row.beside]
        counts = list(map(self._run_count, jobs, self._warm_up_and_check(jobs, row.view)))
        timings = [Timing(job.label, []) for job in jobs]
        for index in _interleaved(counts):
            timings[index].samples.append(self._run(jobs[index], Path(os.devnull)))
        return Result(row, timings[0], timings[1], timings[2:])

    def _warm_up_and_check(self, jobs: list[Job], view: Optional[View]) -> list[float]:
        """Run each job once, compare its data with the first one's, and return how long each took."""
        ours, other = self.work / "ours.json", self.work / "other.json"
        durations = []
        for index, job in enumerate(jobs):
            output = other if index else ours
            start = time.perf_counter()
            self._run(job, output if view else Path(os.devnull))
            durations.append(time.perf_counter() - start)
            if view and job.prints_yaml:
                self._convert_to_json(output)
            if view and index:
                _require_same(ours, other, view, job.label)
        return durations

    def _run_count(self, job: Job, seconds: float) -> int:
        fitting = min(_MOST_RUNS, max(_FEWEST_RUNS, int(_SECONDS_PER_JOB / seconds)))
        count = self.runs or (1 if seconds > _SLOW_SECONDS else fitting)
        return min(count, job.most_runs or count)

    def _run(self, job: Job, output: Path) -> process.Sample:
        # A bare environment keeps the user's settings files, GOGC and the like out of the figures.
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.work), "LANG": "C.UTF-8"}
        if job.python_path:
            environment["PYTHONPATH"] = str(job.python_path)
        log = self.work / "stderr.txt"
        try:
            code, sample = process.run(job.argv, environment, output, log)
        except OSError as error:
            raise RowError(error) from error
        if code != job.exit_code:
            said = log.read_text(errors="replace")[-500:].strip()
            raise RowError(f"{shlex.join(job.argv)} ended with {code}, not {job.exit_code}: {said}")
        return replace(sample, seconds=float(log.read_text().splitlines()[-1])) if job.times_itself else sample

    def _convert_to_json(self, file: Path) -> None:
        yaml_file = file.replace(self.work / "output.yaml")
        with yaml_file.open("rb") as source, file.open("wb") as target:
            if subprocess.run([self.work / "yamltojson"], stdin=source, stdout=target, check=False).returncode:
                raise RowError("the output is not YAML")


def _require_same(ours: Path, other: Path, view: View, label: str) -> None:
    with ProcessPoolExecutor(1) as pool:
        try:
            difference = pool.submit(first_difference, ours, other, view).result()
        except (KeyError, TypeError, ValueError) as error:
            raise RowError(f"our output or that of {label} has the wrong form: {error!r}") from error
    if difference:
        raise RowError(f"our data differs from that of {label} at {difference}")


def _interleaved(counts: list[int]) -> list[int]:
    """Spread each job's runs evenly among the others', so that a busy moment hits them alike."""
    turns = sorted(((run + 0.5) / count, index) for index, count in enumerate(counts) for run in range(count))
    return [index for _, index in turns]
