"""The rows that compare one job of ferroclass with another, and their targets."""

from collections.abc import Iterator
from dataclasses import replace

from bench import views
from bench.inputs import FLEET_EDITED, FUEL, FUEL_EDITED, sample_node
from bench.model import AtMost, Job, Row
from bench.programs import JSON, Programs

_INVENTORY_FAULT = 65


def own_rows(programs: Programs) -> Iterator[Row]:
    yield from _growth(programs)
    yield from _questions(programs, FUEL, FUEL_EDITED, "linux:network:fqdn")
    for row in _questions(programs, "fleet", FLEET_EDITED, "site:mirror"):
        yield replace(row, target=None)
    yield from _storage(programs)
    failing = replace(_inventory(programs, "failing"), exit_code=_INVENTORY_FAULT)
    yield Row("failing/json", ("failing", "fleet"), failing, _inventory(programs, "fleet", "no fault"))


def _growth(programs: Programs) -> Iterator[Row]:
    small, large = "queries", "queries@10000"
    against = _inventory(programs, small, "1,000 nodes")
    yield Row(f"{large}/growth", (small, large), _inventory(programs, large), against, AtMost(12))

    small, large = "cascade", "cascade@10000"
    against = replace(programs.cascade(small), label="1,000 items")
    yield Row(f"{large}/growth", (small, large), programs.cascade(large), against, AtMost(12))
    plain = programs.parse_layers(large, "yaml.v3", "-plain")
    yield Row(f"{large}/parse", (large,), programs.cascade(large), plain, AtMost(2))
    floor = programs.parse_layers(large, "yaml.v3 on all cores, no collector")
    yield Row(f"{large}/parse-floor", (large,), programs.cascade(large), floor, AtMost(2))


def _questions(programs: Programs, name: str, edited: str, path: str) -> Iterator[Row]:
    node = sample_node(name)
    whole = _inventory(programs, name)
    yield Row(
        f"{name}/explain", (name,), programs.ours(name, "explain", node, path), _nodeinfo(programs, name), AtMost(1.5)
    )
    yield Row(f"{name}/check", (name,), programs.ours(name, "check"), whole, AtMost(2))
    # With --exit-code, a diff that misses the edit fails the row.
    diff = replace(programs.ours(edited, "diff", "--exit-code"), exit_code=1)
    yield Row(f"{name}/diff", (name, edited), diff, whole, AtMost(3))


def _storage(programs: Programs) -> Iterator[Row]:
    for name in ("fleet-file", "fleet-git"):
        for mode, job, view in (("json", _inventory, views.inventory), ("node", _nodeinfo, views.nodeinfo)):
            yield Row(
                f"{name}/{mode}", (name, "fleet"), job(programs, name), job(programs, "fleet", "folders"), view=view
            )


def _inventory(programs: Programs, name: str, label: str = "--inventory") -> Job:
    return replace(programs.ours(name, "--inventory", JSON), label=label)


def _nodeinfo(programs: Programs, name: str, label: str = "--nodeinfo") -> Job:
    return replace(programs.ours(name, "--nodeinfo", sample_node(name), JSON), label=label)
