"""Inventories that each stretch one dimension, so that tuning for the fleet cannot hide a cost."""

from random import Random

from bench.generate.storage import Inventory, node_name
from bench.generate.values import literal, literals, word
from bench.generate.yamltext import Document


def deep_chains(rng: Random, nodes: int) -> Inventory:
    """Each of 60 classes includes the one before, overrides its values and refers to it."""
    inventory = Inventory()
    depth = 60
    for level in range(depth):
        parameters = {
            "shared": {"inner": literals(rng, 10)},
            f"level{level}": {
                "origin": f"${{level{level - 1}:origin}}" if level else "${host}",
                **literals(rng, 5),
            },
        }
        includes = {"classes": [f"level{level - 1}"]} if level else {}
        inventory.classes[f"level{level}"] = {**includes, "parameters": parameters}
    for number in range(nodes):
        _add_node(inventory, number, [f"level{rng.randrange(depth // 2, depth)}"], {})
    return inventory


def wide_maps(rng: Random, nodes: int) -> Inventory:
    """One map of 5,000 keys, of which a second class and each node override some."""
    inventory = Inventory()
    wide = literals(rng, 5000)
    keys = list(wide)

    def overrides(count: int) -> Document:
        return {"wide": {key: literal(rng) for key in rng.sample(keys, count)}}

    inventory.classes["defaults"] = {"parameters": {"wide": wide}}
    inventory.classes["tuning"] = {"parameters": overrides(1000)}
    for number in range(nodes):
        _add_node(inventory, number, ["defaults", "tuning"], overrides(10))
    return inventory


def long_lists(rng: Random, nodes: int) -> Inventory:
    """Five classes each append 1,000 words and 100 maps to two lists, and each node one more."""
    inventory = Inventory()
    for number in range(5):
        packages = [word(rng) for _ in range(1000)]
        rules = [{"host": "${host}", **literals(rng, 2)} for _ in range(100)]
        inventory.classes[f"part{number}"] = {"parameters": {"packages": packages, "rules": rules}}
    for number in range(nodes):
        _add_node(inventory, number, list(inventory.classes), {"packages": [word(rng)]})
    return inventory


def text_blocks(rng: Random, nodes: int) -> Inventory:
    """Ten files of 500 lines as block scalars, every second one with a reference inside."""
    inventory = Inventory()
    for number in range(10):
        lines = [f'{word(rng)} = "{word(rng)} {word(rng)} {word(rng)}"\n' for _ in range(500)]
        if number % 2:
            lines[250] = "host = ${host}\n"
        files = {f"file{number}": "".join(lines)}
        inventory.classes[f"text{number}"] = {"parameters": {"files": files}}
    for number in range(nodes):
        _add_node(inventory, number, list(inventory.classes), {})
    return inventory


def nothing_shared(rng: Random, nodes: int) -> Inventory:
    """Each node has a class of its own with 200 values, so nothing is parsed or merged twice."""
    inventory = Inventory()
    for number in range(nodes):
        sections = {f"section{section}": {"owner": "${host}", **literals(rng, 19)} for section in range(10)}
        name = f"own.{node_name(number)}"
        inventory.classes[name] = {"parameters": sections}
        _add_node(inventory, number, [name], {})
    return inventory


def _add_node(inventory: Inventory, number: int, classes: list[str], parameters: Document) -> None:
    name = node_name(number)
    inventory.nodes[name] = {"classes": classes, "parameters": {"host": name, **parameters}}
