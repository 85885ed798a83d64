"""One rendered node."""

from __future__ import annotations

from typing import Any

from ferroclass._protocol import decode, result_of


class Node:
    """A node, merged and resolved. Each list or dict that it gives is the caller's to change."""

    __slots__ = ("_parts", "_reply")

    def __init__(self, reply: bytes) -> None:
        self._reply = reply
        self._parts: dict[str, Any] = result_of(reply)

    @property
    def name(self) -> str:
        return str(self._parts["__reclass__"]["name"])

    @property
    def environment(self) -> str:
        return str(self._parts["environment"])

    @property
    def classes(self) -> list[str]:
        return list(self._parts["classes"])

    @property
    def applications(self) -> list[str]:
        return list(self._parts["applications"])

    @property
    def parameters(self) -> dict[str, Any]:
        return self._take("parameters")

    @property
    def exports(self) -> dict[str, Any]:
        return self._take("exports")

    def _take(self, part: str) -> dict[str, Any]:
        """Give away the tree that is decoded already. Decoding another is faster than a deep copy."""
        tree: dict[str, Any] | None = self._parts.pop(part, None)
        return decode(self._reply)["result"][part] if tree is None else tree

    def __repr__(self) -> str:
        return f"<ferroclass.Node {self.name!r}>"
