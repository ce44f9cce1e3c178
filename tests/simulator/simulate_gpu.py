#!/usr/bin/env python3
"""Simulates a PyTorch GPU job and writes its Kineto traces. All numbers are synthetic.

    simulate_gpu.py SCENARIO [-o FOLDER] [--speedup TARGET=FACTOR]... [OPTIONS]

Prints {"steps": [{name, marker_ns, step_ns}]} and writes FOLDER/rank-N.json. Run it again with a
change to learn the true effect: the program runs anew, with the same random draws, and no trace is read.
A step ends when its marker and all that it launched have ended on every rank; step_ns is end to end.

SCENARIO  launch-bound, gpu-bound (fills the launch queue), input-bound, sync-in-loop, graph-decode (one
          prefill first), no-repeat; and on four ranks ddp, straggler (rank 2 is slow), fsdp (prefetches)
--speedup TARGET=FACTOR  host, launch, device, class:ID or op:REGEX, by a number or inf; factors multiply
--remove-sync REGEX      calls do not wait for the device if they, or an op around them, match
--no-straggler           rank 2 is as fast as the others
--sync-records           write cuda_sync events, as enable_cuda_sync_events does
--no-markers             write no ProfilerStep
--whole-us               cut times to microseconds, as older releases of PyTorch do
--contention F           kernels that start during a collective take F times as long, which no replay can know
--steps N, --seed N      6 and 1
--format ID              nsys, rocpd or perfetto: write all ranks into the one file FOLDER/job.ID instead
--repeats N              with --format: write the run N times over, to make a large file quickly
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple, TypedDict

from options import Options, parse_options
from rank import Rank
from records import Recording, records_of
from scenarios import SCENARIOS, Scenario
from world import Process, Signal, World
from write_nsys import write_nsys
from write_perfetto import write_perfetto
from write_rocpd import write_rocpd

SLOW_RANK, SLOWNESS = 2, 1.4
WRITERS = {"nsys": write_nsys, "rocpd": write_rocpd, "perfetto": write_perfetto}


class RankStep(NamedTuple):
    start: int
    marker_end: int
    last_work: list[Signal]  # of each stream


class TrueStep(TypedDict):
    name: str
    marker_ns: int
    step_ns: int


def run_steps(rank: Rank, scenario: Scenario, log: list[RankStep]) -> Process:
    for step in range(rank.options.steps):
        start = rank.world.now
        for part in scenario.step(rank, step):
            yield from part
        if not rank.options.no_markers:
            rank.emit("user_annotation", f"ProfilerStep#{step}", start)
        log.append(RankStep(start, rank.world.now, [queue[-1] for queue in rank.queued.values() if queue]))
        yield from rank.host(5)


def true_steps(logs: list[list[RankStep]]) -> list[TrueStep]:
    steps: list[TrueStep] = []
    previous = 0
    for index, parts in enumerate(zip(*logs, strict=True)):
        end = max(max([part.marker_end, *(work.time or 0 for work in part.last_work)]) for part in parts)
        marker = max(part.marker_end - part.start for part in parts)
        steps.append({"name": f"ProfilerStep#{index}", "marker_ns": marker, "step_ns": end - previous})
        previous = end
    return steps


def write_traces(ranks: list[Rank], options: Options, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if options.format in WRITERS:
        recordings = [
            Recording(one.rank, one.pid, records_of(one.events, one.clock - ranks[0].clock), options.repeats)
            for one in ranks
        ]
        WRITERS[options.format](recordings, folder / f"job.{options.format}")
        return
    for rank in ranks:
        trace: dict[str, object] = {"schemaVersion": 1, "traceName": f"synthetic {options.scenario}"}
        if len(ranks) > 1:
            trace["distributedInfo"] = {"backend": "nccl", "rank": rank.rank, "world_size": len(ranks)}
        (folder / f"rank-{rank.rank}.json").write_text(json.dumps({**trace, "traceEvents": rank.events}))


def simulate(options: Options) -> list[TrueStep]:
    scenario = SCENARIOS[options.scenario]
    world = World(options, scenario.ranks)
    slow = options.scenario == "straggler" and not options.no_straggler
    ranks = [Rank(world, rank, SLOWNESS if slow and rank == SLOW_RANK else 1.0) for rank in range(scenario.ranks)]
    logs: list[list[RankStep]] = [[] for _ in ranks]
    for rank, log in zip(ranks, logs, strict=True):
        world.start(run_steps(rank, scenario, log))
    world.run()
    if options.output:
        write_traces(ranks, options, options.output)
    return true_steps(logs)


if __name__ == "__main__":
    print(json.dumps({"steps": simulate(parse_options(sys.argv[1:], SCENARIOS, __doc__))}, indent=1))
