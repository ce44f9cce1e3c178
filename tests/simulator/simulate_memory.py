#!/usr/bin/env python3
"""Play a training loop against a model of PyTorch's caching allocator, and write its memory snapshot.

All its numbers are synthetic.
"""

import argparse
import pickle
import random
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

MIB = 1 << 20
Frames = list[dict[str, Any]]


def rounded_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit


class OutOfMemoryError(Exception):
    pass


@dataclass(eq=False)
class Block:
    address: int
    size: int
    requested: int = 0  # 0 while it is free.
    frames: Frames = field(default_factory=list)
    site: str = ""

    def as_dict(self) -> dict[str, Any]:
        state = "active_allocated" if self.requested else "inactive"
        sizes = {"address": self.address, "size": self.size, "requested_size": self.requested}
        return {**sizes, "state": state, "frames": self.frames if self.requested else []}


@dataclass(eq=False)
class Segment:
    address: int
    size: int
    small: bool
    blocks: list[Block]


class Allocator:
    """Best fit in two pools, with splitting and merging. It also keeps the true answers."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.segments: list[Segment] = []
        self.entries: list[dict[str, Any]] = []
        self.next_address = 0x7F00_0000_0000
        self.time_us = 1_767_225_600_000_000
        self.peak_bytes = self.peak_block_bytes = 0
        self.sites_at_peak: Counter[str] = Counter()

    def record(self, action: str, size: int, frames: Frames, **more: int) -> None:
        self.time_us += 40
        entry = {"action": action, **more, "size": size, "stream": 0, "time_us": self.time_us}
        self.entries.append({**entry, "frames": list(frames)})

    def live(self) -> list[Block]:
        return [block for segment in self.segments for block in segment.blocks if block.requested]

    def unreserved(self) -> int:
        return self.capacity - sum(segment.size for segment in self.segments)

    def grow(self, size: int, requested: int, frames: Frames) -> Segment:
        whole = 2 * MIB if size <= MIB else 20 * MIB if size < 10 * MIB else rounded_up(size, 2 * MIB)
        if whole > self.unreserved():
            for unused in [one for one in self.segments if not any(block.requested for block in one.blocks)]:
                self.segments.remove(unused)
                self.record("segment_free", unused.size, frames, addr=unused.address)
        if whole > self.unreserved():
            self.record("oom", requested, frames, device_free=self.unreserved())
            raise OutOfMemoryError
        self.segments.append(Segment(self.next_address, whole, size <= MIB, [Block(self.next_address, whole)]))
        self.record("segment_alloc", whole, frames, addr=self.next_address)
        self.next_address += whole
        return self.segments[-1]

    def allocate(self, requested: int, frames: Frames, site: str) -> Block:
        size = rounded_up(requested, 512)
        pool = [one for one in self.segments if one.small == (size <= MIB)]
        fits = [(one, block) for one in pool for block in one.blocks if not block.requested and block.size >= size]
        if not fits:
            new = self.grow(size, requested, frames)
            fits = [(new, new.blocks[0])]
        segment, block = min(fits, key=lambda fit: fit[1].size)
        if block.size - size > (0 if segment.small else MIB):
            segment.blocks.insert(segment.blocks.index(block) + 1, Block(block.address + size, block.size - size))
            block.size = size
        block.requested, block.frames, block.site = requested, frames, site
        self.record("alloc", requested, frames, addr=block.address)
        self.note_peaks()
        return block

    def note_peaks(self) -> None:
        live = self.live()
        self.peak_block_bytes = max(self.peak_block_bytes, sum(block.size for block in live))
        if (total := sum(block.requested for block in live)) > self.peak_bytes:
            self.peak_bytes, self.sites_at_peak = total, Counter()
            for block in live:
                self.sites_at_peak[block.site] += block.requested

    def free(self, block: Block) -> None:
        for action in ("free_requested", "free_completed"):
            self.record(action, block.requested, block.frames, addr=block.address)
        block.requested = 0
        blocks = next(segment.blocks for segment in self.segments if block in segment.blocks)
        for at in reversed(range(1, len(blocks))):
            if not blocks[at].requested and not blocks[at - 1].requested:
                blocks[at - 1].size += blocks.pop(at).size

    def snapshot(self) -> dict[str, Any]:
        segments = [
            {
                "device": 0,
                "address": one.address,
                "total_size": one.size,
                "segment_type": "small" if one.small else "large",
                "segment_pool_id": (0, 0),
                "is_expandable": False,
                "blocks": [block.as_dict() for block in one.blocks],
            }
            for one in self.segments
        ]
        return {"segments": segments, "device_traces": [self.entries]}


def frame(filename: str, line: int, name: str) -> dict[str, Any]:
    return {"filename": filename, "line": line, "name": name}


CALL = frame("/venv/lib/python3.12/site-packages/torch/nn/modules/module.py", 1751, "_call_impl")
LOOP = frame("train.py", 71, "main")
# A layer's activations: where they are made, and their MiB for each sequence of the batch.
ACTIVATIONS = [(18, "attention", 12), (21, "attention", 32), (30, "feed_forward", 16), (37, "norm", 4)]


class Job:
    def __init__(self, allocator: Allocator, layers: int, seed: int) -> None:
        self.allocator, self.layers, self.random = allocator, layers, random.Random(seed)
        self.frames: dict[tuple[str, int], Frames] = {}

    def tensor(self, size: float, filename: str, line: int, name: str) -> Block:
        frames = self.frames.setdefault((filename, line), [CALL, frame(filename, line, name), CALL, LOOP])
        return self.allocator.allocate(int(size), frames, f"{filename}:{line}")

    def step(self, batch: int, leaks: bool, first: bool) -> None:
        saved = [
            self.tensor(batch * size * MIB + self.random.randrange(4096), "model.py", line, name)
            for _ in range(self.layers)
            for line, name, size in ACTIVATIONS
        ]
        logits = self.tensor(batch * 48 * MIB, "model.py", 52, "forward")
        loss = self.tensor(4, "train.py", 44, "step")
        node = [frame("Functions.cpp", 0, "torch::autograd::generated::MmBackward0::apply()")]
        for activation in reversed(saved):
            gradient = self.allocator.allocate(activation.requested, node, "")
            self.allocator.free(activation)
            self.allocator.free(gradient)
        for _ in range(self.layers if first else 0):
            self.tensor(96 * MIB, "train.py", 48, "step")
        for block in [loss] if leaks else [loss, logits]:
            self.allocator.free(block)

    def train(self, steps: int, batch: int, leaks: bool) -> None:
        for _ in range(self.layers):
            self.tensor(48 * MIB, "model.py", 9, "__init__")
        for number in range(steps):
            self.step(batch, leaks, number == 0)

    def fragment(self, segments: int) -> None:
        """Pins each large segment with a small tensor, and then asks for more than any hole."""
        for block in [self.tensor(128 * MIB, "data.py", 12, "load") for _ in range(segments)]:
            self.allocator.free(block)
        pairs = [
            (self.tensor(124 * MIB, "data.py", 20, "load"), self.tensor(4 * MIB, "data.py", 21, "load"))
            for _ in range(segments)
        ]
        for large, _ in pairs:
            self.allocator.free(large)
        self.tensor((segments + 1) * 128 * MIB, "model.py", 52, "forward")


def simulate(scenario: str, capacity_mib: int = 1 << 20, steps: int = 8, seed: int = 1) -> Allocator:
    allocator = Allocator(capacity_mib * MIB)
    job = Job(allocator, 12, seed)
    try:
        if scenario == "fragmented":
            job.fragment(8)
        else:
            job.train(steps, 8, scenario == "leak")
    except OutOfMemoryError:
        pass
    return allocator


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", choices=["healthy", "leak", "fragmented"])
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--capacity-mib", type=int, default=1 << 20)
    parser.add_argument("--steps", type=int, default=8)
    options = parser.parse_args()
    allocator = simulate(options.scenario, options.capacity_mib, options.steps)
    options.output.write_bytes(pickle.dumps(allocator.snapshot(), protocol=4))


if __name__ == "__main__":
    main()
