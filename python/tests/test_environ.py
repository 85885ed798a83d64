"""The library is loaded once, and Go never sees what Python does to the environment afterwards."""

import os
import shutil
import subprocess

import pytest

import ferroclass


@pytest.fixture
def settings(folder):
    folder.write("nodes/n.yml", "parameters: {a: 1}")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q", "-b", "master"], ["add", "."], ["commit", "-qm", "one"]):
        subprocess.run(git + arguments, cwd=folder.root, check=True)
    folder.pillar()  # loads the library
    return {
        "storage_type": "mixed",
        "nodes_uri": {"storage_type": "yaml_git", "repo": f"file://{folder.root}", "root": "nodes"},
        "classes_uri": {"storage_type": "yaml_fs", "uri": folder.root / "classes"},
    }


def test_the_clone_goes_to_the_present_home(settings, tmp_path, monkeypatch):
    for home in (tmp_path / "first", tmp_path / "second"):
        monkeypatch.setenv("HOME", str(home))
        assert ferroclass.ext_pillar("n", **settings)["a"] == 1
        assert list(home.glob(".reclass/cache/git/*/HEAD"))


def test_git_comes_from_the_present_path_and_gets_the_present_agent(settings, folder, tmp_path, monkeypatch):
    log, wrapper = tmp_path / "log", tmp_path / "git"
    wrapper.write_text(f'#!/bin/sh\necho "$SSH_AUTH_SOCK" >> "{log}"\nexec "{shutil.which("git")}" "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    for call, agent in ((lambda: ferroclass.top("n", **settings), "one"), (folder.load().diff, "two")):
        log.write_text("")
        monkeypatch.setenv("SSH_AUTH_SOCK", agent)
        call()
        assert set(log.read_text().split()) == {agent}
