from __future__ import annotations

import os
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import IO, Union

from opscope._core import Error

PathOrFile = Union[str, os.PathLike[str], IO[bytes]]


def _stamp_of(path: Path) -> tuple[int, int] | None:
    """Of a folder only that it is there, as figures may be saved into it."""
    if not path.exists():
        return None
    status = path.stat()
    return (0, 0) if path.is_dir() else (status.st_size, status.st_mtime_ns)


class Source:
    """Where a profile was read from, so that a figure can read it again. A file object is copied to a file."""

    def __init__(self, given: PathOrFile) -> None:
        if isinstance(given, (str, os.PathLike)):
            self.name = os.fspath(given)
            self.path = Path(given).absolute()
            self.readable = self.name
        else:
            name = getattr(given, "name", None)
            self.name = name if isinstance(name, str) else "stream"
            folder = tempfile.mkdtemp(prefix="opscope-")
            weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
            self.path = Path(folder, Path(self.name).name or "stream")
            self.readable = str(self.path)
            with self.path.open("wb") as copy:
                shutil.copyfileobj(given, copy)
        self._stamp = _stamp_of(self.path)

    def named(self, text: str) -> str:
        """With the user's name for the file in place of a copy's."""
        return text.replace(self.readable, self.name)

    def unchanged_path(self) -> Path:
        if _stamp_of(self.path) != self._stamp:
            raise Error(f"{self.name}: has changed since it was loaded. Load it again.")
        return self.path
