import datetime

import pytest

import ferroclass


@pytest.fixture
def inventory(folder):
    folder.write("classes/base.yml", "parameters:\n  since: 2031-03-09\n  password: hunter2\n  l: [1]\n")
    folder.write("classes/spare.yml", "")
    folder.write("nodes/a.yml", "classes: [base]\nparameters:\n  l: [2]\n  dsn: x${password}\n")
    folder.write("nodes/broken.yml", "parameters:\n  fine: 1\n  bad: ${absent}\n")
    return folder.load()


def test_explain(inventory):
    assert inventory.explain("a", "l") == {
        "node": "a",
        "path": "l",
        "value": [1, 2],
        "layers": [
            {"file": "classes/base.yml", "line": 4, "via": ["base"], "written": [1], "effect": "set"},
            {"file": "nodes/a.yml", "line": 3, "via": [], "written": [2], "effect": "appended"},
        ],
        "references": [],
    }
    assert inventory.explain("a", "dsn")["value"] == "<redacted>"
    assert inventory.explain("a", "dsn", show_secrets=True)["value"] == "xhunter2"
    assert inventory.explain("broken", "fine")["value"] == 1
    assert inventory.explain("broken", "bad")["errors"][0]["line"] == 3


def test_check_sees_the_files_as_they_were_loaded(inventory, folder):
    folder.write("nodes/broken.yml", "")
    folder.write("schema.yml", "properties: {l: {maxItems: 1}}")
    found = inventory.check(folder.root / "schema.yml", notes=True)
    assert [(each["rule"], each["file"], each["line"]) for each in found] == [
        ("unused-class", "classes/spare.yml", None),
        ("schema", "nodes/a.yml", 3),
        ("render", "nodes/broken.yml", 3),
    ]


def test_get(inventory):
    assert inventory.get("a", "since") == datetime.date(2031, 3, 9)
    assert inventory.get("*", "password", classes="base") == {"a": "hunter2"}
    with pytest.raises(ferroclass.ReclassError, match="did you mean since"):
        inventory.get("a", "sinse")


def test_graph(inventory):
    assert inventory.graph("a") == {"nodes": {"a": ["base"]}, "classes": {"base": []}}
    assert inventory.graph()["classes"] == {"base": [], "spare": []}
