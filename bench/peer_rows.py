"""The rows that compare ferroclass with other programs, and their targets."""

from collections.abc import Iterator
from dataclasses import replace

from bench import views
from bench.inputs import FUEL, sample_node
from bench.model import AtMost, Faster, Row, View
from bench.programs import JSON, YAML, Programs

_TITLES = {FUEL: "opnfv-fuel", "fleet": "1,000 nodes"}


def peer_rows(programs: Programs, slow: bool) -> Iterator[Row]:
    """With `slow`, reclass and reclass-rs also render whole inventories, which takes them long."""
    yield from _whole_inventory(programs, FUEL, Faster(4), slow)
    yield from _whole_inventory(programs, "fleet", Faster(8), slow)
    yield from _at_scale(programs)
    yield from _one_node(programs)
    yield from _python(programs, FUEL, all_parameters_target=Faster(1.3), slow=slow)
    yield from _python(programs, "fleet", all_parameters_target=Faster(2), slow=slow)
    yield from _other_shapes(programs)


def _whole_inventory(programs: Programs, name: str, target: Faster, slow: bool) -> Iterator[Row]:
    yield replace(
        _inventory(programs, name),
        target=target,
        beside=programs.reclass(name, "--inventory", JSON) if slow else (),
        chart_title=f"{_TITLES[name]}, whole inventory",
    )
    for row in (
        _commands(programs, name, "yaml", views.inventory, "--inventory", YAML),
        _commands(programs, name, "list", views.ansible_list, "--list", command="ferroclass-ansible"),
        _commands(programs, name, "top", views.everything, "--top", JSON, command="ferroclass-salt"),
    ):
        yield replace(row, target=target)


def _at_scale(programs: Programs) -> Iterator[Row]:
    yield replace(_inventory(programs, "queries"), target=Faster(8), chart_title="1,000 nodes with a query each")
    yield replace(
        _inventory(programs, "fleet@10000"),
        target=Faster(10),
        memory_target=AtMost(0.25),
        chart_title="10,000 nodes, whole inventory",
    )
    yield replace(_inventory(programs, "small"), target=AtMost(1.5))


def _one_node(programs: Programs) -> Iterator[Row]:
    for name, title in _TITLES.items():
        arguments = ("--nodeinfo", sample_node(name), JSON)
        yield replace(
            _commands(programs, name, "node", views.nodeinfo, *arguments),
            target=Faster(3),
            beside=programs.reclass(name, *arguments),
            chart_title=f"{title}, one node",
        )
    # Here the Rust ferroclass leaves the query as text, and reclass-rs has no queries.
    arguments = ("--nodeinfo", sample_node("queries"), JSON)
    for reclass in programs.reclass("queries", *arguments):
        ours = programs.ours("queries", *arguments)
        yield Row("queries/node", ("queries",), ours, reclass, Faster(50), view=views.nodeinfo)


def _python(programs: Programs, name: str, all_parameters_target: Faster, slow: bool) -> Iterator[Row]:
    def row(job: str, view: View) -> Row:
        ours, peer = programs.our_module(name, job), programs.peer_module(name, job)
        return Row(f"{name}/python-{job}", (name,), ours, peer, view=view)

    yield replace(
        row("all-parameters", views.parameters_by_node),
        target=all_parameters_target,
        beside=(programs.reclass_rs(name, "all-parameters"),) if slow else (),
    )
    yield replace(
        row("first-pillar", views.pillar), target=Faster(2), beside=(programs.reclass_rs(name, "first-pillar"),)
    )
    yield replace(
        row("repeated-pillar", views.pillar), target=Faster(15), chart_title=f"{_TITLES[name]}, repeated Salt pillar"
    )
    yield replace(row("repeated-top", views.everything), target=Faster(15))
    yield row("forked-pillar", views.pillar)


def _other_shapes(programs: Programs) -> Iterator[Row]:
    for name in ("deep", "wide", "lists", "text", "unshared"):
        yield _inventory(programs, name)


def _inventory(programs: Programs, name: str) -> Row:
    return _commands(programs, name, "json", views.inventory, "--inventory", JSON)


def _commands(
    programs: Programs, name: str, mode: str, view: View, *arguments: str, command: str = "ferroclass"
) -> Row:
    ours = programs.ours(name, *arguments, command=command)
    peer = programs.peer(name, *arguments, command=command)
    return Row(f"{name}/{mode}", (name,), ours, peer, view=view)
