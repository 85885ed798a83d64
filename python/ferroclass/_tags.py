"""The tagged form, in which values that JSON lacks cross to and from the library."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from ferroclass._errors import ArgumentError


def tag(value: object) -> object:
    """Return a copy of plain data that the json module writes without loss."""
    if isinstance(value, str):
        return _checked(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else {"$": "float", "value": str(value)}
    if isinstance(value, Mapping):
        if all(isinstance(key, str) and key != "$" for key in value):
            return {_checked(key): tag(item) for key, item in value.items()}
        return {"$": "map", "value": [[tag(key), tag(item)] for key, item in value.items()]}
    if isinstance(value, (list, tuple, set, frozenset)):
        return [tag(item) for item in value]
    return _tag_rare(value)


def _checked(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:  # Go would put U+FFFD in its place
        message = "cannot pass text with a lone surrogate to ferroclass"
        raise ArgumentError(message, 2, message) from None
    return text


def _tag_rare(value: object) -> object:
    import binascii
    import datetime

    if isinstance(value, (bytes, bytearray)):
        return {"$": "bytes", "value": binascii.b2a_base64(value, newline=False).decode()}
    if isinstance(value, datetime.date):
        return {"$": "date", "value": str(value)}
    text = f"cannot pass a value of type {type(value).__name__} to ferroclass"
    raise ArgumentError(text, 2, text)


def untag(members: dict[str, Any]) -> Any:
    """Return the value that a JSON object stands for."""
    if "$" not in members:
        return members
    kind, content = members["$"], members["value"]
    if kind == "map":
        return dict(content)
    if kind == "float":
        return float(content)
    if kind == "bytes":
        import binascii

        return binascii.a2b_base64(content)
    import datetime

    return (datetime.datetime if " " in content else datetime.date).fromisoformat(content)
