"""Puts the inventories and helper programs that the chosen rows need into the work folder."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from bench.generate.storage import commit_all, node_name

SOURCE = Path(__file__).resolve().parent

FUEL = "opnfv-fuel"
FUEL_EDITED = "opnfv-fuel-edited"
FLEET_EDITED = "fleet-edited"

# A warm cache does not trust a file that is younger than three seconds.
_SETTLING_SECONDS = 3.5


def sample_node(name: str) -> str:
    """Return the node that the rows about one node use; in opnfv-fuel, the largest."""
    return "ctl01.baremetal-mcp-ocata-odl-ha.local" if name.startswith(FUEL) else node_name(7)


def prepare(names: Iterable[str], work: Path, peers: Path) -> None:
    """Make each input afresh. A name is one of the constants above, SHAPE or SHAPE@SIZE."""
    for name in names:
        folder = work / name
        if folder.exists():
            shutil.rmtree(folder)
        if name in (FUEL, FUEL_EDITED):
            shutil.copytree(peers / FUEL, folder)
        else:
            _generate("fleet" if name == FLEET_EDITED else name, folder)
        if name == FUEL_EDITED:
            _commit_and_edit(folder, "classes/system/linux/system/single.yml")
        elif name == FLEET_EDITED:
            _commit_and_edit(folder, "classes/base.yml")
    settled = time.monotonic() + _SETTLING_SECONDS
    subprocess.run(["go", "build", "-o", f"{work}/", "./parseyaml", "./yamltojson"], cwd=SOURCE, check=True)
    time.sleep(max(0, settled - time.monotonic()))


def _generate(name: str, folder: Path) -> None:
    """Generate in another process, so that this one stays small (see process.Sample)."""
    shape, _, size = name.partition("@")
    sizing = ["--nodes", size] if size else []
    subprocess.run([sys.executable, "-m", "bench.generate", shape, folder, *sizing], cwd=SOURCE.parent, check=True)


def _commit_and_edit(folder: Path, class_file: str) -> None:
    """Leave one new parameter uncommitted, in a class that most nodes have, for `diff` to find."""
    commit_all(folder)
    file = folder / class_file
    file.write_text(file.read_text().replace("parameters:\n", "parameters:\n  edited: true\n", 1))
