"""Writes generated data as block-style YAML, the way people lay out an inventory."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

Document = dict[str, Any]


def dump(document: Document) -> str:
    """Return YAML text. Strings go unquoted, so the generators make only plain-safe ones."""
    return "".join(f"{line}\n" for line in _map_lines(document))


def save(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def _map_lines(document: Document) -> Iterator[str]:
    for key, value in document.items():
        if isinstance(value, dict):
            yield f"{key}:"
            yield from _indented(_map_lines(value))
        elif isinstance(value, list):
            yield f"{key}:"
            yield from _indented(_list_lines(value))
        elif isinstance(value, str) and "\n" in value:
            yield f"{key}: |"
            yield from _indented(iter(value.splitlines()))
        else:
            yield f"{key}: {_scalar(value)}"


def _list_lines(items: list[Any]) -> Iterator[str]:
    for item in items:
        if isinstance(item, dict):
            lines = _map_lines(item)
            yield f"- {next(lines)}"
            yield from _indented(lines)
        else:
            yield f"- {_scalar(item)}"


def _indented(lines: Iterator[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


def _scalar(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
