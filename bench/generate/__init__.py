"""Seeded inputs for the benchmark: the same shape and size always give the same files."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Optional

from bench.generate import extremes, fleet, storage
from bench.generate.cascade import write_cascade

SEED = 1
Writer = Callable[[Random, int, Path], None]


@dataclass(frozen=True)
class Shape:
    write: Writer
    default_size: int


def _stored(
    build: Callable[[Random, int], storage.Inventory],
    store: Callable[[storage.Inventory, Path], None] = storage.as_folders,
) -> Writer:
    return lambda rng, nodes, folder: store(build(rng, nodes), folder)


SHAPES = {
    "fleet": Shape(_stored(fleet.fleet), 1000),
    "small": Shape(_stored(fleet.small_fleet), 10),
    "queries": Shape(_stored(fleet.fleet_with_queries), 1000),
    "failing": Shape(_stored(fleet.failing_fleet), 1000),
    "fleet-file": Shape(_stored(fleet.fleet, storage.as_one_file), 1000),
    "fleet-git": Shape(_stored(fleet.fleet, storage.as_git), 1000),
    "deep": Shape(_stored(extremes.deep_chains), 200),
    "wide": Shape(_stored(extremes.wide_maps), 100),
    "lists": Shape(_stored(extremes.long_lists), 100),
    "text": Shape(_stored(extremes.text_blocks), 100),
    "unshared": Shape(_stored(extremes.nothing_shared), 1000),
    "cascade": Shape(write_cascade, 1000),
}


def generate(shape: str, folder: Path, size: Optional[int] = None) -> None:
    """Write the shape into the folder. The size counts nodes, or the cascade's list items."""
    chosen = SHAPES[shape]
    chosen.write(Random(SEED), chosen.default_size if size is None else size, folder.resolve())
