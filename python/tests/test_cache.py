"""engine/cache_test.go has every kind of change. These show that nothing above the engine keeps a result."""

import copy
import gc
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import ferroclass


@pytest.mark.parametrize("age", [0, 3.1], ids=["young", "settled"])
def test_each_change_shows_in_the_next_call(folder, age):
    folder.write("nodes/n.yml", "{classes: [a, b], parameters: {all: '$[ exports:e ]'}}")
    folder.write("nodes/plain.yml", "classes: [a, b]")
    folder.write("nodes/other.yml", "exports: {e: 1}")
    folder.write("classes/a.yml", "parameters: {a: 1}")
    folder.write("one.yml", "applications: [one]")
    folder.write("two.yml", "applications: [two]")
    link = folder.root / "classes/b.yml"
    link.symlink_to("../one.yml")
    time.sleep(age)
    assert (folder.pillar()["all"], folder.pillar("plain")["a"]) == ({"other": 1}, 1)

    before = (folder.root / "classes/a.yml").stat()
    folder.write("classes/a.yml", "parameters: {a: 2}")
    os.utime(folder.root / "classes/a.yml", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert folder.pillar("plain")["a"] == 2

    folder.write("nodes/other.yml", "exports: {e: 2}")
    assert folder.pillar()["all"] == {"other": 2}
    (folder.root / "nodes/other.yml").rename(folder.root / "nodes/moved.yml")
    folder.write("nodes/new.yml", "exports: {e: 3}")
    assert folder.pillar()["all"] == {"moved": 2, "new": 3}

    link.unlink()
    with pytest.raises(ferroclass.ReclassError, match="class b not found"):
        folder.top("plain")
    link.symlink_to("../two.yml")
    assert folder.top("plain") == {"base": ["two"]}


def test_a_loaded_inventory_does_not_change(folder):
    folder.write("nodes/n.yml", "classes: [a]")
    folder.write("classes/a.yml", "parameters: {a: 1}")
    inventory = folder.load()
    folder.write("classes/a.yml", "parameters: {a: 2}")
    folder.write("nodes/new.yml", "")
    copy.copy(inventory)
    copy.deepcopy(inventory)
    for _ in range(100):  # more than the library keeps, so each must be released
        assert folder.load().merge_node("n").parameters["a"] == 2
    gc.collect()
    assert (inventory.node_names(), inventory.merge_node("n").parameters["a"]) == (["n"], 1)


def test_calls_may_overlap(folder):
    names = [f"n{i}" for i in range(100)]
    for name in names:
        folder.write(f"nodes/{name}.yml", f"parameters: {{me: {name}}}")
    inventory = folder.load()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda name: folder.pillar(name)["me"], names)) == names
        assert list(pool.map(lambda name: inventory.merge_node(name).parameters["me"], names)) == names


def test_a_loaded_inventory_s_queries_do_not_use_a_later_call_s_answers(folder):
    folder.write("nodes/n.yml", "parameters: {all: '$[ exports:e ]'}")
    folder.write("nodes/other.yml", "classes: [a]")
    folder.write("classes/a.yml", "exports: {e: 1}")
    inventory = folder.load()
    folder.write("classes/a.yml", "exports: {e: 2}")
    assert folder.pillar()["all"] == {"other": 2}
    assert inventory.merge_node("n").parameters["all"] == {"other": 1}


def test_a_loaded_inventory_holds_the_classes_of_every_environment(folder, monkeypatch):
    monkeypatch.chdir(folder.root)
    folder.write("nodes/n.yml", "{environment: qa, classes: [a]}")
    folder.write("qa/a.yml", "parameters: {a: 1}")
    inventory = folder.load(
        storage_type="mixed",
        nodes_uri={"storage_type": "yaml_fs", "uri": "nodes"},
        classes_uri={"storage_type": "yaml_fs", "uri": "classes", "env_overrides": [{"qa": {"uri": "qa"}}]},
    )
    folder.write("qa/a.yml", "parameters: {a: 2}")
    assert inventory.merge_node("n").parameters["a"] == 1
