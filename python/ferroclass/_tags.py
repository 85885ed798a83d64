"""The tagged form, in which values that JSON lacks cross to and from the library."""

from __future__ import annotations

from typing import Any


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
