"""The soak: 100,000 calls of ext_pillar from threads and forked children, with edits in between. Run `make soak`."""

import os
import sys
import tempfile
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ferroclass

NODES, THREADS, CHILDREN, ROUNDS = 100, 8, 2, 100
CALLS_EACH = 100  # of a thread or a child in one round
CALLS_PER_EDIT = 25
# The Go runtime starts a thread when all others are busy, opens two files for its first timer, and its heap breathes.
SLACK = {"memory (MiB)": 16, "threads": THREADS, "open files": 2}


class Fleet:
    """An inventory in which every answer follows from the node's number and one class's version."""

    def __init__(self, root):
        self.root, self.version = root, 0
        for folder in ("nodes", "classes"):
            (root / folder).mkdir()
        shared = "".join(f"  k{i}: {{list: [{i}], text: 'x${{number}}'}}\n" for i in range(50))
        self.write("classes/base.yml", "exports: {tag: '${tag}'}\nparameters:\n  tag: ${number}-${version}\n" + shared)
        for number in range(NODES):
            asks = ", all: '$[ exports:tag ]'" if number % 10 == 0 else ""
            self.write(f"nodes/n{number}.yml", f"classes: [base, version]\nparameters: {{number: {number}{asks}}}")
        self.edit()

    def write(self, name, text):
        (self.root / "new").write_text(text)
        (self.root / "new").replace(self.root / name)

    def edit(self):
        self.version += 1
        self.write("classes/version.yml", f"parameters:\n  version: {self.version}")
        self.write(f"classes/passing{self.version}.yml", "")
        (self.root / f"classes/passing{self.version - 1}.yml").unlink(missing_ok=True)

    def version_on_disk(self):
        return int((self.root / "classes/version.yml").read_text().split()[-1])

    def ask(self, number):
        before = self.version_on_disk()
        pillar = ferroclass.ext_pillar(f"n{number}", inventory_base_uri=self.root)
        version = pillar["version"]
        assert before <= version <= self.version_on_disk()
        assert (pillar["tag"], pillar["k49"]) == (f"{number}-{version}", {"list": [49], "text": f"x{number}"})
        if number % 10 == 0:
            assert pillar["all"] == {f"n{other}": f"{other}-{version}" for other in range(NODES)}

    def work(self, worker):
        for call in range(CALLS_EACH):
            self.ask((worker * 13 + call) % NODES)
            if worker == 0 and call % CALLS_PER_EDIT == 0:
                self.edit()


def in_child(fleet, worker):
    pid = os.fork()
    if pid == 0:
        try:
            fleet.work(worker)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    return pid


def usage():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return {
        "memory (MiB)": pages * os.sysconf("SC_PAGE_SIZE") >> 20,
        "threads": len(os.listdir("/proc/self/task")),
        "open files": len(os.listdir("/proc/self/fd")),
    }


def main():
    with tempfile.TemporaryDirectory() as root, ThreadPoolExecutor(THREADS) as threads:
        fleet, samples = Fleet(Path(root)), []
        fleet.ask(0)  # so that each child inherits a loaded library
        for done in range(1, ROUNDS + 1):
            working = threads.map(fleet.work, range(THREADS))
            children = [in_child(fleet, THREADS + child) for child in range(CHILDREN)]
            list(working)
            assert all(os.waitpid(child, 0)[1] == 0 for child in children)
            samples.append(usage())
            if done == 1 or done % 10 == 0:
                print(done * (THREADS + CHILDREN) * CALLS_EACH, "calls:", samples[-1], flush=True)
    grown = [name for name, slack in SLACK.items() if max(each[name] for each in samples) > samples[0][name] + slack]
    sys.exit(f"grew after the first thousand calls: {', '.join(grown)}" if grown else 0)


if __name__ == "__main__":
    main()
