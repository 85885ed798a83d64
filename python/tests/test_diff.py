import datetime
import subprocess

import pytest

import ferroclass


@pytest.fixture
def edited(tmp_path):
    (tmp_path / "nodes").mkdir()
    (tmp_path / "classes").mkdir()
    node = tmp_path / "nodes" / "n.yml"
    node.write_text("parameters: {password: old}")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "one"]):
        subprocess.run(git + arguments, cwd=tmp_path, check=True)
    node.write_text("parameters: {password: new, due: 2031-03-09}")
    return tmp_path


def test_diff_against_head(edited):
    assert ferroclass.load(inventory_base_uri=edited).diff() == {
        "added": [],
        "removed": [],
        "changes": [
            {"path": "parameters:due", "after": datetime.date(2031, 3, 9), "nodes": ["n"]},
            {"path": "parameters:password", "before": "<redacted>", "after": "<redacted>", "nodes": ["n"]},
        ],
    }


def test_sides_and_secrets_are_arguments(edited):
    change = ferroclass.load(inventory_base_uri=edited).diff(edited, "HEAD", show_secrets=True)["changes"][-1]
    assert (change["before"], change["after"]) == ("new", "old")


def test_an_unknown_side_raises(edited):
    with pytest.raises(ferroclass.ReclassError, match="no git revision"):
        ferroclass.load(inventory_base_uri=edited).diff("nowhere")
