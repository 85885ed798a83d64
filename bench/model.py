"""What a row of the table is, and what measuring it gives."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional, Union

from bench.process import Sample

View = Callable[[Any], Any]


class RowError(Exception):
    """A program failed, or two programs disagree, so the row has no figures."""


@dataclass(frozen=True)
class Job:
    """One way of doing a row's work."""

    label: str
    argv: tuple[str, ...]
    exit_code: int = 0
    python_path: Optional[Path] = None
    # The program times itself and prints the seconds on the last line of standard error.
    times_itself: bool = False
    prints_yaml: bool = False
    most_runs: Optional[int] = None


@dataclass(frozen=True)
class Faster:
    """The other program must take at least this many times as long as ours."""

    factor: float

    def is_met(self, ours: float, other: float) -> bool:
        return other >= self.factor * ours

    def __str__(self) -> str:
        return f"{self.factor:g}x faster"


@dataclass(frozen=True)
class AtMost:
    """Ours may cost at most this many times what the other costs."""

    factor: float

    def is_met(self, ours: float, other: float) -> bool:
        return ours <= self.factor * other

    def __str__(self) -> str:
        return f"at most {self.factor:g}x"


Target = Union[Faster, AtMost]


@dataclass(frozen=True)
class Row:
    name: str
    inputs: tuple[str, ...]
    ours: Job
    against: Job
    target: Optional[Target] = None
    memory_target: Optional[AtMost] = None
    # The part of the output that all jobs must agree on; None where they do different work.
    view: Optional[View] = None
    beside: tuple[Job, ...] = ()
    # The row's caption in the chart, if it is drawn there.
    chart_title: Optional[str] = None


@dataclass(frozen=True)
class Timing:
    label: str
    samples: list[Sample]

    @property
    def seconds(self) -> float:
        return statistics.median(sample.seconds for sample in self.samples)

    @property
    def peak_bytes(self) -> float:
        return statistics.median(sample.peak_bytes for sample in self.samples)


@dataclass(frozen=True)
class Result:
    row: Row
    ours: Timing
    against: Timing
    beside: list[Timing]
