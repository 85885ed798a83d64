"""Checks that two programs gave the same data."""

import gc
import json
from pathlib import Path
from typing import Any, Optional

from bench.model import View


def first_difference(ours: Path, other: Path, view: View) -> Optional[str]:
    """Describe where two JSON files differ. This takes gigabytes, so call it in a process of its own."""
    gc.disable()
    return _difference(*(view(json.loads(file.read_bytes())) for file in (ours, other)))


def _difference(ours: Any, other: Any) -> Optional[str]:
    if isinstance(ours, dict) and isinstance(other, dict):
        if ours.keys() != other.keys():
            return f": only one has the keys {sorted(ours.keys() ^ other.keys())[:5]}"
        keys: Any = ours
    elif isinstance(ours, list) and isinstance(other, list) and len(ours) == len(other):
        keys = range(len(ours))
    elif (type(ours) is type(other) and ours == other) or _is_known_difference(ours, other):
        return None
    else:
        return f": {ours!r:.200} against {other!r:.200}"
    for key in keys:
        if found := _difference(ours[key], other[key]):
            return f"/{key}{found}"
    return None


def _is_known_difference(ours: object, other: object) -> bool:
    """The Rust ferroclass writes floats as text, and True and None inside text as `true` and nothing."""
    if not isinstance(other, str):
        return False
    if isinstance(ours, float):
        try:
            return float(other) == ours
        except ValueError:
            return False
    return isinstance(ours, str) and _as_the_peer_spells(ours) == _as_the_peer_spells(other)


def _as_the_peer_spells(text: str) -> str:
    return text.replace("True", "true").replace("False", "false").replace("None", "")
