"""propagate_pillar_data_to_reclass."""

import copy
import datetime
import functools

import pytest

import ferroclass


@pytest.fixture
def propagating(folder):
    return functools.partial(folder.pillar, "n", propagate_pillar_data_to_reclass=True)


def test_it_is_off_by_default(folder):
    folder.write("nodes/n.yml", "")
    assert "a" not in folder.pillar("n", {"a": 1})
    assert "a" not in folder.pillar("n", {"a": 1}, propagate_pillar_data_to_reclass="no")


def test_the_layer_lies_between_mapped_and_own_classes(folder, propagating):
    folder.write("classes/mapped.yml", "parameters: {l: [mapped], gone: [1], host: alder}")
    folder.write("classes/web.yml", "parameters: {l: [web]}")
    folder.write("nodes/n.yml", "{classes: ['${role}'], parameters: {copy: '${url}'}}")
    passed = {"l": ["salt"], "role": "web", "~gone": [2], "url": "http://${host}"}
    before = copy.deepcopy(passed)
    got = propagating(passed, class_mappings=["* mapped"])
    assert (got["l"], got["gone"], got["copy"]) == (["mapped", "salt", "web"], [2], "http://alder")
    assert passed == before


def test_the_layer_edits_lists_as_a_file_does(folder, propagating):
    folder.write("classes/mapped.yml", "parameters: {packages: [nano, vim]}")
    folder.write("nodes/n.yml", "")
    got = propagating({"packages": ["--nano"], "new": ["--x", "y"]}, class_mappings=["* mapped"], knockout_prefix="--")
    assert (got["packages"], got["new"]) == (["vim"], ["y"])


def test_values_cross_intact(folder, propagating):
    folder.write("nodes/n.yml", "")
    day, moment = datetime.date(2031, 3, 9), datetime.datetime(2031, 3, 9, 6, 30, tzinfo=datetime.timezone.utc)
    values = [day, moment, b"\xff", 10**30, 1e22, float("-inf"), None, True, "é😀", {1: {}, day: []}, {"$": "map"}]
    assert repr(propagating({"values": values})["values"]) == repr(values)


def test_faults_name_the_key(folder, propagating):
    folder.write("nodes/n.yml", "")
    with pytest.raises(ferroclass.ReclassError) as raised:
        propagating({"db": {"passwords": ["hunter2${"]}})
    assert raised.value.brief == "(pillar): invalid reference or query, in db:passwords:0"


def test_queries_see_this_call_s_layer_only(folder, propagating):
    folder.write("nodes/n.yml", "parameters: {all: '$[ exports:e ]'}")
    folder.write("nodes/other.yml", "exports: {e: '${token::none}'}")
    for passed in ({}, {"token": "a"}, {"token": "b"}, {}):
        assert propagating(passed)["all"] == {"other": passed.get("token", "none")}


def test_a_result_that_is_handed_back_is_not_merged_again(folder, propagating):
    folder.write("nodes/n.yml", r"parameters: {l: [own], mine: [1], text: '\${kept}'}")
    first = propagating({"l": ["salt"]})
    assert first["l"] == ["salt", "own"]
    assert propagating(first) == first
    assert propagating({**first, "l": ["changed"]})["l"] == ["changed", "own"]

    folder.write("nodes/n.yml", "parameters: {l: [edited]}")
    for _ in range(3):  # Salt goes on passing the result from the start of its run
        got = propagating(first)
        assert (got["l"], "mine" in got) == (["salt", "edited"], False)


def test_a_value_that_moves_to_salt_s_pillar_is_kept(folder, propagating):
    folder.write("nodes/n.yml", "parameters: {port: 80}")
    propagating({})
    folder.write("nodes/n.yml", "")
    assert propagating({"port": 80})["port"] == 80


@pytest.mark.parametrize("passed", [{"a": "caf\udce9"}, {"caf\udce9": 1}])
def test_text_that_is_no_unicode_is_refused(propagating, passed):
    with pytest.raises(ValueError, match="lone surrogate"):
        propagating(passed)
