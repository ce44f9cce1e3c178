"""Many traces on many machines. Each is read by a worker that sees it, and all the answers come back as one table.

Its first columns are `host`, `file` and `error`. A file that fails has one row, with the message, and gives a warning.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from pathlib import Path

import pyarrow
from distributed import Client

from opscope import _cluster
from opscope._core import Error
from opscope._figure import PROGRAM
from opscope._profile import load_all

__all__ = ["digests", "sql"]

_OWN_COLUMNS = ("host", "file", "error")


def _answer(query: str, path: str) -> pyarrow.Table:
    """On a worker."""
    return _joined(pyarrow.table(profile.sql(query)) for profile in load_all(path))


def _digest(path: str) -> bytes:
    """On a worker, which has the program where its own package lies."""
    return _cluster.digest(str(PROGRAM), path)


def _joined(tables: Iterable[pyarrow.Table]) -> pyarrow.Table:
    """A column that is text in one table and a number in another becomes text."""
    parts = list(tables)
    texts = {field.name for part in parts for field in part.schema if field.type == pyarrow.large_string()}
    schemas = [[one.with_type(pyarrow.large_string()) if one.name in texts else one for one in p.schema] for p in parts]
    alike = [part.cast(pyarrow.schema(schema)) for part, schema in zip(parts, schemas)]
    return pyarrow.concat_tables(alike, promote_options="permissive")


def _rows_of(trace: _cluster.Trace, outcome: pyarrow.Table | Exception) -> pyarrow.Table:
    failed = isinstance(outcome, Exception)
    rows = pyarrow.table({}) if isinstance(outcome, Exception) else outcome
    path = os.fsencode(trace.path).decode(errors="replace")
    values = (trace.host, path, str(outcome) if failed else None)
    own = [pyarrow.repeat(pyarrow.scalar(one, pyarrow.large_string()), 1 if failed else len(rows)) for one in values]
    names = [f"{name}_2" if name in _OWN_COLUMNS else name for name in rows.column_names]
    return pyarrow.table([*own, *rows.columns], names=[*_OWN_COLUMNS, *names])


def _traces(client: Client, pattern: str) -> dict[str, _cluster.Trace]:
    traces = _cluster.find_traces(client, pattern)
    if not traces:
        raise Error(f"no worker sees a file that matches {pattern}")
    return traces


def _table_of(outcomes: Iterable[tuple[_cluster.Trace, pyarrow.Table | Exception]]) -> pyarrow.Table:
    in_order = sorted(outcomes, key=lambda one: (one[0].path, one[0].host))
    if failures := [outcome for _, outcome in in_order if isinstance(outcome, Exception)]:
        warnings.warn(f"{len(failures)} of {len(in_order)} files failed. The first: {failures[0]}", stacklevel=3)
    return _joined(_rows_of(trace, outcome) for trace, outcome in in_order)


def sql(client: Client, pattern: str, query: str, *, retries: int = 2) -> pyarrow.Table:
    """Run the query on each file that matches the pattern, as the workers see it. `**` stands for any folders."""
    traces = _traces(client, pattern)
    outcomes = _cluster.run_each(client, traces, _answer, [query], retries)
    return _table_of((traces[name], outcome) for name, outcome in outcomes)


def digests(client: Client, pattern: str, folder: str | os.PathLike[str], *, retries: int = 2) -> pyarrow.Table:
    """Collect each file's digest in a folder here, unless it is there already. The column `digest` has its path."""
    traces = {Path(folder, name): trace for name, trace in _traces(client, pattern).items()}
    Path(folder).mkdir(parents=True, exist_ok=True)
    failures = _cluster.digest_all(client, _cluster.undone(traces), _digest, [], retries)
    return _table_of(
        (trace, failures.get(target) or pyarrow.table({"digest": [str(target)]})) for target, trace in traces.items()
    )
