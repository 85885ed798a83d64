"""Writes one of the benchmark's inputs, to profile on."""

import argparse
from pathlib import Path

from bench.generate import SHAPES, generate


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.generate", description=__doc__)
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument("--nodes", "--items", type=int, metavar="N", help="nodes, or items in each cascade layer")
    options = parser.parse_args()
    if options.folder.exists() and any(options.folder.iterdir()):
        parser.error(f"{options.folder} is not empty")
    generate(options.shape, options.folder, options.nodes)


main()
