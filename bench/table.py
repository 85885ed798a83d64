"""Prints results as the lines of a Markdown table."""

from collections.abc import Iterator
from typing import Optional

from bench.model import AtMost, Result, Row, Target

_COLUMNS = ("Row", "ferroclass", "Against", "Its cost", "Ratio", "Target", "Met", "Runs", "Others")
_ALIGNMENTS = ("---", "--:", "---", "--:", "--:", "---", "---", "--:", "---")


def header() -> str:
    return f"{_line(*_COLUMNS)}\n{_line(*_ALIGNMENTS)}"


def result_lines(result: Result) -> Iterator[str]:
    row, ours, against = result.row, result.ours, result.against
    runs = f"{len(ours.samples)}, {len(against.samples)}"
    others = ", ".join(f"{timing.label} {duration(timing.seconds)}" for timing in result.beside)
    costs = (duration(ours.seconds), against.label, duration(against.seconds))
    verdict = _verdict(row.target, ours.seconds, against.seconds)
    yield _line(row.name, *costs, time_ratio(result), *verdict, runs, others)
    if row.memory_target:
        costs = (_megabytes(ours.peak_bytes), against.label, _megabytes(against.peak_bytes))
        verdict = _verdict(row.memory_target, ours.peak_bytes, against.peak_bytes)
        yield _line(
            f"{row.name}, peak memory", *costs, f"{ours.peak_bytes / against.peak_bytes:.2f}x", *verdict, runs, ""
        )


def failure_line(row: Row) -> str:
    return _line(row.name, "failed", row.against.label, "", "", str(row.target or ""), "**no**", "", "")


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def time_ratio(result: Result) -> str:
    """Word the ratio as the target is worded: a speed-up, or else a multiple of the other's cost."""
    cost = result.ours.seconds / result.against.seconds
    if isinstance(result.row.target, AtMost):
        return f"{cost:.2f}x"
    return f"{1 / cost:.1f}x faster" if cost <= 1 else f"{cost:.1f}x slower"


def _verdict(target: Optional[Target], ours: float, other: float) -> tuple[str, str]:
    if target is None:
        return "", ""
    return str(target), "yes" if target.is_met(ours, other) else "**no**"


def _megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def _line(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
