"""Times ferroclass side by side with its peers and prints a Markdown table."""

import argparse
import os
import sys
import tempfile
from fnmatch import fnmatchcase
from pathlib import Path

from bench import inputs, table
from bench.chart import chart
from bench.measure import Bench
from bench.model import Result, Row, RowError
from bench.own_rows import own_rows
from bench.peer_rows import peer_rows
from bench.programs import Programs

_CHECKOUT = inputs.SOURCE.parent
_USUAL_RECLASS = _CHECKOUT.parent / "shared" / "reclass"


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if not (options.peers / "bin" / "ferroclass").exists():
        parser.error(f"the peers are not installed in {options.peers}")
    if options.runs is not None and options.runs < 1:
        parser.error("--runs must be at least 1")

    with tempfile.TemporaryDirectory(prefix="ferroclass-bench-") as temporary:
        work = options.work / "ferroclass-bench" if options.work else _absolute(temporary)
        programs = Programs(options.checkout, options.peers, work, options.reclass)
        rows = [*peer_rows(programs, options.slow), *own_rows(programs)]
        for pattern in options.only:
            if not any(fnmatchcase(row.name, pattern) for row in rows):
                parser.error(f"no row matches {pattern}; the rows are {', '.join(row.name for row in rows)}")
        rows = [row for row in rows if any(fnmatchcase(row.name, pattern) for pattern in options.only or ["*"])]
        work.mkdir(parents=True, exist_ok=True)
        inputs.prepare({name for row in rows for name in row.inputs}, work, options.peers)
        os.chdir(work)  # The programs would read a settings file in the working directory.
        results = _print_table(rows, Bench(work, options.runs))

    if len(results) < len(rows):
        print(f"{len(rows) - len(results)} of {len(rows)} rows failed", file=sys.stderr)
        return 1
    if options.chart:
        options.chart.write_text(chart(results))
    return 0


def _print_table(rows: list[Row], bench: Bench) -> list[Result]:
    """Print each row as soon as it is measured, and return those that did not fail."""
    results = []
    print(table.header(), flush=True)
    for row in rows:
        try:
            results.append(bench.measure(row))
        except RowError as error:
            print(table.failure_line(row), flush=True)
            print(f"{row.name}: {error}", file=sys.stderr)
        else:
            print(*table.result_lines(results[-1]), sep="\n", flush=True)
    return results


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python3 -m bench", description=__doc__)
    add = parser.add_argument
    add("peers", type=_absolute, metavar="DIR", help="the folder of the peers")
    add("--only", action="append", default=[], metavar="GLOB", help="rows to run, such as 'fleet/*'; repeatable")
    add("--runs", type=int, metavar="N", help="timed runs of each program (default: by its speed, 1 to 101)")
    add("--work", type=_absolute, metavar="DIR", help="keep the inputs in DIR/ferroclass-bench")
    add("--chart", type=_absolute, metavar="FILE", help="also draw the main rows as SVG")
    add("--checkout", type=_absolute, default=_CHECKOUT, metavar="DIR", help="time another built checkout")
    add(
        "--reclass",
        type=_absolute,
        default=_USUAL_RECLASS if _USUAL_RECLASS.exists() else None,
        metavar="PROGRAM",
        help="Python reclass (default: ../shared/reclass, if it is there)",
    )
    add("--slow", action="store_true", help="time reclass and reclass-rs on whole inventories too")
    return parser


def _absolute(path: str) -> Path:
    return Path(path).resolve()


if __name__ == "__main__":
    sys.exit(main())
