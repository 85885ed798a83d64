"""Stores a generated inventory as folders, as one file or as a git repository."""

import os
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from bench.generate.yamltext import Document, dump, save


@dataclass
class Inventory:
    """Documents by class name and by node name."""

    classes: dict[str, Document] = field(default_factory=dict)
    nodes: dict[str, Document] = field(default_factory=dict)


def node_name(number: int) -> str:
    return f"node{number:05}"


def as_folders(inventory: Inventory, folder: Path) -> None:
    for name, document in inventory.classes.items():
        save(folder / "classes" / f"{name.replace('.', '/')}.yml", dump(document))
    for name, document in inventory.nodes.items():
        save(folder / "nodes" / f"{name}.yml", dump(document))


def as_one_file(inventory: Inventory, folder: Path) -> None:
    documents = [{"name": name, **body} for name, body in inventory.classes.items()]
    documents += [{"name": name, "type": "node", **body} for name, body in inventory.nodes.items()]
    save(folder / "inventory.yml", "---\n".join(map(dump, documents)))
    _save_settings(folder, {"storage_type": "yaml_file"})


def as_git(inventory: Inventory, folder: Path) -> None:
    """Commit the inventory in folder/repository, and write settings that read it from there."""
    repository = folder / "repository"
    as_folders(inventory, repository)
    commit_all(repository)
    source = {
        "repo": f"file://{repository}",
        "branch": "master",
        "cache_dir": folder / "cache",
        "lock_dir": folder / "lock",
    }
    _save_settings(
        folder,
        {
            "storage_type": "yaml_git",
            "nodes_uri": {**source, "root": "nodes"},
            "classes_uri": {**source, "root": "classes"},
        },
    )


def commit_all(folder: Path) -> None:
    """Make the folder a packed git repository with one commit, whatever the user's git settings."""
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    git = ["git", "-c", "gc.auto=0", "-c", "user.name=bench", "-c", "user.email=bench@example.com"]
    for arguments in (
        ["init", "--quiet", "--initial-branch=master"],
        ["add", "--all"],
        ["commit", "--quiet", "--message=Add the inventory"],
        ["gc", "--quiet"],
    ):
        subprocess.run(git + arguments, cwd=folder, env=environment, check=True)


def _save_settings(folder: Path, settings: Document) -> None:
    save(folder / "reclass-config.yml", dump(settings))
