#!/usr/bin/env python3
"""Digest traces where they lie on a Dask cluster, and collect the digests in one folder here.

    digest_cluster.py tcp://scheduler:8786 '/scratch/job/**/*.json.gz' digests/

Each worker needs opscope. Run it again to do only what failed or changed. Needs `pip install 'dask[distributed]'`.
"""

from __future__ import annotations

import argparse
import glob
import hashlib
import os
import queue
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from distributed import Client
from distributed.comm.addressing import get_address_host

PATIENCE_SECONDS = 120  # For a machine's workers to come back.
Key = TypeVar("Key")
Result = TypeVar("Result")
FileId = tuple[str, int, int]  # Its path, its size, and when it last changed.


@dataclass
class Trace:
    path: str
    changed_ns: int
    host: str
    machines: set[str] = field(default_factory=set)  # The addresses of those that see it.


def files_matching(pattern: str) -> tuple[str, list[FileId]]:
    """On a worker: its host, and the files that it sees."""
    paths = (path for path in glob.glob(pattern, recursive=True) if os.path.isfile(path))
    return socket.gethostname(), [(path, os.path.getsize(path), os.stat(path).st_mtime_ns) for path in paths]


def digest(opscope: str, path: str) -> bytes:
    """On a worker."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "digest"
        command = [opscope, "digest", "-o", str(output), "--", path]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if done.returncode != 0:
            raise RuntimeError(" ".join(done.stderr.split()) or f"opscope ended with status {done.returncode}")
        return output.read_bytes()


def find_traces(client: Client, pattern: str) -> dict[str, Trace]:
    """By the name of each one's digest. Hosts with disks of their own may have different files under one path."""
    traces: dict[FileId, Trace] = {}
    for worker, (host, files) in sorted(client.run(files_matching, pattern).items(), key=lambda seen: seen[1][0]):
        for file in files:
            traces.setdefault(file, Trace(file[0], file[2], host)).machines.add(get_address_host(worker))
    uses = Counter(trace.path for trace in traces.values())
    named = {}
    for trace in traces.values():
        place = f"{trace.host}:{trace.path}" if uses[trace.path] > 1 else trace.path
        named[f"{Path(trace.path).name}.{hashlib.sha256(os.fsencode(place)).hexdigest()[:8]}.opdigest"] = trace
    return named


def is_done(target: Path, trace: Trace) -> bool:
    # A digest carries its trace's time. Some file systems keep only whole seconds.
    return target.exists() and target.stat().st_mtime_ns // 10**9 == trace.changed_ns // 10**9


def save(target: Path, trace: Trace, content: bytes) -> None:
    partial = target.with_name(f".{target.name}.partial")
    try:
        partial.write_bytes(content)
        os.utime(partial, ns=(trace.changed_ns, trace.changed_ns))
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def undone(traces: dict[Path, Trace]) -> dict[Path, Trace]:
    return {target: trace for target, trace in traces.items() if not is_done(target, trace)}


def run_each(
    client: Client, traces: dict[Key, Trace], work: Callable[..., Result], arguments: list[str], retries: int
) -> Iterator[tuple[Key, Result | Exception]]:
    """Calls `work` with the arguments and each trace's path, on a machine that sees it."""
    finished: queue.Queue[Key] = queue.Queue()
    futures = {}
    for key, trace in traces.items():
        # Tied to machines and not to workers, since a worker that is restarted has a new port.
        futures[key] = client.submit(
            work, *arguments, trace.path, workers=sorted(trace.machines), retries=retries, pure=False
        )
        futures[key].add_done_callback(lambda _, key=key: finished.put(key))  # type: ignore[no-untyped-call]
    last_seen = {machine: time.monotonic() for trace in traces.values() for machine in trace.machines}
    while futures:
        try:
            keys = [finished.get(timeout=1)]
        except queue.Empty:
            last_seen.update(dict.fromkeys(map(get_address_host, client.nthreads()), time.monotonic()))  # type: ignore[no-untyped-call]
            there = {machine for machine, seen in last_seen.items() if time.monotonic() - seen < PATIENCE_SECONDS}
            keys = [key for key in futures if not traces[key].machines & there]
        for key in keys:
            if (future := futures.pop(key, None)) is None:
                continue
            try:
                if future.status == "pending":
                    raise TimeoutError(f"no worker that sees it has been there for {PATIENCE_SECONDS} s")
                yield key, future.result()
            except Exception as error:  # Whatever it is, the other traces go on.
                yield key, error
            future.release()  # type: ignore[no-untyped-call]


def digest_all(
    client: Client, traces: dict[Path, Trace], work: Callable[..., bytes], arguments: list[str], retries: int
) -> dict[Path, Exception]:
    """Saves what `work` gives, and returns the failures."""
    failures = {}
    for target, outcome in run_each(client, traces, work, arguments, retries):
        try:
            if isinstance(outcome, Exception):
                raise outcome
            save(target, traces[target], outcome)
        except Exception as error:
            failures[target] = error
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scheduler", help="the address of the Dask scheduler")
    parser.add_argument("pattern", help="the traces, as the workers see them; quote it")
    parser.add_argument("folder", type=Path, help="where the digests go, on this machine")
    parser.add_argument("--opscope", default="opscope", help="the program on the workers")
    parser.add_argument("--retries", type=int, default=2, help="further tries for a trace that fails")
    options = parser.parse_args()
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
        client = Client(options.scheduler)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    with client:
        traces = {options.folder / name: trace for name, trace in find_traces(client, options.pattern).items()}
        if not traces:
            parser.exit(2, f"{parser.prog}: no worker sees a file that matches {options.pattern}\n")
        to_do = undone(traces)
        failures = digest_all(client, to_do, digest, [options.opscope], options.retries)
    for failure in sorted(f"{traces[target].host}:{traces[target].path}: {why}" for target, why in failures.items()):
        print(f"failed: {failure}", file=sys.stderr)
    print(f"{len(to_do) - len(failures)} digested, {len(traces) - len(to_do)} already done, {len(failures)} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
