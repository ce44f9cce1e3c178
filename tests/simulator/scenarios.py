"""The programs that the ranks run. Lengths are in microseconds."""

from collections.abc import Callable
from typing import NamedTuple

from rank import COMPUTE, KERNELS, Mark, Rank
from world import Process

# Each op, the class of its kernel, and that kernel's length as a share of the product's.
LAYER = [("aten::mm", "matmul", 1.0), ("aten::gelu", "elementwise", 0.25), ("aten::sum", "reduction", 0.15)]


def layer(rank: Rank, us: float) -> Process:
    for name, kind, share in LAYER:
        yield from rank.op(name, kind, us * share)


def train(rank: Rank, layers: int, us: float, comm_us: float = 0, shard: bool = False, items: int = 0) -> Process:
    gathers: list[Mark] = []
    reduces: list[Mark] = []
    yield from rank.op("aten::embedding", "elementwise", us / 4)
    for index in range(layers):
        while shard and len(gathers) < min(layers, index + 2):
            yield from rank.collective("AllGather", comm_us, gathers)
        if shard:
            yield from rank.stream_wait(COMPUTE, gathers[index])
        yield from layer(rank, us)
        if items and index % items == items - 1:
            yield from rank.item()
            yield from rank.host(150)
    yield from rank.op("aten::nll_loss", "reduction", us / 4)
    rank.tid += 1
    yield from rank.host(60)
    for index in range(layers):
        yield from rank.scope("autograd::engine::evaluate_function: MmBackward0", layer(rank, 2 * us))
        if comm_us and index % 4 == 3:
            reduce = rank.collective("ReduceScatter" if shard else "AllReduce", comm_us * 4, reduces)
            yield from rank.scope("autograd::engine::evaluate_function: AccumulateGrad", reduce)
    for mark in reduces:
        yield from rank.stream_wait(COMPUTE, mark)
        yield from rank.op("aten::div_", "elementwise", us / 8)
    rank.tid -= 1
    yield from rank.host(40)
    updates = (rank.op("aten::_foreach_add_", "elementwise", us / 2) for _ in range(4))
    yield from rank.scope("Optimizer.step#SGD.step", *updates, category="user_annotation")


def load(rank: Rank, us: float) -> Process:
    name = "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__"
    yield from rank.scope(name, rank.host(us), category="user_annotation")


def decode(rank: Rank, step: int) -> Process:
    yield from rank.scope("aten::index", rank.host(400))
    if step == 0:
        for _ in range(24):
            yield from layer(rank, 300)
            yield from rank.op("aten::scaled_dot_product_attention", "attention", 200)
    else:
        kernels = [(KERNELS[kind], kind, 30 * share) for _, kind, share in LAYER]
        graph = [*kernels, (KERNELS["attention"], "attention", 15 + step / 4)] * 24
        yield from rank.call("cudaGraphLaunch", 120, rank.submit(COMPUTE, graph))
    marks: list[Mark] = []
    yield from rank.op("aten::argmax", "reduction", 20)
    yield from rank.op("aten::copy_", "copy", 2)
    yield from rank.record(COMPUTE, marks)
    yield from rank.synchronize(marks[0])
    yield from rank.host(200)


class Scenario(NamedTuple):
    ranks: int
    step: Callable[[Rank, int], list[Process]]  # what a rank does in the step of that number


SCENARIOS: dict[str, Scenario] = {
    "launch-bound": Scenario(1, lambda r, _: [train(r, 40, 10)]),
    "gpu-bound": Scenario(1, lambda r, _: [load(r, 1500), train(r, 80, 150)]),
    "input-bound": Scenario(1, lambda r, _: [load(r, 9000), train(r, 24, 120), r.item()]),
    "sync-in-loop": Scenario(1, lambda r, _: [train(r, 32, 60, items=2)]),
    "graph-decode": Scenario(1, lambda r, step: [decode(r, step)]),
    "no-repeat": Scenario(1, lambda r, _: [r.op(*r.random.choice(LAYER)[:2], 50) for _ in range(60)]),
    "ddp": Scenario(4, lambda r, _: [load(r, 500), train(r, 24, 100, comm_us=220), r.item()]),
    "straggler": Scenario(4, lambda r, _: [load(r, 500 * r.slowness**4), train(r, 24, 100, comm_us=150), r.item()]),
    "fsdp": Scenario(4, lambda r, _: [train(r, 16, 150, comm_us=160, shard=True)]),
}
