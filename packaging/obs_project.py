"""Prints the Open Build Service project of the user whom osc logs in as."""

from __future__ import annotations

import configparser
import os
import sys
from pathlib import Path


def find_oscrc() -> Path:
    if "OSC_CONFIG" in os.environ:
        return Path(os.environ["OSC_CONFIG"]).expanduser()
    current = Path(os.environ.get("XDG_CONFIG_HOME") or "~/.config", "osc", "oscrc").expanduser()
    older = Path.home() / ".oscrc"
    return older if older.exists() and not current.exists() else current


def find_user(oscrc: Path) -> str | None:
    """Return the user of the default server: each server has a section, named by its URL."""
    config = configparser.ConfigParser(interpolation=None, strict=False)
    config.read(oscrc, encoding="utf-8")
    server = config.get("general", "apiurl", fallback="https://api.opensuse.org").rstrip("/")
    for url, section in config.items():
        if server in (url.rstrip("/"), *map(str.strip, section.get("aliases", "").split(","))):
            return section.get("user")
    return None


if __name__ == "__main__":
    user = find_user(find_oscrc()) or sys.exit(f"{find_oscrc()} names no user for the default server")
    print(f"home:{user}:ferroclass")
