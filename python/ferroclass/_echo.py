"""Recognises our own result in the pillar that a masterless Salt passes in.

Merged again, it would double each list and outlive each edit. The record is kept here and not in the library,
since a forked child inherits it.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ferroclass._protocol import decode

_MOST_RESULTS = 64
_ABSENT = object()

# From (minion, reply) to the pillar that went into it; the most recently used last. Salt hands back the result
# from the start of its run, which after an edit is not the last one.
_results: dict[tuple[str, bytes], Mapping[str, Any]] = {}


def remember(minion: str, reply: bytes, passed: Mapping[str, Any]) -> None:
    import copy

    _results.pop((minion, reply), None)
    _results[minion, reply] = copy.deepcopy(passed)  # Salt merges into the original
    for oldest in list(_results)[:-_MOST_RESULTS]:
        _results.pop(oldest, None)


def remove(minion: str, pillar: Mapping[str, Any]) -> Mapping[str, Any]:
    """Return the pillar with each key that holds what we returned put back to what was passed in then."""
    if "__reclass__" not in pillar:  # it is in every result; without it, an equal value is the user's own
        return pillar
    unexplained = dict(pillar)
    restored: dict[str, Any] = {}
    for (name, reply), passed in reversed(list(_results.items())):
        if name != minion or not unexplained:
            continue
        returned = decode(reply)["result"]
        echoed = [key for key, held in unexplained.items() if key in returned and _same(held, returned[key])]
        for key in echoed:
            del unexplained[key]
            restored[key] = passed.get(key, _ABSENT)
        if echoed:
            remember(minion, reply, passed)
    return {key: held for key, held in {**pillar, **restored}.items() if held is not _ABSENT}


def _same(one: object, other: object) -> bool:
    return one == other or repr(one) == repr(other)  # NaN equals nothing
