"""Times one job of a Python module, after its import: probe.py MODULE FOLDER JOB INVENTORY NODE.

MODULE must be found in FOLDER, as two of the modules have the same name. The data goes to
standard output as JSON, and the seconds to standard error. Nothing else is imported before the
clock stops, so what a module imports late counts against it.
"""

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

REPEATS = 15


def timed(call: "Callable[[], Any]") -> "tuple[float, Any]":
    start = time.perf_counter()
    data = call()
    return time.perf_counter() - start, data


def repeated(call: "Callable[[], Any]") -> "tuple[float, Any]":
    """Return the median call after the first."""
    call()
    return sorted((timed(call) for _ in range(REPEATS)), key=lambda result: result[0])[REPEATS // 2]


def forked(call: "Callable[[], Any]") -> "tuple[float, Any]":
    """Return, in a child only, its first call after the parent made the same one."""
    call()
    if child := os.fork():
        sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    return timed(call)


def ferroclass_job(module: "Any", job: str, inventory: str, node: str) -> "tuple[float, Any]":
    def all_parameters() -> "Any":
        loaded = module.load(inventory_base_uri=inventory)
        return {name: loaded.merge_node(name).parameters for name in loaded.node_names()}

    def pillar() -> "Any":
        return module.ext_pillar(node, {}, inventory_base_uri=inventory)

    def top() -> "Any":
        return module.top(node, inventory_base_uri=inventory)

    measure, call = {
        "all-parameters": (timed, all_parameters),
        "first-pillar": (timed, pillar),
        "repeated-pillar": (repeated, pillar),
        "repeated-top": (repeated, top),
        "forked-pillar": (forked, pillar),
    }[job]
    return measure(call)


def reclass_rs_job(module: "Any", job: str, inventory: str, node: str) -> "tuple[float, Any]":
    def all_parameters() -> "Any":
        return {name: info.parameters for name, info in module.Reclass(inventory).inventory().nodes.items()}

    def pillar() -> "Any":
        info = module.Reclass(inventory).nodeinfo(node)
        generated = {
            "classes": info.classes,
            "applications": info.applications,
            "environment": info.__reclass__.environment,
        }
        return {**info.parameters, "__reclass__": generated}

    return timed({"all-parameters": all_parameters, "first-pillar": pillar}[job])


def main() -> None:
    name, folder, *arguments = sys.argv[1:]
    module = __import__(name)
    if not str(module.__file__).startswith(folder + os.sep):
        sys.exit(f"there is no module {name} in {folder}")
    seconds, data = {"ferroclass": ferroclass_job, "reclass_rs": reclass_rs_job}[name](module, *arguments)

    import json

    print(json.dumps(data, default=str))
    print(seconds, file=sys.stderr)


if __name__ == "__main__":
    main()
