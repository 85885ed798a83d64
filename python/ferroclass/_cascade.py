"""Parameters that are composed from fixed layers of files."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Union

from ferroclass._protocol import call
from ferroclass._settings import Path

_Files = Union[Path, Iterable[Path]]
_Layers = Union[Mapping[str, _Files], Iterable[Union[str, tuple[str, _Files]]]]


def cascade(
    project: Path | None = None,
    workplace: Path | None = None,
    task: str | None = None,
    layers: _Layers | None = None,
    allow_override: str | Iterable[str] | None = None,
    strict: bool = False,
    export: bool = False,
    max_file_size: int | None = None,
) -> dict[str, Any]:
    """Return what `ferroclass cascade` prints, or raise a ReclassError that lists every blocking conflict.

    `layers` maps the name of a layer to a file or a list of files. It may also list pairs, or texts `NAME=FILE`.
    """
    result: dict[str, Any] = call(
        "cascade",
        project=project,
        workplace=workplace,
        task=task,
        layers=list(_layer_files(layers or {})),
        allow_override=_listed(allow_override or []),
        strict=strict,
        export=export,
        max_file_size=max_file_size,
    )
    return result


def _layer_files(layers: _Layers) -> Iterator[dict[str, Any]]:
    for entry in layers.items() if isinstance(layers, Mapping) else _listed(layers):
        layer, files = entry.partition("=")[::2] if isinstance(entry, str) else entry
        for file in _listed(files):
            yield {"layer": layer, "file": file}


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, (str, os.PathLike)) else list(given)
