"""Runs the cascade's cases of testdata/conformance through the module."""

import argparse
import json
from pathlib import Path

import pytest
from test_conformance import CASES, Case

import ferroclass


def keywords_of(arguments):
    parser = argparse.ArgumentParser()
    for flag in ("--project", "--workplace", "--task"):
        parser.add_argument(flag)
    parser.add_argument("--layer", action="append", dest="layers")
    parser.add_argument("--allow-override", action="append")
    for flag in ("--strict", "--export"):
        parser.add_argument(flag, action="store_true")
    return vars(parser.parse_args(arguments))


def trimmed(got, want):
    """Keep the keys that the case names, in its order. The parameters stay as they are."""
    if isinstance(want, dict):
        return {key: got[key] if key == "resolved_parameters" else trimmed(got[key], want[key]) for key in want}
    if isinstance(want, list) and len(got) == len(want):
        return list(map(trimmed, got, want))
    return got


@pytest.mark.parametrize("case", [*map(Case, sorted(CASES.glob("cascade/*.txtar")))], ids=lambda case: case.name)
def test_case(case, folder, monkeypatch, caplog):
    monkeypatch.chdir(folder.root)
    for name, text in case.files.items():
        folder.write(name, text)
    if "want.error" in case.files:
        with pytest.raises(ferroclass.ReclassError) as raised:
            ferroclass.cascade(**keywords_of(case.arguments))
        assert raised.value.rc == 65
        assert all(words in str(raised.value) for words in case.files["want.error"].splitlines())
        shown = f"{raised.value} {raised.value.diagnostics}"
    else:
        got, want = ferroclass.cascade(**keywords_of(case.arguments)), json.loads(case.files["want.json"])
        assert json.dumps(trimmed(got, want)) == json.dumps(want)
        shown = json.dumps(got)
    for secret in case.files.get("want.absent", "").replace("$ROOT", str(folder.root)).splitlines():
        assert secret not in shown + caplog.text


@pytest.mark.parametrize(
    "layers",
    [
        {"project": Path("c.yaml"), "core": ["a.yaml", Path("b.yaml")]},
        [("core", "a.yaml"), ("project", "c.yaml"), ("core", "b.yaml")],
    ],
)
def test_forms_of_layers(layers, folder, monkeypatch):
    monkeypatch.chdir(folder.root)
    for name in "abc":
        folder.write(f"{name}.yaml", f"locked: [{name}]\nparameters: {{a: {name}}}")
    result = ferroclass.cascade(layers=layers, allow_override="a")
    assert [source["path"] for source in result["sources"]] == ["a.yaml", "b.yaml", "c.yaml"]
    assert result["resolved_parameters"] == {"a": "c"}
