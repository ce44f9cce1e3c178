#!/usr/bin/env python3
"""Measure opscope beside its baselines, turn and turn about, and print a Markdown table.

measure.py BIN_FOLDER INPUT_FOLDER GPU_TRACE.json.gz TPU_PROFILE.xplane.pb [PART...]
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import growth
import inputs
import snapshots
from peers import Peer, peers, xprof_rs

Command = list[Path | str]
RUNS = 7
LONG_RUNS = 3
CLOSE_RUNS = 15  # For the ratios that lie near their targets.
PEERS_PYTHON = os.environ.get("OPSCOPE_PEERS_PYTHON", sys.executable)


def cost(command: Command) -> tuple[float, float]:
    """Seconds, and peak resident megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(status, command)
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def medians(*commands: Command, runs: int = RUNS) -> list[tuple[float, float]]:
    os.sync()  # An input that was just made would be written back during the runs.
    rounds = [[cost(command) for command in commands] for _ in range(runs + 1)][1:]  # The first warms the cache.
    return [(median(s for s, _ in costs), median(mb for _, mb in costs)) for costs in zip(*rounds, strict=True)]


def printed(*commands: Sequence[Path | str], runs: int = LONG_RUNS) -> list[dict[str, float]]:
    """The medians of what each prints as JSON."""
    rounds = [[json.loads(subprocess.check_output(command)) for command in commands] for _ in range(runs)]
    return [{key: median(one[key] for one in results) for key in results[0]} for results in zip(*rounds, strict=True)]


def row(work: str, ours: float, unit: str, baseline: str, theirs: float, target: float | None) -> None:
    digits = {"s": 2, "ms": 1 if ours >= 1 else 2}.get(unit, 0)
    figures = f"{ours:,.{digits}f} {unit} | {baseline}: {theirs:,.{digits}f} {unit}"
    verdict = "" if target is None else f"{target:.3g}{'' if ours <= theirs * target else ' MISSED'}"
    print(f"| {work} | {figures} | {ours / theirs:.3g} | {verdict} |", flush=True)


def megabytes(path: Path) -> float:
    return path.stat().st_size / 1e6


