"""Finds what costs more than ten times as much at ten times the size, over each axis and each subcommand."""

import resource
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import grow
import inputs
import snapshots

PATIENCE_SECONDS = 60
DOUBTFUL_RATIO = 10
USUAL_SIZE = 5000
SIZES = {"depth": 100, "devices": 500, "groups": 500, "stacks": 1000, "ranks": 100, "repeats": 100}
SIZES |= {"xrt-metrics": 200, "xrt-dumps": 200, "nd4j-reports": 200, "xspace-steps": 2000, "steps": 2000}
SIZES |= {"steps-of-ranks": 10, "nsys": 10, "rocpd": 10, "perfetto": 10, "allocations": 20_000, "iree": 20_000}
COMMANDS = [
    "summary F",
    "ops F --by module",
    "path F",
    "whatif F",
    "memory F",
    "hlo F",
    "sql F --query SELECT(max(step))FROM(slices)",
    "diff F F",
    "ranks F",
    "digest F -o OUT.opdigest",
    "convert F -o OUT.json",
    "export F --view timeline -o OUT.png",
    "report F -o OUT.html",
    "workspace F -o OUT.opscope",
]


def axes(programs: Path, folder: Path) -> dict[str, Callable[[int], Path]]:
    """For each, what makes its input of a size."""

    def grown(axis: str, size: int) -> Path:
        path = folder / f"{axis}-{size}"
        if not path.exists():
            grow.main([axis, str(size), f"{path}.partial"])
            Path(f"{path}.partial").rename(path)
        return path

    def written(axis: str, pieces: Callable[[int], Iterator[bytes]], size: int) -> Path:
        return inputs.made(folder / f"{axis}-{size}", partial(pieces, size))

    return {
        **{axis: partial(grown, axis) for axis in [*grow.TRACES, *grow.TEXTS, *grow.BINARIES, *grow.FOLDERS]},
        **{form: partial(inputs.simulated, folder, form) for form in ("nsys", "rocpd", "perfetto")},
        "steps-of-ranks": lambda size: inputs.simulation(folder / f"ddp-{size}", "ddp", "--steps", str(size)),
        "allocations": partial(written, "allocations", partial(snapshots.snapshot, depth=8)),
        "hlo": partial(written, "hlo", inputs.long_program),
        "iree": partial(inputs.bundle, folder, programs),
        "ruy": partial(written, "ruy", inputs.ruy_trace),
    }


def processor_seconds(program: Path, command: str, path: Path, folder: str) -> float:
    """0 if the command is not for such a profile."""
    words = [str(path) if word == "F" else word for word in command.split()]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        done = subprocess.run([program, *words], cwd=folder, capture_output=True, timeout=PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        return float("inf")
    if done.returncode not in (0, 2):
        raise subprocess.CalledProcessError(done.returncode, done.args)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime if done.returncode == 0 else 0


def costs_of(program: Path, command: str, paths: list[Path]) -> tuple[float, float]:
    """Of the small input and the large one. A steep ratio is taken five times, so that one slow run cannot decide."""
    with tempfile.TemporaryDirectory() as folder:
        turns = [[processor_seconds(program, command, path, folder) for path in paths]]
        if DOUBTFUL_RATIO * turns[0][0] < turns[0][1] < PATIENCE_SECONDS:
            turns += [[processor_seconds(program, command, path, folder) for path in paths] for _ in range(4)]
    return median(small for small, _ in turns), median(large for _, large in turns)


def steepest(programs: Path, folder: Path) -> Iterator[tuple[str, str, float, float]]:
    """For each axis: the subcommand whose cost grows most, and its seconds at both sizes."""
    for axis, make in axes(programs, folder).items():
        paths = [make(SIZES.get(axis, USUAL_SIZE) * times) for times in (1, 10)]
        costs = {command.split()[0]: costs_of(programs / "opscope", command, paths) for command in COMMANDS}
        _, name = max((large / small, name) for name, (small, large) in costs.items() if small and large)
        yield axis, name, *costs[name]
