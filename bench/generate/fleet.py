"""Fleets: nodes that each have a site and two roles, which are made of services of 30 values."""

from dataclasses import dataclass
from random import Random

from bench.generate.storage import Inventory, node_name
from bench.generate.values import literal, word
from bench.generate.yamltext import Document

SECTIONS = ("server", "client", "limits")
VALUES_PER_SECTION = 10
REFERENCE_SHARE = 0.25
ROLES_PER_NODE = 2
NODES_PER_RACK = 20

_REFERENCES = (
    "${host:name}",
    "${host:address}",
    "${host:name}.${site:domain}",
    "${site:domain}",
    "${site:ntp}",
    "https://${site:mirror}/packages",
    "${company:contact}",
    "${company:log_level}",
)


@dataclass(frozen=True)
class Catalogue:
    services: int
    roles: int
    services_per_role: int
    sites: int


LARGE = Catalogue(services=120, roles=30, services_per_role=12, sites=10)
SMALL = Catalogue(services=4, roles=3, services_per_role=1, sites=1)


def fleet(rng: Random, nodes: int, catalogue: Catalogue = LARGE) -> Inventory:
    inventory = Inventory()
    inventory.classes["base"] = {"parameters": {"company": {"contact": "ops@example.com", "log_level": "info"}}}
    services = [f"service{number:03}" for number in range(catalogue.services)]
    for name in services:
        inventory.classes[f"service.{name}"] = _service(rng, name)
    for number in range(catalogue.roles):
        inventory.classes[f"role.role{number:02}"] = _role(rng, rng.sample(services, catalogue.services_per_role))
    for number in range(catalogue.sites):
        inventory.classes[f"site.site{number}"] = _site(number)
    for number in range(nodes):
        inventory.nodes[node_name(number)] = _node(rng, number, catalogue)
    return inventory


def small_fleet(rng: Random, nodes: int) -> Inventory:
    """Return a fleet of so few classes that starting the program is most of the work."""
    return fleet(rng, nodes, SMALL)


def fleet_with_queries(rng: Random, nodes: int) -> Inventory:
    """Return the fleet with every node asking for the addresses in its rack."""
    inventory = fleet(rng, nodes)
    for node in inventory.nodes.values():
        node["exports"] = {"rack": "${host:rack}", "address": "${host:address}"}
        node["parameters"]["rack_peers"] = "$[ exports:address if exports:rack == self:host:rack ]"
    return inventory


def failing_fleet(rng: Random, nodes: int) -> Inventory:
    """Return the fleet with a misspelt reference in the class that every node has."""
    inventory = fleet(rng, nodes)
    inventory.classes["base"]["parameters"]["listen"] = "${host:adress}"
    return inventory


def _service(rng: Random, name: str) -> Document:
    sections = {
        section: {f"option{number}": _value(rng) for number in range(VALUES_PER_SECTION)} for section in SECTIONS
    }
    return {"applications": [name], "parameters": {name: sections}}


def _value(rng: Random) -> object:
    return rng.choice(_REFERENCES) if rng.random() < REFERENCE_SHARE else literal(rng)


def _role(rng: Random, services: list[str]) -> Document:
    return {
        "classes": [f"service.{name}" for name in services],
        "parameters": {name: {"server": {"option0": word(rng)}} for name in services[:3]},
    }


def _site(number: int) -> Document:
    site = {
        "domain": f"site{number}.example.com",
        "ntp": "ntp.${site:domain}",
        "mirror": "mirror.${site:domain}",
    }
    return {"classes": ["base"], "parameters": {"site": site}}


def _node(rng: Random, number: int, catalogue: Catalogue) -> Document:
    rack = number // NODES_PER_RACK
    roles = [f"role.role{role:02}" for role in rng.sample(range(catalogue.roles), ROLES_PER_NODE)]
    host = {
        "name": node_name(number),
        "address": f"10.{number >> 16}.{number >> 8 & 255}.{number & 255}",
        "rack": f"rack{rack}",
    }
    return {"classes": [f"site.site{rack % catalogue.sites}", *roles], "parameters": {"host": host}}
