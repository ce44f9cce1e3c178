#!/usr/bin/env python3
"""Measure opscope beside its baselines, turn and turn about, and print a Markdown table.

measure.py BIN_FOLDER TRACE.json TRACE.xplane.pb
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

RUNS = 7


def cost(command: list[Path | str]) -> tuple[float, float]:
    """Seconds, and peak resident megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def medians(*commands: list[Path | str]) -> list[tuple[float, float]]:
    rounds = [[cost(command) for command in commands] for _ in range(RUNS + 1)][1:]  # The first warms the cache.
    return [(median(s for s, _ in runs), median(mb for _, mb in runs)) for runs in zip(*rounds, strict=True)]


def row(work: str, ours: float, unit: str, baseline: str, theirs: float, target: float) -> None:
    digits = {"s": 2, "ms": 1, "MB": 0, "kB": 0}[unit]
    figures = f"{ours:.{digits}f} {unit} | {baseline}: {theirs:.{digits}f} {unit}"
    print(f"| {work} | {figures} | {ours / theirs:.3g} | {target:.3g}{'' if ours <= theirs * target else ' MISSED'} |")


def counters() -> list[dict[str, object]]:
    """Two noisy series of a million points each."""
    noise = random.Random(1).random
    return [{"ph": "C", "name": "c", "ts": at, "args": {"a": noise(), "b": 2 + noise()}} for at in range(10**6)]


def blocks() -> list[dict[str, object]]:
    """A grid of 64 by 64 on four threads."""
    cells = [[at % 64, at % 64 + 1, at // 64, at // 64 + 1] for at in range(4096)]
    return [{"ph": "X", "tid": at % 4, "ts": at, "dur": 3, "args": {"block": cell}} for at, cell in enumerate(cells)]


def measure_digests(opscope: Path, trace: Path, folder: Path) -> None:
    """Each rank is the trace's digest."""
    digest = folder / "digest"
    subprocess.run([opscope, "digest", trace, "-o", digest], check=True)
    row("the JSON's digest", digest.stat().st_size / 1e3, "kB", "the file", trace.stat().st_size / 1e3, 0.01)
    for count in (100, 1024):
        (folder / str(count)).mkdir()
        for rank in range(count):
            (folder / str(count) / f"rank-{rank}").hardlink_to(digest)
    many, few = medians([opscope, "ranks", folder / "1024"], [opscope, "ranks", folder / "100"])
    row("`ranks`, 1,024 of those digests: time", many[0], "s", "100 of them", few[0], 12)
    row("the same: peak memory", many[1], "MB", "the limit", 1000, 1)


def main() -> None:
    programs, trace, space = map(Path, sys.argv[1:4])
    summary: list[Path | str] = [programs / "opscope", "summary"]
    print("| Work | opscope | Baseline | Ratio | At most |\n|---|---|---|---|---|")
    size = trace.stat().st_size / 1e6
    ours, scan = medians([*summary, trace], [programs / "bare_scan", trace])
    row(f"`summary`, JSON of {size:.0f} MB: time", ours[0], "s", "bare scan", scan[0], 2)
    row("the same: peak memory", ours[1], "MB", "the file", size, 1 / 3)
    ours, parse = medians([*summary, space], [programs / "full_parse", space])
    row(f"`summary`, XSpace of {space.stat().st_size / 1e6:.0f} MB: time", ours[0], "s", "full parse", parse[0], 0.5)
    row("the same: peak memory", ours[1], "MB", "full parse", parse[1], 0.25)
    for name, path in (("JSON", trace), ("XSpace", space)):
        frames = json.loads(subprocess.check_output([programs / "frame_bench", path]))
        row(f"a frame of the {name}, 95th percentile", frames["p95_ms"], "ms", "naive frame", frames["naive_ms"], 0.5)

    def page(path: Path, view: str) -> dict[str, float]:
        runs = [json.loads(subprocess.check_output([programs / "page_bench", path, view])) for _ in range(RUNS)]
        return {key: median(run[key] for run in runs) for key in runs[0]}

    opened = page(trace, "overview")
    row("the JSON's Overview, first painted", opened["first_ms"] / 1e3, "s", "its load", opened["load_ms"] / 1e3, 1.5)
    with tempfile.TemporaryDirectory() as folder:
        for work, view, events in (("2 million points", "metrics", counters()), ("4,096 blocks", "blocks", blocks())):
            path = Path(folder) / view
            path.write_text(json.dumps(events), encoding="utf-8")
            row(f"a frame of {work}, 95th percentile", page(path, view)["p95_ms"], "ms", "60 Hz", 1000 / 60, 1)
        measure_digests(programs / "opscope", trace, Path(folder))


if __name__ == "__main__":
    main()
