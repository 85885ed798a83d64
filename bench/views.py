"""For each mode, the data that programs must agree on.

Left out are the time stamp and the URI. Lists of classes and of nodes are sorted, because the
Rust ferroclass has the former in merge order and the latter in no order.
"""

from typing import Any


def everything(data: Any) -> Any:
    return data


def nodeinfo(data: Any) -> Any:
    kept = {key: data[key] for key in ("parameters", "exports", "applications", "environment")}
    return {**kept, "classes": sorted(data["classes"])}


def inventory(data: Any) -> Any:
    return {
        "nodes": {name: nodeinfo(node) for name, node in data["nodes"].items()},
        "classes": {name: sorted(nodes) for name, nodes in data["classes"].items()},
        "applications": {name: sorted(nodes) for name, nodes in data["applications"].items()},
    }


def pillar(data: Any) -> Any:
    generated = data["__reclass__"]
    kept = {key: generated[key] for key in ("applications", "environment")}
    return {**parameters(data), "__reclass__": {**kept, "classes": sorted(generated["classes"])}}


def ansible_list(data: Any) -> Any:
    return {
        "groups": {name: sorted(group["hosts"]) for name, group in data.items() if name != "_meta"},
        "hosts": {name: pillar(host) for name, host in data["_meta"]["hostvars"].items()},
    }


def parameters(data: Any) -> Any:
    """Leave out `_reclass_`, to which reclass-rs adds keys of its own."""
    return {key: value for key, value in data.items() if key != "_reclass_"}


def parameters_by_node(data: Any) -> Any:
    return {name: parameters(node) for name, node in data.items()}
