"""A loaded inventory."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from typing import Any

from ferroclass._node import Node
from ferroclass._protocol import call, post, result_of, send
from ferroclass._settings import Location, Path, settings_of


def load(
    storage_type: str = "yaml_fs",
    inventory_base_uri: Path = "/etc/reclass",
    nodes_uri: Location = "nodes",
    classes_uri: Location = "classes",
    class_mappings: Sequence[str] | None = None,
    class_mappings_match_path: bool = False,
    compose_node_name: bool = False,
    default_environment: str = "base",
    ignore_class_notfound: bool = False,
    **kwargs: Any,
) -> Inventory:
    """Read an inventory as it is now. Any other setting may be given by name."""
    settings = settings_of(locals())
    return Inventory(settings, call("load", settings=settings))


class Inventory:
    """An inventory as it was when `load` read it."""

    def __init__(self, settings: dict[str, Any], snapshot: str) -> None:
        self._settings = settings
        self._snapshot = snapshot

    def __del__(self, is_finalizing: Any = sys.is_finalizing) -> None:
        if not is_finalizing():
            post("release", snapshot=self._snapshot)

    def __copy__(self) -> Inventory:
        return self  # it never changes, and a twin would release the snapshot that both use

    def __deepcopy__(self, memo: object) -> Inventory:
        return self

    def merge_node(self, name: str) -> Node:
        """Render one node."""
        return Node(self._send("node", node=name))

    def node_names(self) -> list[str]:
        """List the nodes, in the order found."""
        return list(self._call("node_names"))

    def class_names(self) -> list[str]:
        """List the classes, in the order found."""
        return list(self._call("class_names"))

    def find_nodes_by_class(self, class_name: str) -> list[str]:
        """List the nodes that list the class themselves."""
        return list(self._call("find_nodes_by_class", text=class_name))

    def find_nodes_by_resolved_class(self, class_name: str) -> list[str]:
        """List the nodes that have the class at any depth, less those that fail."""
        return list(self._call("find_nodes_by_resolved_class", text=class_name))

    def find_nodes_by_environment(self, environment: str) -> list[str]:
        """List the nodes of an environment."""
        return list(self._call("find_nodes_by_environment", text=environment))

    def search_nodes(self, pattern: str) -> list[str]:
        """List the nodes whose names contain the text, in any case."""
        return list(self._call("search_nodes", text=pattern))

    def diff(self, old: Path | None = None, new: Path | None = None, *, show_secrets: bool = False) -> dict[str, Any]:
        """Compare two sides, by default HEAD and the inventory as it is on disk now, as `ferroclass diff` does."""
        return dict(self._call("diff", old=old, new=new, show_secrets=show_secrets))

    def build_indexes(self) -> None:
        """Do nothing: the searches need no preparation. The Rust ferroclass has this method."""

    def explain(self, node: str, path: str, *, show_secrets: bool = False) -> dict[str, Any]:
        """Say why a parameter has its value. If it fails, the result has the key `errors`."""
        return dict(self._call("explain", node=node, path=path, show_secrets=show_secrets))

    def check(
        self, schema: Path | Sequence[Path] = (), *, notes: bool = False, show_secrets: bool = False
    ) -> list[dict[str, Any]]:
        """List all that is wrong. `schema` names one JSON Schema file, or several."""
        files = [schema] if isinstance(schema, (str, os.PathLike)) else schema
        schemas = [os.path.abspath(file) for file in files]
        return list(self._call("check", schemas=schemas, notes=notes, show_secrets=show_secrets))

    def get(
        self, nodes: str, path: str = "", *, classes: str | Sequence[str] = (), applications: str | Sequence[str] = ()
    ) -> Any:
        """Return a parameter of one node, or for a glob, a dict from each node that has it to its value."""
        return self._call("get", node=nodes, path=path, classes=_names(classes), applications=_names(applications))

    def graph(self, node: str | None = None) -> dict[str, dict[str, list[str]]]:
        """Map the `nodes` and `classes` of one node, or of the inventory, to the classes that they list."""
        return dict(self._call("graph", node=node))

    def _call(self, operation: str, **arguments: Any) -> Any:
        return result_of(self._send(operation, **arguments))

    def _send(self, operation: str, **arguments: Any) -> bytes:
        return send(operation, settings=self._settings, snapshot=self._snapshot, **arguments)


def _names(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)
