"""Requests and replies, as docs/c-api.md describes them. An operation is one `call`."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any

from ferroclass import _library, _tags
from ferroclass._errors import ReclassError, error_of
from ferroclass._helper import channel


def call(operation: str, **arguments: Any) -> Any:
    """Return the result of an operation, or raise its error."""
    return result_of(send(operation, **arguments))


def send(operation: str, **arguments: Any) -> bytes:
    """Return the reply, not yet decoded."""
    request = _encode(operation, arguments)
    return _library.exchange(request) or channel.exchange(request)


def post(operation: str, **arguments: Any) -> None:
    """Send a request whose reply does not matter. A finalizer may call this."""
    request = _encode(operation, arguments)
    if _library.exchange(request) is None:
        channel.post(request)


def result_of(reply: bytes) -> Any:
    """Return the result and log its warnings, or raise the error."""
    fields = decode(reply)
    if "error" in fields:
        raise error_of(fields["error"])
    if "report" in fields:
        import logging  # slow to import, and seldom needed

        logging.getLogger("ferroclass").warning("%s", fields["report"])
    return fields["result"]


def decode(reply: bytes) -> Any:
    """Return a fresh tree of the whole reply."""
    try:
        return json.loads(reply, object_hook=_tags.untag if reply.startswith(b'{"tagged"') else None)
    except RecursionError:
        text = "maps and lists nest deeper than Python's recursion limit"
        raise ReclassError(text, 65, text) from None


def _simplify(argument: object) -> object:
    if isinstance(argument, os.PathLike):
        return os.fsdecode(argument)
    if isinstance(argument, Mapping):
        return dict(argument)
    return [[]]  # fits no setting: an unknown option is ignored, and a known one refused by name


_encoder = json.JSONEncoder(default=_simplify, skipkeys=True)


def _encode(operation: str, arguments: dict[str, Any]) -> bytes:
    if operation == "diff" or arguments.get("settings", {}).get("storage_type") in ("yaml_git", "mixed"):
        # These run git, and the library does not see later changes to the environment.
        arguments["environ"] = [f"{name}={text}" for name, text in os.environ.copy().items()]
    return _encoder.encode({"operation": operation, **arguments}).encode()
