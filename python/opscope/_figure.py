from __future__ import annotations

import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Union

from opscope._core import Error
from opscope._source import Source

PROGRAM = Path(__file__).parent / "bin" / "opscope"

Option = Union[str, float, bool, Sequence[str], None]


def flags_of(options: Mapping[str, Option]) -> list[str]:
    flags = []
    for name, given in options.items():
        flag = "--" + name.replace("_", "-")
        values = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
        flags += [flag if one is True else f"{flag}={one}" for one in values if one is not None and one is not False]
    return flags


class Figure:
    """A view of a profile. A notebook shows it. It is drawn by the opscope program, which reads the file again."""

    def __init__(self, source: Source, flags: list[str]) -> None:
        self._source, self._flags = source, flags
        self._png = self._drawn(".png")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as PNG, SVG or PDF, or its data as CSV, going by the suffix."""
        command = [PROGRAM, "export", *self._flags, f"--output={os.fspath(path)}", "--", self._source.unchanged_path()]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, errors="replace", check=False)
        if done.returncode != 0:
            lines = [line.removeprefix("opscope: ").strip() for line in done.stderr.splitlines()]
            message = " ".join(line for line in lines if ": warning: " not in line)
            raise Error(self._source.named(message) or f"opscope ended with status {done.returncode}")

    def _drawn(self, suffix: str) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "figure").with_suffix(suffix)
            self.save(path)
            return path.read_bytes()

    def _repr_png_(self) -> bytes:
        return self._png
