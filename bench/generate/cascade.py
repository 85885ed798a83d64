"""Twelve cascade layers that each hold one long list, merged by id."""

from pathlib import Path
from random import Random

from bench.generate.values import word
from bench.generate.yamltext import dump, save

LAYERS = (
    "core", "workplace", "organization", "direction", "specialization", "platform",
    "toolchain", "project", "process", "stage", "task", "agent-profile",
)  # fmt: skip


def layer_files(folder: Path) -> dict[str, Path]:
    return {layer: folder / f"{layer}.yaml" for layer in LAYERS}


def write_cascade(rng: Random, items: int, folder: Path) -> None:
    """Every layer lists every id in its own order, adds a key, and moves one port in a hundred."""
    for layer, file in layer_files(folder).items():
        stands = [
            {
                "id": f"stand{number}",
                "port": rng.randrange(1024) if rng.random() < 0.01 else 1024 + number,
                layer: word(rng),
            }
            for number in rng.sample(range(items), items)
        ]
        # Without a reason, each change that the task layer makes would be a warning.
        save(file, dump({"override_reason": "benchmark", "parameters": {"stands": stands}}))