def apart(make: Callable[[], Path]) -> Path:
    """A child's peak memory starts at its parent's, so inputs are made in another process."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(make).result()


def is_present(peer: Peer) -> bool:
    try:
        cost(peer.probe)
    except (OSError, subprocess.CalledProcessError):
        print(f"| against {peer.name} | not measured: it is absent | | | |")
        return False
    return True


def tenfold(source: Path, times: int) -> Path:
    repeat = inputs.repeated_trace if source.suffix == ".json" else inputs.repeated_space
    return inputs.made(source.with_name(f"x{times}-{source.name}"), lambda: repeat(source.read_bytes(), times))


class Bench:
    def __init__(self, programs: Path, folder: Path, gpu_source: Path, tpu_source: Path) -> None:
        self.programs, self.folder, self.gpu_source, self.tpu_source = programs, folder, gpu_source, tpu_source
        self.trace, self.space = folder / "torch.json", folder / "jax.xplane.pb"

    def summary(self, path: Path) -> Command:
        return [self.programs / "opscope", "summary", path]

    def scale(self, *words: Path | str) -> Command:
        return [self.programs / "scale_bench", *words]

    def gpu(self, one_line: bool, scale: int = 1) -> Path:
        return apart(partial(inputs.gpu_trace, self.folder, self.gpu_source, one_line, scale))

    def targets(self) -> None:
        opscope, gpu = self.programs / "opscope", self.gpu(False)
        for name, path, share in (("GPU", gpu, 0.22), ("CPU", self.trace, 0.16)):
            ours, bare = medians(self.summary(path), [self.programs / "bare_scan", path], runs=CLOSE_RUNS)
            row(f"`summary` of the {name} trace of {megabytes(path):.0f} MB", ours[0], "s", "bare scan", bare[0], 0.85)
            row("its memory", ours[1], "MB", "the file", megabytes(path), share)
        if is_present(peer := xprof_rs(PEERS_PYTHON, self.space)):
            ours, theirs = medians([opscope, "ops", self.space], peer.command, runs=CLOSE_RUNS)
            row(f"`ops` of the XSpace of {megabytes(self.space):.0f} MB", ours[0], "s", peer.name, theirs[0], 0.75)
            row("its memory", ours[1], "MB", peer.name, theirs[1], None)
        chips = apart(partial(inputs.tpu_profile, self.folder, self.tpu_source))
        ours, ops = medians(self.summary(chips), [opscope, "ops", chips])
        row(f"`summary` of the TPU profile of {megabytes(chips):.0f} MB", ours[0], "s", "its `ops`", ops[0], 1.5)
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            ours, summary = medians([opscope, "convert", gpu, "-o", f"{name}/out.json"], self.summary(gpu))
            row("`convert` of the GPU trace", ours[0], "s", "`summary`", summary[0], 4)
            huge = self.gpu(False, 10)
            figure: Command = [opscope, "export", huge, "--view", "timeline", "-o", f"{name}/out.png"]
            for work, command in (("`summary`", self.summary(huge)), ("a timeline figure", figure)):
                tight, free = medians(["prlimit", "--data=300000000", *command], command, runs=LONG_RUNS)
                row(f"{work} of {megabytes(huge) / 1e3:.1f} GB in 300 MB", tight[0], "s", "no limit", free[0], 2)
        job = apart(partial(inputs.gpu_job, self.folder, self.gpu_source, 64))
        (one,) = printed([self.programs / "frame_bench", job])
        row("a frame with 64 ranks open", one["p95_ms"], "ms", "naive frame", one["naive_ms"], 0.25)

    def loading(self) -> None:
        plain, packed = medians(self.summary(self.trace), self.summary(inputs.gzipped(self.trace)))
        row("`summary` of the CPU trace, gzipped", packed[0], "s", "plain", plain[0], 1.3)
        row("its memory", packed[1], "MB", "plain", plain[1], 1.05)
        line = self.gpu(True)
        ours, bare = medians(self.summary(line), [self.programs / "bare_scan", line])
        row(f"GPU trace of {megabytes(line):.0f} MB, on one line", ours[0], "s", "bare scan", bare[0], 1.5)
        ours, parse = medians(self.summary(self.space), [self.programs / "full_parse", self.space])
        row(f"XSpace of {megabytes(self.space):.0f} MB", ours[0], "s", "full parse", parse[0], 1 / 3)
        row("its memory", ours[1], "MB", "full parse", parse[1], 0.2)
        bundle = inputs.bundle(self.folder, self.programs, 10**6)
        ours, read = medians(self.summary(bundle), ["dd", f"if={bundle}", "of=/dev/null", "bs=256K"])
        row("IREE bundle of 1 M dispatches", ours[0] * 1e3, "ms", "streamed read", read[0] * 1e3, 15)

    def scaling(self) -> None:
        trace, space = apart(partial(tenfold, self.trace, 10)), apart(partial(tenfold, self.space, 15))
        bundles = [inputs.bundle(self.folder, self.programs, 10**power) for power in (6, 7)]
        for name, times, small, large in (
            ("PyTorch JSON", 10, self.trace, trace),
            ("gzipped JSON", 10, inputs.gzipped(self.trace), inputs.gzipped(trace)),
            ("GPU trace", 10, self.gpu(False), self.gpu(False, 10)),
            ("XSpace", 15, self.space, space),
            ("IREE bundle", 10, bundles[0], bundles[1]),
        ):
            # The small file is read twice in each turn, since the large one may have pushed it out of the cache.
            _, one, many = medians(self.summary(small), self.summary(small), self.summary(large))
            row(
                f"{times} times the {name} ({megabytes(large) / 1e3:.1f} GB)", many[0], "s", "once", one[0], 1.1 * times
            )
            row("its memory", many[1], "MB", "once", one[1], 1.1 * times)

    def shapes(self) -> None:
        for axis, command, small, large in growth.steepest(self.programs, self.folder):
            row(f"10 times the {axis}, at its worst by `{command}`", large, "s", "once", small, 13)

    def opening(self) -> None:
        files = {"gzipped JSON": inputs.gzipped(self.trace), "GPU trace": self.gpu(False), "XSpace": self.space}
        for name, result in zip(files, printed(*(self.scale("open", path) for path in files.values())), strict=True):
            row(f"{name} in the window: an event takes", result["bytes_per_event"], "B", "the limit", 64, 1)
            row("the slowest of 1,000 arguments", result["argument_ms"], "ms", "naive frame", result["naive_ms"], 1)
            row("Cancel, the slowest of 10", result["cancel_ms"], "ms", "the load", result["load_ms"], 0.1)
            row("memory left after those", result["left_mb"], "MB", "loaded", result["loaded_mb"], None)
        launch: Command = [self.programs / "launch_bench"]
        ours, empty, summary = medians([*launch, self.trace], launch, self.summary(self.trace))
        row(
            "launch to the JSON's first timeline",
            ours[0],
            "s",
            "`summary` and empty window",
            summary[0] + empty[0],
            1.2,
        )

    def folders(self) -> None:
        repeats = growth.axes(self.programs, self.folder)["repeats"]
        few, many = printed(*([self.programs / "launch_bench", repeats(count)] for count in (100, 1000)))
        row("a folder of 1,000 profiles in the window", many["open_ms"], "ms", "100 profiles", few["open_ms"], 13)
        row("its longest freeze", many["frozen_ms"], "ms", "100 profiles", few["frozen_ms"], None)

    def frames(self) -> None:
        files = {"PyTorch JSON": self.trace, "GPU trace": self.gpu(False), "XSpace": self.space}
        for name, one in zip(
            files, printed(*([self.programs / "frame_bench", path] for path in files.values())), strict=True
        ):
            row(f"a frame of the {name}", one["p95_ms"], "ms", "naive frame", one["naive_ms"], 0.25)
        few, many = printed(self.scale("frames", "1000000", "20"), self.scale("frames", "100000000", "20"))
        row("a frame of 100 M slices", many["p95_ms"], "ms", "naive frame", many["naive_ms"], 0.25)
        row("the same", many["p95_ms"], "ms", "1 M slices", few["p95_ms"], 1.5)
        few, many = printed(self.scale("scroll", "100000", "100"), self.scale("scroll", "10000000", "10000"))
        row("scrolling 10,000 tracks", many["p95_ms"], "ms", "100 tracks", few["p95_ms"], 1.25)
        (one,) = printed(self.scale("analyses", "10000000", "20"))
        row("statistics of 10 M selected slices", one["statistics_ms"], "ms", "naive frame", one["naive_ms"], 10)
        row("a search with 10 M hits", one["search_ms"], "ms", "naive frame", one["naive_ms"], 10)

    def pages(self) -> None:
        def page(path: Path, view: str) -> dict[str, float]:
            return printed([self.programs / "page_bench", path, view], runs=RUNS)[0]

        opened = page(self.trace, "overview")
        row("the JSON's Overview, first painted", opened["first_ms"], "ms", "its load", opened["load_ms"], 1.5)
        for work, view, make in (("2 M points", "metrics", inputs.counters), ("4,096 blocks", "blocks", inputs.blocks)):
            path = apart(partial(inputs.made, self.folder / f"{view}.json", make))
            row(f"a frame of {work}", page(path, view)["p95_ms"], "ms", "60 Hz", 1000 / 60, 1)

    def owners(self) -> None:
        def ops(path: Path, by: str) -> Command:
            return [self.programs / "opscope", "ops", path, "--by", by]

        groupings = ["operator", "operator-shape", "shape", "source", "module", "layer", "annotation", "pass"]
        plain, *grouped = medians(*(ops(self.gpu(False), by) for by in ["name", *groupings]), runs=LONG_RUNS)
        (slowest, _), by = max(zip(grouped, groupings, strict=True))
        row(f"the slowest grouping of the GPU trace, by {by}", slowest, "s", "plain `ops`", plain[0], 1.5)
        stacks = [inputs.made(self.folder / f"deep-{n}.json", partial(inputs.deep_stack, n)) for n in (5000, 50000)]
        for by in ("source", "layer"):
            shallow, deep = medians(*(ops(path, by) for path in stacks))
            row(f"50,000 frames deep, by {by}", deep[0] * 1e3, "ms", "5,000 deep", shallow[0] * 1e3, 10)
        steps = inputs.made(self.folder / "steps.json", partial(inputs.many_steps, 100_000))
        (page,) = printed([self.programs / "page_bench", steps, "steps"])
        row("Steps of 100,000, first painted", page["first_ms"], "ms", "their load", page["load_ms"], None)
        row("a frame of that page", page["p95_ms"], "ms", "60 Hz", 1000 / 60, 1)

    def path(self) -> None:
        def path_of(trace: Path) -> Command:
            return [self.programs / "opscope", "path", trace]

        trace = self.gpu(False)
        ours, summary = medians(path_of(trace), self.summary(trace))
        row("`path` of the GPU trace", ours[0], "s", "`summary`", summary[0], 3)
        row("its memory", ours[1], "MB", "`summary`", summary[1], 2.5)
        one, many = medians(path_of(trace), path_of(self.gpu(False, 10)), runs=LONG_RUNS)
        row("10 times the trace", many[0], "s", "once", one[0], 11)
        row("its memory", many[1], "MB", "once", one[1], 11)
        (slider,) = printed(self.scale("slider", trace))
        row("a slider's answer, with two changes", slider["slider_ms"], "ms", "the load", slider["load_ms"], 0.25)
        job = self.folder / "job"
        job.mkdir(exist_ok=True)
        for rank in range(8):
            inputs.made(job / f"rank-{rank}.json", partial(inputs.as_rank, trace, rank))
        (ranks,) = medians(path_of(job), runs=1)
        row("`path` of 8 such ranks", ranks[0], "s", "one", ours[0], None)
        row("its memory", ranks[1], "MB", "one", ours[1], None)

    def vendors(self) -> None:
        def events_in(path: Path) -> int:
            slices = re.search(rb"([\d,]+) slices", subprocess.check_output(self.summary(path)))
            return int(slices[1].replace(b",", b"")) if slices else 0

        repeats = 500_000 // events_in(inputs.simulated(self.folder, "nsys", 1)) + 1
        tables = ["StringIds", "NVTX_EVENTS", *(f"CUPTI_ACTIVITY_KIND_{kind}" for kind in ("KERNEL", "RUNTIME"))]
        for form in ("nsys", "perfetto"):
            small, large = (inputs.simulated(self.folder, form, times * repeats) for times in (1, 10))
            trace, events = self.gpu(False), events_in(large)
            select: Command = [self.programs / "bare_select", large, *tables]
            baseline = select if form == "nsys" else self.summary(trace)
            tenth, ours, theirs = medians(self.summary(small), self.summary(large), baseline)
            work = f"{form}, {events / 1e6:.1f} M events in {megabytes(large):.0f} MB"
            if form == "nsys":
                row(work, ours[0], "s", "bare SELECT", theirs[0], 1.5)
                row("its memory, for an event", ours[1] * 1e6 / events, "B", "the limit", 80, 1)
            else:
                each = theirs[0] * 1e9 / events_in(trace)
                row(f"{work}, for each", ours[0] * 1e9 / events, "ns", "the GPU trace's JSON", each, 1)
            row("the same", ours[0], "s", "a tenth of it", tenth[0], 11)

    def memory(self) -> None:
        snapshot = apart(
            partial(inputs.made, self.folder / "snapshot.pickle", partial(snapshots.snapshot, 1_900_000, 30))
        )
        unpickle = "import os, pickle, sys; kept = pickle.load(open(sys.argv[1], 'rb')); os._exit(0)"
        ours, theirs = medians(
            [self.programs / "opscope", "memory", snapshot], [sys.executable, "-c", unpickle, snapshot], runs=LONG_RUNS
        )
        row(f"`memory` of a snapshot of {megabytes(snapshot):.0f} MB", ours[0], "s", "pickle.load", theirs[0], 1 / 5)
        row("its memory", ours[1], "MB", "pickle.load", theirs[1], 1 / 3)
        many = apart(
            partial(inputs.made, self.folder / "allocations.pickle", partial(snapshots.snapshot, 5_000_000, 2))
        )
        (page,) = printed([self.programs / "page_bench", many, "memory"])
        row("a frame of 5 M allocations", page["p95_ms"], "ms", "naive frame", page["naive_ms"], 0.25)
        program = inputs.made(self.folder / "program.xplane.pb", partial(inputs.long_program, 100_000))
        (page,) = printed([self.programs / "page_bench", program, "hlo"])
        row("HLO of 100,000 instructions, first painted", page["first_ms"], "ms", "the load", page["load_ms"], None)

    def queries(self) -> None:
        trace = self.gpu(False)
        sql: Command = [self.programs / "opscope", "sql", trace, "--csv", "--query"]
        # pyarrow.table() would also import pandas, which takes longer than making the table.
        to_arrow = "import opscope, pyarrow, sys; slices = opscope.load(sys.argv[1]).table('slices'); "
        to_arrow += "pyarrow.RecordBatchReader.from_stream(slices).read_all()"
        package = [
            "env",
            f"PYTHONPATH={self.programs.parent / 'python'}",
            self.programs.parents[1] / "tools/bin/python",
        ]
        summary, by_name, by_argument, arrow = medians(
            self.summary(trace),
            [*sql, "select name, count(*), sum(duration_ns) from slices group by name"],
            [*sql, "select arg(id, 'grid'), sum(duration_ns) from slices where category = 'kernel' group by 1"],
            [*map(str, package), "-c", to_arrow, trace],
        )
        row("totals by name of the GPU trace, in SQL", by_name[0], "s", "`summary`", summary[0], 2)
        row("its kernels by an argument", by_argument[0], "s", "`summary`", summary[0], 3)
        row("its memory", by_argument[1], "MB", "`summary`", summary[1], 2)
        row("its slices as a pyarrow table", arrow[0], "s", "`summary`", summary[0], 2)

    def digests(self) -> None:
        opscope = self.programs / "opscope"
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            subprocess.run([opscope, "digest", self.trace, "-o", folder / "digest"], check=True)
            row(
                "the JSON's digest",
                megabytes(folder / "digest") * 1e3,
                "kB",
                "the file",
                megabytes(self.trace) * 1e3,
                0.01,
            )
            for count in (100, 1024):
                (folder / str(count)).mkdir()
                for rank in range(count):
                    (folder / str(count) / f"rank-{rank}").hardlink_to(folder / "digest")
            many, few = medians([opscope, "ranks", folder / "1024"], [opscope, "ranks", folder / "100"], runs=LONG_RUNS)
        row("`ranks` of 1,024 such digests", many[0], "s", "100 of them", few[0], 12)
        row("its memory", many[1], "MB", "the limit", 1000, 1)

    def peers(self) -> None:
        for peer in filter(is_present, peers(PEERS_PYTHON, self.trace, self.gpu(False), self.space)):
            try:
                (ours,), theirs = medians(self.summary(peer.file)), cost(peer.command)
            except subprocess.CalledProcessError:
                print(f"| against {peer.name} | not measured: it failed | | | |")
                continue
            row(f"against {peer.name}, on {peer.file.name}", ours[0], "s", "theirs", theirs[0], None)
            row("its memory", ours[1], "MB", "theirs", theirs[1], None)


def main() -> None:
    bench = Bench(*map(Path, sys.argv[1:5]))
    parts = [bench.targets, bench.loading, bench.scaling, bench.shapes, bench.opening, bench.folders, bench.frames]
    parts += [bench.pages, bench.owners, bench.path, bench.vendors, bench.memory, bench.queries, bench.digests]
    parts += [bench.peers]
    known = {part.__name__: part for part in parts}
    if not set(sys.argv[5:]) <= set(known):
        sys.exit(f"The parts are: {', '.join(known)}")
    print("| Work | opscope | Baseline | Ratio | At most |\n|---|---|---|---|---|")
    for name in sys.argv[5:] or known:
        known[name]()


if __name__ == "__main__":
    main()
