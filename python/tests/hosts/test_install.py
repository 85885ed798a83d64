import json
import shutil
import sys

import pytest

THROUGH_MODULE = """
import ferroclass, importlib.metadata
assert ferroclass.__version__ == importlib.metadata.version("ferroclass")
print(ferroclass.ext_pillar("db01", inventory_base_uri=".")["host"]["fqdn"])
"""


@pytest.fixture(params=["wheel", "sdist", "git"])
def requirement(request, dist, source, run):
    if request.param != "git":
        (file,) = dist.glob("*-py3-none-linux_*.whl" if request.param == "wheel" else "*.tar.gz")
        return file
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Add all", cwd=source)
    return f"git+file://{source}"


def test_an_install_renders_the_example(requirement, tmp_path, example, run):
    commands = tmp_path / "venv/bin"
    run(sys.executable, "-m", "venv", commands.parent)
    run(commands / "pip", "install", requirement)
    assert run(commands / "python", "-c", THROUGH_MODULE, cwd=example).stdout == "db01.fra.example.com\n"
    for name, mode in {"ferroclass": "-n", "ferroclass-salt": "--pillar", "ferroclass-ansible": "--host"}.items():
        assert (commands / name).read_bytes().startswith(b"\x7fELF")
        data = json.loads(run(commands / name, "-b", example, "-o", "json", mode, "db01", cwd=example).stdout)
        assert data.get("parameters", data)["host"]["fqdn"] == "db01.fra.example.com"


@pytest.mark.parametrize("programs, advice", [([], "needs Go 1."), (["go"], "needs a C compiler")])
def test_the_build_says_what_is_missing(programs, advice, tmp_path, source, run):
    for name in programs:
        (tmp_path / name).symlink_to(shutil.which(name))
    command = [sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source]
    done = run(*command, env={"PATH": str(tmp_path), "CC": "gcc"}, cwd=tmp_path, check=False)
    assert done.returncode != 0
    assert advice in done.stdout + done.stderr
