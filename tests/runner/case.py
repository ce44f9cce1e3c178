"""One case: an input, a subcommand, and the right values. docs/testing.md has the form."""

import csv
import functools
import gzip
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from paths import BadPath, look_up
from values import holds

ROOT = Path(__file__).resolve().parents[2]
SUFFIX = ".case.json"
TIMEOUT_SECONDS = 120


@functools.cache
def manual() -> str:
    """The manual, but for the page about tests, whose examples say nothing of the product."""
    pages = (page for page in (ROOT / "docs").glob("*.md") if page.name != "testing.md")
    return "".join(page.read_text(encoding="utf-8") for page in pages)


def text_of(path: Path) -> str:
    if path.is_dir():
        return "".join(text_of(member) for member in path.iterdir())
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return content.decode(errors="replace")


def encoded(message: str, text: str) -> bytes:
    command = ["protoc", f"--proto_path={ROOT}/proto", f"--encode=opscope.{message}", "xplane.proto", "hlo.proto"]
    return subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout


def encoded_xspace(text: Path, scratch: Path) -> Path:
    """An XSpace is kept in protobuf's text form, which can be read and changed. So are the messages in its stats."""

    def quoted_bytes(inner: re.Match[str]) -> str:
        return '"' + "".join(f"\\{byte:03o}" for byte in encoded(inner[1], inner[2])) + '"'

    space = re.sub(r"<<([\w.]+)(.*?)>>", quoted_bytes, text.read_text(encoding="utf-8"), flags=re.DOTALL)
    path = scratch / "input.xplane.pb"
    path.write_bytes(encoded("xplane.XSpace", space))
    return path


def cell_value(cell: str) -> Any:
    return json.loads(cell) if re.fullmatch(r"-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?", cell) else cell or None


@dataclass(frozen=True)
class Case:
    file: Path
    why: str
    args: list[str]
    expect: dict[str, Any]
    input: str | None = None
    simulate: list[str] = field(default_factory=list)
    exit: int = 0

    def __post_init__(self) -> None:
        if not self.expect:
            raise ValueError("it expects nothing")
        if self.input and self.simulate:
            raise ValueError("it has both an input and a simulation")

    def faults(self, opscope: Path, scratch: Path) -> Iterator[str]:
        path = self.input_path(scratch)
        subcommand, *options = self.args
        table = scratch / "table.csv"
        command = [str(opscope), subcommand, str(path), *options, *(["-o", str(table)] * (subcommand == "export"))]
        run = subprocess.run(command, capture_output=True, timeout=TIMEOUT_SECONDS, cwd=self.file.parent)
        answer: dict[str, Any] = {"stderr": run.stderr.decode(errors="replace").strip()}
        if run.returncode != self.exit:
            yield f"the exit status is {run.returncode}, expected {self.exit}: {answer['stderr']}"
            return
        if run.stdout.startswith(b"{"):
            answer |= json.loads(run.stdout)
        if table.exists():
            with table.open(encoding="utf-8", newline="") as lines:
                answer["rows"] = [{key: cell_value(row[key]) for key in row} for row in csv.DictReader(lines)]

        def is_known(text: str) -> bool:
            known = manual() + text_of(path)
            return all(re.search(rf"(?<!\w){word}(?!\w)", known) for word in re.findall(r"[\w-]+", text))

        for where, want in self.expect.items():
            try:
                got = look_up(answer, where, is_known)
            except BadPath as error:
                yield f"{where}: {error}"
                continue
            if not holds(got, want):
                yield f"{where}: {got!r:.400}, expected {want!r}"

    def input_path(self, scratch: Path) -> Path:
        if self.simulate:
            simulator = [sys.executable, "-B", str(ROOT / "tests/simulator/simulate_gpu.py")]
            subprocess.run([*simulator, *self.simulate, "-o", scratch / "job"], check=True, stdout=subprocess.DEVNULL)
            return scratch / "job"
        name = self.input or self.file.name.removesuffix(SUFFIX)
        path = ROOT / name[1:] if name.startswith("/") else self.file.parent / name
        if not path.exists():
            raise FileNotFoundError(path)
        return encoded_xspace(path, scratch) if path.name.endswith(".xplane.txtpb") else path


def cases_in(file: Path) -> list[Case]:
    """Raises TypeError or ValueError for a key that is unknown, missing or doubled, and for a file of no cases."""

    def without_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(pairs)) < len(pairs):
            raise ValueError(f"one of these keys is doubled: {[key for key, _ in pairs]}")
        return dict(pairs)

    written = json.loads(file.read_text(encoding="utf-8"), object_pairs_hook=without_doubles)
    if not written:
        raise ValueError("it holds no case")
    return [Case(file, **keys) for keys in (written if isinstance(written, list) else [written])]
