#!/usr/bin/env python3
"""Capture real runs before and after a fix, predict each "after" from its "before", and print the errors.

pairs.py OPSCOPE FOLDER [REPEATS]

It needs PyTorch, and runs on the CPU.
"""

import importlib
import json
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

WIDTH, BATCH, STEPS, WARM_UP = 512, 256, 12, 5


class Run(NamedTuple):
    ranks: int = 1
    load_seconds: float = 0
    sorts: int = 0
    slow_batch: int = BATCH  # Of the last rank.


class Pair(NamedTuple):
    name: str
    before: Run
    after: Run
    change: list[str]


PAIRS = [
    Pair("a loader that sleeps 20 ms", Run(load_seconds=0.02), Run(), ["--speedup", "op:DataLoader=inf"]),
    Pair("a sort done 4 times, then once", Run(sorts=4), Run(sorts=1), ["--speedup", "op:aten::sort=4"]),
    Pair("a gloo rank with twice the batch", Run(2, slow_batch=2 * BATCH), Run(2), ["--like-median", "1"]),
]


class Batches:
    def __init__(self, batch: Any, seconds: float) -> None:
        self.batch, self.seconds = batch, seconds

    def __len__(self) -> int:
        return STEPS + WARM_UP

    def __getitem__(self, index: int) -> Any:
        if self.seconds > 0:
            time.sleep(self.seconds)
        return self.batch


def train(run: Run, rank: int, folder: Path) -> None:
    torch = importlib.import_module("torch")
    torch.set_num_threads(1)
    model = torch.nn.Sequential(*(part for _ in range(4) for part in (torch.nn.Linear(WIDTH, WIDTH), torch.nn.GELU())))
    if run.ranks > 1:
        torch.distributed.init_process_group("gloo", f"file://{folder}.store", rank=rank, world_size=run.ranks)
        model = torch.nn.parallel.DistributedDataParallel(model)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.01)
    data = Batches(torch.randn(run.slow_batch if rank == run.ranks - 1 else BATCH, WIDTH), run.load_seconds)
    schedule = torch.profiler.schedule(wait=0, warmup=WARM_UP, active=STEPS, repeat=1)

    def save(done: Any) -> None:
        done.export_chrome_trace(str(folder / f"rank-{rank}.json"))

    with torch.profiler.profile(schedule=schedule, on_trace_ready=save) as profiler:
        for batch in torch.utils.data.DataLoader(data, batch_size=None):
            for _ in range(run.sorts):
                batch.sort()
            model(batch).square().mean().backward()
            optimizer.step()
            optimizer.zero_grad()
            profiler.step()


def capture(run: Run, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    Path(f"{folder}.store").unlink(missing_ok=True)
    with ProcessPoolExecutor(run.ranks, get_context("spawn")) as pool:
        for rank in [pool.submit(train, run, rank, folder) for rank in range(run.ranks)]:
            rank.result()
    return folder


def main() -> None:
    opscope, folder, repeats = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 3

    def answer(*words: str | Path) -> Any:
        return json.loads(subprocess.check_output([opscope, *words, "--json"]))

    def unchanged_ns(run: Path) -> float:
        """The first rank's products are the same in both runs, so they show how the machine's own speed drifts."""
        ops = answer("ops", run / "rank-0.json")["profiles"][0]["ops"]
        return float(sum(op["self_ns"] for op in ops if op["class"] == "matmul"))

    print("| Fault | Before | Predicted | After | Error | Drift |\n|---|---|---|---|---|---|")
    for number, pair in enumerate(PAIRS):
        for repeat in range(repeats):
            runs = [
                capture(run, folder / f"{number}-{repeat}-{at}") for at, run in enumerate((pair.before, pair.after))
            ]
            before, after = answer("whatif", runs[0], *pair.change), answer("path", runs[1])["measured_ns"]
            error, drift = before["predicted_ns"] / after - 1, unchanged_ns(runs[0]) / unchanged_ns(runs[1]) - 1
            times = " | ".join(f"{ns / 1e6:.1f} ms" for ns in (before["measured_ns"], before["predicted_ns"], after))
            print(f"| {pair.name} | {times} | {error:+.0%} | {drift:+.0%} |", flush=True)


if __name__ == "__main__":
    main()
