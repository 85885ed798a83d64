import contextlib
import getpass
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

MOTD = """
{{ pillar["out"] }}:
  file.managed:
    - contents: {{ pillar["greeting"] }}
"""

PARALLEL = """
compile the pillar again:
  module.run:
    - pillar.items:
      - unmask: true
    - parallel: true
"""


def free_ports(count):
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class Salt:
    """Salt's commands with their configuration, all of it in one folder and on the loopback address."""

    def __init__(self, root, tools, run, packages):
        self.root, self.tools, self.run = root, tools, run
        self.environment = {"PYTHONPATH": str(packages), "HOME": str(root)}
        self.write("inventory/nodes/alder.yml", "classes: [base]")
        self.write_class("hello")
        self.write("states/motd.sls", MOTD)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def write_class(self, greeting):
        parameters = f"parameters:\n  greeting: {greeting}\n  out: {self.root}/motd\n  l: [1]\n"
        self.write("inventory/classes/base.yml", parameters + "applications: [motd]\n")

    def configure(self, role, **settings):
        common = {
            "id": "alder" if role == "minion" else "master",
            "master": "127.0.0.1",
            "interface": "127.0.0.1",
            "user": getpass.getuser(),
            "root_dir": str(self.root / role),
            "file_roots": {"base": [str(self.root / "states")]},
            "pillar_roots": {"base": [str(self.root / "pillar")]},
            # The core grains look up the machine's name.
            "disable_grains": ["core"],
            "grains": {"kernel": "Linux", "os": "Linux", "os_family": "Linux"},
        }
        self.write(f"etc/{role}", json.dumps({**common, **settings}))

    def adapters(self, **options):
        options["inventory_base_uri"] = str(self.root / "inventory")
        return {"ext_pillar": [{"ferroclass": options}], "master_tops": {"ferroclass": options}}

    def command(self, name, *arguments):
        done = self.run(
            self.tools / name, "-c", self.root / "etc", "--out=json", *arguments, env=self.environment, check=False
        )
        assert done.stdout.startswith("{"), done.stdout + done.stderr
        (result,) = json.loads(done.stdout).values()
        return result

    def remote(self, *arguments):
        return self.command("salt", "--timeout=120", "alder", *arguments)

    def local(self, *arguments):
        return self.command("salt-call", "--local", *arguments)

    @contextlib.contextmanager
    def daemon(self, name):
        command = [self.tools / name, "-c", self.root / "etc", "--log-level=quiet"]
        process = subprocess.Popen(command, env={**os.environ, **self.environment}, start_new_session=True)
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def await_log(self, role, words):
        log = self.root / role / "var/log/salt" / role
        for _ in range(1200):
            if log.exists() and words in log.read_text():
                return
            time.sleep(0.1)
        pytest.fail(f"the {role} never logged {words!r}:\n{log.read_text()}")


@contextlib.contextmanager
def new_salt(*arguments):
    with tempfile.TemporaryDirectory(prefix="salt") as root:  # short, as the paths of sockets must be
        yield Salt(Path(root), *arguments)


@pytest.fixture(scope="module")
def daemons(tools, run, installed):
    with new_salt(tools, run, installed) as salt:
        publish, ret = free_ports(2)
        master = {"publish_port": publish, "ret_port": ret, "auto_accept": True, "worker_threads": 3}
        salt.configure("master", **master, **salt.adapters(allow_adapter_env_override=True))
        minion = {"publish_port": publish, "master_port": ret, "acceptance_wait_time": 1, "log_level_logfile": "info"}
        salt.configure("minion", **minion)
        with salt.daemon("salt-master"), salt.daemon("salt-minion"):
            salt.await_log("minion", "Minion is ready to receive requests")
            yield salt


@pytest.fixture
def connected(daemons):
    daemons.write_class("hello")
    return daemons


@pytest.fixture
def masterless(tools, run, installed):
    with new_salt(tools, run, installed) as salt:
        yield salt


def test_pillar_and_an_edit(connected):
    pillar = connected.remote("pillar.items", "unmask=True")
    assert (pillar["greeting"], pillar["__reclass__"]["applications"]) == ("hello", ["motd"])
    connected.write_class("howdy")
    assert connected.remote("pillar.items", "unmask=True")["greeting"] == "howdy"


def test_pillarenv(connected):
    assert connected.remote("pillar.items", "unmask=True", "pillarenv=qa")["_reclass_"]["environment"] == "qa"


def test_highstate(connected):
    (state,) = connected.remote("state.highstate").values()
    assert state["result"], state
    assert (connected.root / "motd").read_text() == "hello\n"


def test_only_the_master_s_log_quotes_a_broken_class(connected):
    connected.write_class("hunter2-${nowhere}")
    (error,) = connected.remote("pillar.items", "unmask=True")["_errors"]
    assert "ext_pillar.ferroclass: classes/base.yml:2:" in error
    assert "in greeting" in error
    assert "hunter2" not in error
    connected.await_log("master", "hunter2-${nowhere}")


def test_a_parallel_state_compiles_the_pillar_in_a_fork(masterless):
    lines = "".join(f"  k{i}: ${{greeting}}-{i}\n" for i in range(5000))
    masterless.write("inventory/nodes/alder.yml", "classes: [base]\napplications: [parallel]\nparameters:\n" + lines)
    masterless.write("states/parallel.sls", PARALLEL)
    masterless.configure("minion", **masterless.adapters(propagate_pillar_data_to_reclass=True))
    states = masterless.local("state.highstate")
    assert [state["result"] for state in states.values()] == [True, True], states
    (pillar,) = (state["changes"]["pillar.items"] for name, state in states.items() if name.startswith("module"))
    assert (pillar["k4999"], pillar["l"]) == ("hello-4999", [1])


def test_linked_adapters_without_options(masterless, repository):
    (masterless.root / "ferroclass").symlink_to(repository / "python/ferroclass")
    masterless.environment["PYTHONPATH"] = str(masterless.root)  # the package without its entry point
    for kind in ("pillar", "tops"):
        link = masterless.root / "minion/extensions" / kind / "ferroclass_adapter.py"
        link.parent.mkdir(parents=True)
        link.symlink_to(repository / "contrib" / kind / link.name)
    masterless.configure(
        "minion",
        extension_modules="extensions",
        file_roots={"base": [str(masterless.root / "inventory")]},
        ext_pillar=[{"ferroclass": None}],
        master_tops={"ferroclass": None},
    )
    pillar = masterless.local("pillar.items", "unmask=True")
    assert pillar.get("greeting") == "hello", pillar
    assert masterless.local("state.show_top") == {"base": ["motd"]}
