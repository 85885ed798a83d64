"""The manual lists the whole API."""

import inspect
import re
from pathlib import Path

import ferroclass

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def public(owner):
    return [name for name in dir(owner) if not name.startswith("_")]


def test_each_function_and_method_has_one_row():
    functions = [name for name in ferroclass.__all__ if inspect.isfunction(getattr(ferroclass, name))]
    first_cells = re.findall(r"(?m)^\| (.*?) \|", PAGE.read_text())
    documented = re.findall(r"`(\w+)\(", " ".join(first_cells))
    assert sorted(documented) == sorted(functions + public(ferroclass.Inventory))


def test_each_attribute_is_named():
    page = PAGE.read_text()
    attributes = public(ferroclass.Node) + list(vars(ferroclass.ReclassError("")))
    assert [name for name in attributes if f"`{name}`" not in page] == []
