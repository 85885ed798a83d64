"""What the two Salt adapters in contrib/ share. Only they import it, so only it needs Salt."""

from __future__ import annotations

import contextlib
import logging
from collections.abc import Iterator, Mapping
from typing import Any

from salt.exceptions import SaltInvocationError

from ferroclass._errors import ReclassError

log = logging.getLogger("ferroclass")


def arguments(options: Mapping[str, Any], config: Mapping[str, Any], requested: Mapping[str, Any]) -> dict[str, Any]:
    """Complete an adapter's options from Salt's configuration, and from the environment that a minion requested."""
    completed = {**options, "pillarenv": requested.get("pillarenv") or requested.get("saltenv")}
    roots = (config.get("file_roots") or {}).get("base")
    if roots and completed.get("inventory_base_uri") is None:
        completed["inventory_base_uri"] = roots[0]
    return completed


@contextlib.contextmanager
def reporting(adapter: str, minion: object) -> Iterator[None]:
    """Log a fault in full, and raise only what the minion may read: its source lines can be another's secrets."""
    try:
        yield
    except ReclassError as error:
        log.error("%s failed for minion %r:\n%s", adapter, minion, error.message)
        raise SaltInvocationError(f"{adapter}: {error.brief}") from None
