"""Pillar and top data for Salt."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ferroclass import _echo
from ferroclass._protocol import call, result_of, send
from ferroclass._settings import Location, Path, settings_of
from ferroclass._tags import tag


def ext_pillar(
    minion_id: str,
    pillar: Mapping[str, Any] | None = None,
    pillarenv: str | None = None,
    storage_type: str = "yaml_fs",
    inventory_base_uri: Path = "/etc/reclass",
    nodes_uri: Location = "nodes",
    classes_uri: Location = "classes",
    class_mappings: Sequence[str] | None = None,
    class_mappings_match_path: bool = False,
    compose_node_name: bool = False,
    default_environment: str = "base",
    allow_adapter_env_override: bool = False,
    ignore_class_notfound: bool = False,
    **kwargs: Any,
) -> dict[str, Any]:
    """Return a minion's parameters and `__reclass__`. Any other setting may be given by name."""
    settings = settings_of({**locals(), "pillar": None})
    request = {"settings": settings, "node": minion_id, "pillarenv": _name_of(pillarenv)}
    if not settings.get("propagate_pillar_data_to_reclass"):
        return dict(call("pillar", **request))
    passed = _echo.remove(minion_id, pillar or {})
    reply = send("pillar", **request, pillar=tag(passed))
    result: dict[str, Any] = result_of(reply)
    _echo.remember(minion_id, reply, passed)
    return result


def top(
    minion_id: str | None = None,
    pillarenv: str | None = None,
    storage_type: str = "yaml_fs",
    inventory_base_uri: Path = "/etc/reclass",
    nodes_uri: Location = "nodes",
    classes_uri: Location = "classes",
    class_mappings: Sequence[str] | None = None,
    class_mappings_match_path: bool = False,
    compose_node_name: bool = False,
    default_environment: str = "base",
    allow_adapter_env_override: bool = False,
    ignore_class_notfound: bool = False,
    **kwargs: Any,
) -> dict[str, Any]:
    """Return `{environment: states}` for a minion, or `{environment: {minion: states}}` for all."""
    settings = settings_of(locals())
    result: dict[str, Any] = call("top", settings=settings, node=minion_id, pillarenv=_name_of(pillarenv))
    return result


def _name_of(environment: object) -> str | None:
    return None if environment is None else str(environment)  # Salt reads the argument pillarenv=2024 as a number
