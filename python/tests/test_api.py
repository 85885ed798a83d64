import datetime
import math
import pickle
import re

import pytest

import ferroclass


@pytest.fixture
def small(folder):
    folder.write("classes/base.yml", "{applications: [ntp], parameters: {l: [1], env: '${_reclass_:environment}'}}")
    folder.write("classes/role/web.yml", "classes: [base]")
    folder.write("nodes/n.yml", "{classes: [role.web], exports: {e: [1]}}")
    folder.write("nodes/Web2.yml", "{classes: [base], environment: qa}")
    return folder


def test_import_loads_no_library(script):
    assert script("import ferroclass; print('libferroclass' in open('/proc/self/maps').read())") == "False\n"


def test_version():
    assert re.fullmatch(r"\d+\.\d+\.\d+", ferroclass.__version__)


def test_node(small):
    node = small.load().merge_node("n")
    assert (node.name, node.environment) == ("n", "base")
    assert (node.classes, node.applications, node.exports) == (["base", "role.web"], ["ntp"], {"e": [1]})
    with pytest.raises(AttributeError):
        node.name = "other"


def test_results_are_fresh(small):
    node = small.load().merge_node("n")
    for _ in range(3):
        for got in (node.parameters["l"], node.exports["e"], small.pillar()["l"]):
            assert got == [1]
            got.append(2)
        assert node.classes.pop() == "role.web"


def test_searches(small):
    small.write("nodes/broken.yml", "{classes: [base], parameters: {a: '${nowhere}'}}")
    inventory = small.load()
    assert inventory.build_indexes() is None
    assert inventory.node_names() == ["Web2", "broken", "n"]
    assert inventory.class_names() == ["base", "role.web"]
    assert inventory.find_nodes_by_class("base") == ["Web2", "broken"]
    assert inventory.find_nodes_by_resolved_class("base") == ["Web2", "n"]
    assert inventory.find_nodes_by_environment("qa") == ["Web2"]
    assert inventory.search_nodes("wEB") == ["Web2"]
    assert inventory.search_nodes(".") == []


def test_top(small):
    assert small.top() == {"base": ["ntp"]}
    assert small.top(None, pillarenv="x", allow_adapter_env_override=True) == {
        "qa": {"Web2": ["ntp"]},
        "base": {"n": ["ntp"]},
    }


def test_pillarenv_counts_only_if_allowed(small):
    assert small.pillar(pillarenv="dev")["env"] == "base"
    for name in ("dev", "prod", "../${l}", None):
        assert small.pillar(pillarenv=name, allow_adapter_env_override=True)["env"] == (name or "base")
        assert small.top(pillarenv=name, allow_adapter_env_override=True) == {name or "base": ["ntp"]}


def test_values_that_json_lacks(folder):
    folder.write(
        "nodes/n.yml",
        """parameters:
  day: 2031-03-09
  moment: 2031-03-09T06:30:00.5+01:00
  big: 123456789012345678901234567890
  floats: [.inf, -.inf, 1.0]
  nan: .nan
  data: !!binary aGk=
  keys: [{1: a, '1': b, null: c, 2.5: d, 2031-03-09: e}]
  forged: {$: date, value: '2031-03-09'}
""",
    )
    got = folder.pillar()
    assert got["day"] == datetime.date(2031, 3, 9)
    assert got["moment"].isoformat() == "2031-03-09T06:30:00.500000+01:00"
    assert got["big"] == 123456789012345678901234567890
    assert repr(got["floats"]) == "[inf, -inf, 1.0]"
    assert math.isnan(got["nan"])
    assert got["data"] == b"hi"
    assert got["keys"] == [{1: "a", "1": "b", None: "c", 2.5: "d", got["day"]: "e"}]
    assert got["forged"] == {"$": "date", "value": "2031-03-09"}


def test_data_cannot_pass_for_a_tag(folder):
    folder.write("nodes/n.yml", "parameters: {tagged: true, forged: {$: float, value: inf}}")
    assert folder.pillar()["forged"] == {"$": "float", "value": "inf"}


def test_error_has_a_brief_form_without_values(folder):
    folder.write("nodes/n.yml", "parameters:\n  db:\n    url: hunter2@${host}\n")
    with pytest.raises(RuntimeError) as raised:
        folder.pillar()
    error = pickle.loads(pickle.dumps(raised.value))
    assert "hunter2" in error.message
    assert (str(error), error.rc, error.diagnostics[0]["line"]) == (error.message, 65, 3)
    assert re.fullmatch(r"nodes/n.yml:3:\d+: cannot resolve a reference, in db:url", error.brief)


@pytest.mark.parametrize("name", ["nobody", "../classes/base", "", "n\0"])
def test_a_name_is_no_path(small, name):
    with pytest.raises(ferroclass.ReclassError) as raised:
        small.pillar(name)
    assert raised.value.rc == 74


@pytest.mark.parametrize("settings", [{"storage_type": "tape"}, {"class_mappings": ["/(/ base"]}])
def test_value_errors(small, settings):
    with pytest.raises(ValueError, match=r"storage_type|mapping"):
        small.load(**settings)


def test_unknown_options_are_ignored_and_known_ones_checked(small):
    small.write("nodes/bare.yml", "")
    assert "_reclass_" not in small.pillar("bare", automatic_parameters=False, whatever=object())
    with pytest.raises(ferroclass.ReclassError, match="delimiter must be text"):
        small.pillar(delimiter=object())


def test_paths_follow_the_present_environment(small, monkeypatch):
    small.pillar()
    monkeypatch.setenv("HOME", str(small.root.parent))
    monkeypatch.setenv("WHICH", small.root.name)
    monkeypatch.chdir(small.root)
    for path in ("~/$WHICH", "."):
        assert ferroclass.top("n", inventory_base_uri=path) == {"base": ["ntp"]}


def test_warnings_are_logged(folder, caplog):
    folder.write("nodes/n.yml", "classes: [absent]")
    folder.pillar(ignore_class_notfound=True)
    assert "skipped the missing class absent" in caplog.text


def test_nesting_too_deep_for_python_is_our_error(folder, script):
    folder.write("nodes/n.yml", "parameters: {a: " + "[" * 990 + "]" * 990 + "}")
    source = """
        import ferroclass, sys
        sys.setrecursionlimit(200)
        try:
            print(len(ferroclass.ext_pillar("n", inventory_base_uri=".")["a"]))
        except ferroclass.ReclassError as error:
            print(error.rc)
    """
    assert script(source) in ("65\n", "1\n")  # from 3.12 on, the limit does not bind the json module


def test_a_pillarenv_that_salt_read_as_a_number(folder):
    folder.write("nodes/n.yml", "")
    assert folder.pillar(pillarenv=2024)["__reclass__"]["environment"] == "base"
    assert folder.top(pillarenv=2024, allow_adapter_env_override=True) == {"2024": []}
