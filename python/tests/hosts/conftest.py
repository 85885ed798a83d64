"""These tests use ferroclass as it is installed, with real Salt and Ansible."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def run():
    """Run a command, which must succeed, and return what it left."""

    def run(*command, env=None, check=True, **options):
        inherited = {name: text for name, text in os.environ.items() if name != "PYTHONPATH"}
        done = subprocess.run(
            list(map(str, command)),
            env={**inherited, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=600,
            check=False,
            **options,
        )
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def tools():
    """The folder of the commands from requirements.txt."""
    return Path(sys.executable).parent


@pytest.fixture(scope="session")
def source(tmp_path_factory, repository):
    """A copy of the sources, without what has been built."""
    copy = tmp_path_factory.mktemp("source") / "ferroclass"
    built = shutil.ignore_patterns(".*", "bin", "build", "dist", "*.egg-info", "*.so", "__pycache__", "conformance")
    shutil.copytree(repository, copy, ignore=built)
    return copy


@pytest.fixture(scope="session")
def dist(tmp_path_factory, source, run):
    """A folder with the sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, source, cwd=folder)
    return folder


@pytest.fixture(scope="session")
def installed(tmp_path_factory, dist, run):
    """A folder with the wheel installed in it, and the commands in bin/."""
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "pip", "install", "--target", folder, *dist.glob("*.whl"))
    return folder


@pytest.fixture
def example(tmp_path, repository):
    return shutil.copytree(repository / "testdata/inventories/example", tmp_path / "example")
