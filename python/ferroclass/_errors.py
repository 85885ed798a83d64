"""The exceptions of the package."""

from __future__ import annotations

from typing import Any


class ReclassError(RuntimeError):
    """A fault in an inventory or its settings.

    `message` shows it in full, with lines of the source. `brief` names only file, line and key, for a reader who
    may not see the inventory. `rc` is the exit code of the commands, and `diagnostics` the same faults as data.
    """

    def __init__(
        self, message: str, rc: int = 70, brief: str = "internal error", diagnostics: list[dict[str, Any]] | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.rc = rc
        self.brief = brief
        self.diagnostics = diagnostics or []


class ArgumentError(ReclassError, ValueError):
    """An unknown storage type, a malformed class mapping or an argument of the wrong type."""


def error_of(failure: dict[str, Any]) -> ReclassError:
    """Return the exception for the "error" of a reply."""
    kind = ArgumentError if failure["kind"] in ("storage-type", "mapping", "request") else ReclassError
    return kind(failure["message"], failure["code"], failure["brief"], failure["diagnostics"])
