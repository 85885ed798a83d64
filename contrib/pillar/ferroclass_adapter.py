"""Gives each minion the parameters of its node in a reclass inventory as pillar.

.. code-block:: yaml

    ext_pillar:
      - ferroclass:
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


def ext_pillar(minion_id: str, pillar: dict[str, Any], *unnamed: object, **kwargs: Any) -> dict[str, Any]:
    """Return the pillar of a minion. Salt passes one None for an entry without options."""
    if unnamed not in ((), (None,)):
        raise SaltInvocationError("ext_pillar.ferroclass: the options must be a map")
    config = __opts__  # noqa: F821 (Salt's loader sets it)
    with _adapters.reporting("ext_pillar.ferroclass", minion_id):
        return ferroclass.ext_pillar(minion_id, pillar, **_adapters.arguments(kwargs, config, requested=config))
