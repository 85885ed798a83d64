"""Builds the parts of the wheel that are written in Go: the library and the three commands."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

from setuptools import Command, Distribution, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py
from setuptools.errors import ExecError

ROOT = Path(__file__).resolve().parent
COMMANDS = ["ferroclass", "ferroclass-ansible", "ferroclass-salt"]


def find(pattern: str, file: str) -> str:
    return str(re.findall(pattern, (ROOT / file).read_text(encoding="utf-8"), re.MULTILINE)[0])


def require_compilers() -> None:
    if not shutil.which("go"):
        version = find(r"^go (\d+\.\d+)", "go.mod")
        raise ExecError(f"building ferroclass needs Go {version} or later on the PATH: see https://go.dev/doc/install")
    compiler = shlex.split(subprocess.check_output(["go", "env", "CC"], cwd=ROOT, text=True))[0]
    if not shutil.which(compiler):
        raise ExecError(
            f"building ferroclass needs a C compiler, and {compiler} is not on the PATH: "
            "install gcc and libc6-dev (Debian, Ubuntu) or gcc and glibc-devel (Red Hat, SUSE)"
        )


def go_build(output: str, *arguments: str, cgo: bool) -> None:
    require_compilers()
    command = ["go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", os.path.abspath(output)]
    Path(output).parent.mkdir(parents=True, exist_ok=True)
    if subprocess.call([*command, *arguments], cwd=ROOT, env={**os.environ, "CGO_ENABLED": str(int(cgo))}):
        raise ExecError("go build failed")


class BuildPackage(build_py):
    def run(self) -> None:
        super().run()
        library = Path("python" if self.editable_mode else self.build_lib, "ferroclass", "libferroclass.so")
        go_build(str(library), "-buildmode=c-shared", "./capi", cgo=True)
        library.with_suffix(".h").unlink(missing_ok=True)  # Go's own header; the real one is capi/ferroclass.h
        if not self.editable_mode:
            subprocess.check_call(["bash", "packaging/licenses.sh", library.resolve().with_name("licenses")], cwd=ROOT)


class BuildCommands(Command):
    """Stands in for build_scripts, so that the commands are installed as binaries, without a Python shim."""

    def initialize_options(self) -> None:
        self.build_dir = ""

    def finalize_options(self) -> None:
        self.build_dir = self.get_finalized_command("build").build_scripts

    def get_source_files(self) -> list[str]:
        return []

    def run(self) -> None:
        for name in COMMANDS:
            go_build(os.path.join(self.build_dir, name), f"./cmd/{name}", cgo=False)


class PlatformDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class AnyPythonWheel(bdist_wheel):
    """The library is loaded with ctypes, so it suits every version of Python."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=find(r'^const Version = "(.+)"', "engine/doc.go"),
    scripts=COMMANDS,
    distclass=PlatformDistribution,
    cmdclass={"build_py": BuildPackage, "build_scripts": BuildCommands, "bdist_wheel": AnyPythonWheel},
)
