"""Gives each minion the applications of its node in a reclass inventory as states.

.. code-block:: yaml

    master_tops:
      ferroclass:
        inventory_base_uri: /srv/inventory
"""

from __future__ import annotations

from typing import Any

from salt.exceptions import SaltInvocationError

try:
    import ferroclass
    from ferroclass import _adapters
except ImportError:
    HAS_FERROCLASS = False
else:
    HAS_FERROCLASS = True

__virtualname__ = "ferroclass"
__opts__: dict[str, Any]


def __virtual__() -> str | bool:
    return HAS_FERROCLASS and __virtualname__


def top(**kwargs: Any) -> dict[str, Any]:
    """Return `{environment: states}` for the minion whose configuration is in `opts`."""
    requested = kwargs.get("opts") or {}
    minion_id = requested.get("id")
    if not isinstance(minion_id, str):  # None would ask for the states of every minion
        raise SaltInvocationError("master_tops.ferroclass: the minion sent no id")
    config = __opts__  # noqa: F821 (Salt's loader sets it)
    options = config.get("master_tops", {}).get("ferroclass") or {}
    with _adapters.reporting("master_tops.ferroclass", minion_id):
        return ferroclass.top(minion_id, **_adapters.arguments(options, config, requested))
