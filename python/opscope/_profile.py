from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from opscope import _core
from opscope._figure import Figure, Option, flags_of
from opscope._source import PathOrFile, Source
from opscope._table import Table


class Profile:
    """One profile, or all the ranks of a job. `load` makes it. Its methods release the GIL, and answer to Ctrl+C."""

    def __init__(self, opened: _core.Opened, source: Source, options: Mapping[str, Option]) -> None:
        self._opened, self._source, self._options = opened, source, options

    @property
    def file(self) -> str:
        """The path that it was read from."""
        return self._source.named(_core.file(self._opened))

    @property
    def format(self) -> str:
        """The id of its format, such as "chrome-json"."""
        return _core.format(self._opened)

    @property
    def warnings(self) -> list[str]:
        """What was repaired, lost or left out."""
        return _core.warnings(self._opened)

    def summary(self, top: int | None = None) -> dict[str, Any]:
        """The profile's part of `opscope summary --json`, with only the first `top` ops if that is given."""
        return {**json.loads(_core.summary(self._opened, top))["profiles"][0], "file": self.file}

    def tables(self) -> str:
        """Each table's columns and their meanings."""
        return _core.guide(self._opened)

    def table(self, name: str) -> Table:
        """One of those tables, whole."""
        return Table(_core.table(self._opened, name.encode()))

    def sql(self, query: str) -> Table:
        """The result of one SELECT statement."""
        return Table(_core.query(self._opened, query.encode()))

    def figure(self, view: str, **options: Option) -> Figure:
        """A view, with the options of `opscope export`: `figure("timeline", step=2, size="page")`."""
        return Figure(self._source, flags_of({**self._options, "view": view, **options}))

    def whatif(
        self,
        speedup: Mapping[str, float] | None = None,
        remove_sync: str | Iterable[str] = (),
        like_median: int | None = None,
    ) -> dict[str, Any]:
        """The answer of `opscope whatif --json`. Without a change, it ranks the usual ones."""
        changes = [("speedup", f"{target}={factor}") for target, factor in (speedup or {}).items()]
        changes += [("remove-sync", one) for one in ([remove_sync] if isinstance(remove_sync, str) else remove_sync)]
        changes += [] if like_median is None else [("like-median", str(like_median))]
        return dict(json.loads(_core.what_if(self._opened, *(word.encode() for change in changes for word in change))))

    def __repr__(self) -> str:
        return f"<opscope.Profile {self.file!r}, {self.format}>"


def _open(given: PathOrFile, joins_ranks: bool, format: str | None, steps_from: str | None) -> list[Profile]:
    source = Source(given)
    try:
        opened = _core.open(
            os.fsencode(source.readable), joins_ranks, (format or "").encode(), (steps_from or "").encode()
        )
    except _core.Error as error:
        raise _core.Error(source.named(str(error))) from None
    options = {"format": format, "steps_from": steps_from}
    return [
        Profile(one, source, {**options, "profile": number if len(opened) > 1 else None})
        for number, one in enumerate(opened, 1)
    ]


def load(source: PathOrFile, *, format: str | None = None, steps_from: str | None = None) -> Profile:
    """Read a file, a folder of ranks or a binary file object. The options are those of the command line."""
    first, *others = _open(source, True, format, steps_from)
    if others:
        raise _core.Error(f"there are {len(others) + 1} profiles, such as {first.file}; load_all() gives them all")
    return first


def load_all(source: PathOrFile, *, format: str | None = None, steps_from: str | None = None) -> list[Profile]:
    """Read each profile of a file, a folder or an archive by itself."""
    return _open(source, False, format, steps_from)


def diff(base: Profile | Iterable[Profile], new: Profile, *, by: str | None = None) -> dict[str, Any]:
    """The answer of `opscope diff --json`. Several baselines are repeats of one run, which tell the noise."""
    repeats = [base] if isinstance(base, Profile) else base
    return dict(json.loads(_core.diff(new._opened, (by or "").encode(), *(one._opened for one in repeats))))
