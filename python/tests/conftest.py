import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import ferroclass


class Folder:
    """An inventory on disk."""

    def __init__(self, root):
        self.root = root
        for name in ("nodes", "classes"):
            (root / name).mkdir(parents=True)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(text.encode(errors="surrogateescape"))

    def load(self, **settings):
        return ferroclass.load(inventory_base_uri=self.root, **settings)

    def pillar(self, node="n", pillar=None, **settings):
        return ferroclass.ext_pillar(node, pillar, inventory_base_uri=self.root, **settings)

    def top(self, node="n", **settings):
        return ferroclass.top(node, inventory_base_uri=self.root, **settings)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "inventory")


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).resolve().parents[2]


@pytest.fixture
def script(repository, folder):
    """Run Python source in a new process, in the inventory. It must succeed, and its output is returned."""

    def run(*sources):
        command = [sys.executable, "-W", "ignore", "-c", "\n".join(map(textwrap.dedent, sources))]
        environment = {**os.environ, "PYTHONPATH": str(repository / "python")}
        done = subprocess.run(
            command, cwd=folder.root, env=environment, capture_output=True, text=True, timeout=120, check=False
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run
