"""Turns a function's arguments into the settings of a request."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any, Union

Path = Union[str, "os.PathLike[str]"]
Location = Union[Path, Mapping[str, Any]]


def settings_of(arguments: dict[str, Any]) -> dict[str, Any]:
    """Take the `locals()` of a function, less what is no setting, with further settings in `kwargs`."""
    settings = {**arguments, **arguments.get("kwargs", {}), "kwargs": None}
    base = settings.get("inventory_base_uri")
    if isinstance(base, (str, os.PathLike)):
        # The library does not see later changes to the environment, and a snapshot outlives a chdir.
        settings["inventory_base_uri"] = os.path.abspath(os.path.expandvars(os.path.expanduser(base)))
    return settings
