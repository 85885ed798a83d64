"""Runs through the module each case of testdata/conformance that Python reclass gave the result of."""

import datetime
import json
import re
from pathlib import Path

import pytest
import yaml

import ferroclass

CASES = Path(__file__).resolve().parents[2] / "testdata" / "conformance"
PARTS = ("classes", "applications", "parameters", "exports", "environment")


def node_info(inventory, name):
    node = inventory.merge_node(name)
    return {part: getattr(node, part) for part in PARTS}


def node_parts(info):
    """Return what a Node shows of the commands' output. Its environment is always text."""
    return {part: str(info[part]) if part == "environment" else info[part] for part in PARTS if part in info}


def all_nodes(inventory):
    return {"nodes": {name: node_info(inventory, name) for name in inventory.node_names()}}


MODES = {
    "--nodeinfo": lambda settings, name: node_info(ferroclass.load(**settings), name),
    "--inventory": lambda settings: all_nodes(ferroclass.load(**settings)),
    "--pillar": lambda settings, name: ferroclass.ext_pillar(name, **settings),
    "--top": lambda settings: ferroclass.top(**settings),
}


class Case:
    def __init__(self, path):
        self.name = str(path.relative_to(CASES).with_suffix(""))
        text = path.read_bytes().decode(errors="surrogateescape")
        self.comment, *parts = re.split(r"^-- (.+) --\n", text, flags=re.MULTILINE)
        self.files = dict(zip(parts[::2], parts[1::2]))
        self.mode, *self.arguments = self.header("args", "--nodeinfo n").split()

    def header(self, name, default=""):
        return [*re.findall(rf"^{name}: (.*)", self.comment, re.MULTILINE), default][0]

    def suits_module(self):
        has_flags = any(word.startswith("-") for word in self.arguments)
        return self.header("origin", "reclass") == "reclass" and self.mode in MODES and not has_flags

    def run(self, folder):
        for name, text in self.files.items():
            folder.write(name, text)
        for name, target in re.findall(r"^link: (.+) -> (.+)", self.comment, re.MULTILINE):
            (folder.root / name).symlink_to(target)
        settings = yaml.safe_load(self.files.get("reclass-config.yml", "")) or {}
        return MODES[self.mode]({**settings, "inventory_base_uri": folder.root}, *self.arguments)

    def wanted(self):
        want = json.loads(self.files["want.json"])
        if self.mode == "--inventory":
            return {"nodes": {name: node_parts(info) for name, info in want["nodes"].items()}}
        return node_parts(want) if self.mode == "--nodeinfo" else want


def spelled(data, is_ordered):
    """Return text that shows types, which == overlooks, with keys as JSON writes them."""
    return json.dumps(json.loads(json.dumps(data, default=datetime.date.isoformat)), indent=1, sort_keys=not is_ordered)


@pytest.mark.parametrize(
    "case", [*filter(Case.suits_module, map(Case, sorted(CASES.rglob("*.txtar"))))], ids=lambda case: case.name
)
def test_case(case, folder, monkeypatch):
    monkeypatch.chdir(folder.root)
    if "want.error" in case.files:
        with pytest.raises(ferroclass.ReclassError) as raised:
            case.run(folder)
        for words in case.files["want.error"].splitlines():
            assert words in str(raised.value)
        return
    got, want = case.run(folder), case.wanted()
    assert want
    if not case.header("select"):
        assert got.keys() == want.keys()
    for key in want:
        is_ordered = key in ("parameters", "exports") and case.header("order", "kept") == "kept"
        assert spelled(got[key], is_ordered) == spelled(want[key], is_ordered)
