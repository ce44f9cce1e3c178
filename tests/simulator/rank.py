"""One PyTorch process and its GPU: operators, CUDA's calls and streams, and the events that Kineto writes of them."""

import random
import re
from typing import Any

from world import Process, Signal, World

Mark = tuple[Signal, int, int]  # a recorded event: its completion, stream and correlation id
COMPUTE, COMM = 7, 20  # the streams' ids
QUEUE_DEPTH = 1024  # a launch blocks while its stream has this many pending
KERNELS = {
    "matmul": "ampere_sgemm_128x64_nn",
    "elementwise": "void at::native::vectorized_elementwise_kernel<4>",
    "reduction": "void at::native::reduce_kernel<512, 1>",
    "attention": "flash_fwd_kernel",
    "copy": "Memcpy DtoH (Device -> Pinned)",
}


class Rank:
    """One process and its GPU. Its main and autograd threads take turns, so one generator plays both."""

    def __init__(self, world: World, rank: int, slowness: float) -> None:
        self.world, self.options, self.rank, self.slowness = world, world.options, rank, slowness
        self.random = random.Random(f"{self.options.seed}/{rank}")
        self.pid = self.tid = 1000 + 10 * rank
        self.clock = 1_000_000_000 + 3_700_000 * rank  # ranks do not share a clock
        self.events: list[dict[str, Any]] = []
        self.stack: list[str] = []
        self.tail = {COMPUTE: Signal(0), COMM: Signal(0)}
        self.queued: dict[int, list[Signal]] = {COMPUTE: [], COMM: []}
        self.correlation = self.sequence = 0
        self.communicating = False

    def draw(self, us: float) -> float:
        return 1000 * us * self.random.lognormvariate(0, 0.08)

    def emit(self, category: str, name: str, start: int, stream: int | None = None, **args: Any) -> None:
        unit = 1000 if self.options.whole_us else 1
        begin, end = ((t + self.clock) // unit * unit for t in (start, self.world.now))
        pid, tid = (self.pid, self.tid) if stream is None else (self.rank, stream)
        if stream is not None:
            args |= {"device": self.rank, "stream": stream}
        times = {"ts": begin / 1000, "dur": (end - begin) / 1000}
        self.events.append({"ph": "X", "cat": category, "name": name, "pid": pid, "tid": tid, **times, "args": args})

    def host(self, us: float, launch: bool = False) -> Process:
        yield round(self.draw(us) / self.world.speed(["host", "launch"] if launch else ["host"], self.stack))

    def scope(self, name: str, *parts: Process, category: str = "cpu_op") -> Process:
        start = self.world.now
        self.stack.append(name)
        for part in (self.host(2), *parts, self.host(1)):
            yield from part
        self.stack.pop()
        self.emit(category, name, start)

    def call(self, name: str, us: float, *parts: Process) -> Process:
        start = self.world.now
        self.correlation += 1
        self.stack.append(name)
        for part in (self.host(us, launch="Launch" in name), *parts):
            yield from part
        self.stack.pop()
        self.emit("cuda_runtime", name, start, correlation=self.correlation)

    def submit(self, stream: int, work: list[tuple[str, str, float]]) -> Process:
        """Takes one place in the stream's queue, for a kernel or for all those of a graph."""
        if len(self.queued[stream]) >= QUEUE_DEPTH:
            yield self.queued[stream][-QUEUE_DEPTH]
        for name, kind, us in work:
            cost = self.draw(us) / self.world.speed(["device", f"class:{kind}"], [name, *self.stack])
            self.sequence += kind == "comm"
            body = self.execute(stream, name, kind, cost, self.correlation, self.sequence)
            self.enqueue(stream, body, latency=round(self.draw(3)), gap=round(self.draw(1)))
        self.queued[stream].append(self.tail[stream])

    def enqueue(self, stream: int, body: Process, latency: int = 0, gap: int = 0) -> None:
        before, done = self.tail[stream], Signal()
        self.tail[stream] = done

        def process() -> Process:
            yield before
            yield gap
            yield from body
            self.world.fire(done)

        self.world.start(process(), latency)

    def execute(self, stream: int, name: str, kind: str, cost: float, correlation: int, sequence: int) -> Process:
        start = self.world.now
        args: dict[str, Any] = {"correlation": correlation}
        if kind == "comm":
            arrivals = self.world.arrivals.setdefault(sequence, [Signal() for _ in range(self.world.size + 1)])
            self.communicating = True
            self.world.fire(arrivals[self.rank])
            yield from arrivals[:-1]
            if self.rank == 0:  # one draw sets the transfer's length for all
                yield round(cost)
                self.world.fire(arrivals[-1])
            yield arrivals[-1]
            yield 100 * ((sequence + self.rank) % 7)
            self.communicating = False
            args |= {"Collective name": name.split("_")[1].lower(), "Process Group Name": "0", "Seq": sequence}
            args |= {"Group size": self.world.size, "In msg nelems": 1 << 22, "dtype": "Float"}
        else:
            yield round(cost * self.slowness * (self.options.contention if self.communicating else 1))
        self.emit("gpu_memcpy" if kind == "copy" else "kernel", name, start, stream, **args)

    def op(self, name: str, kind: str, us: float, python_us: float = 8) -> Process:
        call = "cudaMemcpyAsync" if kind == "copy" else "cudaLaunchKernel"
        yield from self.host(python_us)
        yield from self.scope(name, self.call(call, 5, self.submit(COMPUTE, [(KERNELS[kind], kind, us)])))

    def record(self, stream: int, marks: list[Mark]) -> Process:
        yield from self.call("cudaEventRecord", 1)
        marks.append((self.tail[stream], stream, self.correlation))

    def sync_record(self, kind: str, start: int, stream: int, mark: Mark | None = None) -> None:
        if self.options.sync_records:
            on = {"wait_on_stream": mark[1], "wait_on_cuda_event_record_corr_id": mark[2]} if mark else {}
            self.emit("cuda_sync", kind, start, stream, cuda_sync_kind=kind, correlation=self.correlation, **on)

    def stream_wait(self, stream: int, mark: Mark) -> Process:
        yield from self.call("cudaStreamWaitEvent", 1)
        self.enqueue(stream, (signal for signal in [mark[0]]))
        self.sync_record("Stream Wait Event", self.world.now, stream, mark)

    def synchronize(self, mark: Mark | None = None) -> Process:
        def block() -> Process:
            start, signal = self.world.now, mark[0] if mark else self.tail[COMPUTE]
            removed = any(re.search(pattern, name) for pattern in self.options.remove_sync for name in self.stack)
            if signal.time is None and not removed:
                yield signal
                yield 4000
            self.sync_record("Event Sync" if mark else "Stream Sync", start, -1 if mark else COMPUTE, mark)

        yield from self.call("cudaEventSynchronize" if mark else "cudaStreamSynchronize", 2, block())

    def item(self) -> Process:
        yield from self.scope("aten::item", self.op("aten::_local_scalar_dense", "copy", 2, 1), self.synchronize())

    def collective(self, kind: str, us: float, marks: list[Mark]) -> Process:
        def body() -> Process:
            inputs: list[Mark] = []
            yield from self.record(COMPUTE, inputs)
            yield from self.stream_wait(COMM, inputs[0])
            kernel = self.submit(COMM, [(f"ncclDevKernel_{kind}_RING_LL", "comm", us)])
            launch, done = self.call("cudaLaunchKernelExC", 6, kernel), self.record(COMM, marks)
            decoy = self.call("cudaStreamWaitEvent", 1)  # the future's own stream waits; no kernel does
            yield from self.scope(f"nccl:{kind.lower()}", launch, done, decoy, category="user_annotation")

        yield from self.scope("record_param_comms", body())
