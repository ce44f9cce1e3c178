"""A discrete-event clock on which generators take turns."""

import heapq
import itertools
import re
from collections.abc import Generator
from dataclasses import dataclass, field

from options import Options


@dataclass
class Signal:
    time: int | None = None
    waiters: list["Process"] = field(default_factory=list)


Process = Generator[int | Signal, None, None]  # yields nanoseconds to sleep, or a signal to wait for


class World:
    """The clock, the processes, and the collectives that ranks have entered."""

    def __init__(self, options: Options, size: int) -> None:
        self.options, self.size, self.now = options, size, 0
        self.agenda: list[tuple[int, int, Process]] = []
        self.order = itertools.count()
        self.arrivals: dict[int, list[Signal]] = {}

    def start(self, process: Process, delay: int = 0) -> None:
        heapq.heappush(self.agenda, (self.now + delay, next(self.order), process))

    def fire(self, signal: Signal) -> None:
        signal.time = self.now
        for process in signal.waiters:
            self.start(process)

    def run(self) -> None:
        while self.agenda:
            self.now, _, process = heapq.heappop(self.agenda)
            for request in process:
                if isinstance(request, int):
                    self.start(process, request)
                    break
                if request.time is None:
                    request.waiters.append(process)
                    break

    def speed(self, targets: list[str], names: list[str]) -> float:
        speed = 1.0
        for target, factor in self.options.speedup:
            if target in targets or (target.startswith("op:") and any(re.search(target[3:], n) for n in names)):
                speed *= factor
        return speed
