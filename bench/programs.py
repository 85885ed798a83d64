"""How each program under test is started."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Optional

from bench.generate.cascade import layer_files
from bench.inputs import SOURCE, sample_node
from bench.model import Job

OURS = "ferroclass"
PEER = "Rust ferroclass"
RECLASS = "reclass"
RECLASS_RS = "reclass-rs"

JSON = "--output=json"
YAML = "--output=yaml"


@dataclass(frozen=True)
class Programs:
    """Makes jobs. `name` is always that of an input in the work folder."""

    checkout: Path
    peers: Path
    work: Path
    reclass_program: Optional[Path]

    def ours(self, name: str, *arguments: str, command: str = "ferroclass") -> Job:
        return self._command(OURS, self.checkout / "bin" / command, name, arguments)

    def peer(self, name: str, *arguments: str, command: str = "ferroclass") -> Job:
        return self._command(PEER, self.peers / "bin" / command, name, arguments)

    def reclass(self, name: str, *arguments: str) -> tuple[Job, ...]:
        """Return no job where there is no reclass."""
        if self.reclass_program is None:
            return ()
        return (replace(self._command(RECLASS, self.reclass_program, name, arguments), most_runs=3),)

    def our_module(self, name: str, job: str) -> Job:
        return self._probe(OURS, "ferroclass", name, job, self.checkout / "python")

    def peer_module(self, name: str, job: str) -> Job:
        return self._probe(PEER, "ferroclass", name, job)

    def reclass_rs(self, name: str, job: str) -> Job:
        return self._probe(RECLASS_RS, "reclass_rs", name, job)

    def cascade(self, name: str) -> Job:
        layers = (f"--layer={layer}={file}" for layer, file in layer_files(self.work / name).items())
        return Job(OURS, (str(self.checkout / "bin" / "ferroclass"), "cascade", "--output=json", *layers))

    def parse_layers(self, name: str, label: str, *flags: str) -> Job:
        files = layer_files(self.work / name).values()
        return Job(label, (str(self.work / "parseyaml"), *flags, *map(str, files)))

    def _command(self, label: str, program: Path, name: str, arguments: tuple[str, ...]) -> Job:
        argv = (str(program), *arguments, "-b", str(self.work / name))
        return Job(label, argv, prints_yaml=YAML in arguments)

    def _probe(self, label: str, module: str, name: str, job: str, python_path: Optional[Path] = None) -> Job:
        """All modules run in the peers' interpreter; ours is put first on its path."""
        venv = self.peers / "venv"
        arguments = (module, str(python_path or venv), job, str(self.work / name), sample_node(name))
        argv = (str(venv / "bin" / "python"), str(SOURCE / "probe.py"), *arguments)
        return Job(label, argv, python_path=python_path, times_itself=True)
