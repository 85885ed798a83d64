"""Renders reclass inventories: pillar and top data for Salt, and nodes for any program.

Every Salt process imports this package, so importing it loads no library and starts nothing.
"""

from ferroclass._cascade import cascade
from ferroclass._errors import ReclassError
from ferroclass._inventory import Inventory, load
from ferroclass._node import Node
from ferroclass._protocol import call as _call
from ferroclass._salt import ext_pillar, top

__all__ = [
    "Inventory",
    "Node",
    "ReclassError",
    "cascade",
    "ext_pillar",
    "load",
    "top",
]


def __getattr__(name: str) -> str:
    if name == "__version__":
        return str(_call("version"))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
