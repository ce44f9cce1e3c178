"""A rank's Kineto events as plain records, for the writers of other formats."""

from collections.abc import Iterator
from typing import Any, NamedTuple

DEVICE_WORK = ("kernel", "gpu_memcpy")


class Record(NamedTuple):
    category: str
    name: str
    start: int  # Nanoseconds on the clock that all ranks share.
    end: int
    tid: int  # Or the stream.
    correlation: int
    args: dict[str, Any]


class Recording(NamedTuple):
    rank: int
    pid: int
    once: list[Record]
    repeats: int = 1  # For the benchmarks: the same again, later and with other ids.

    def records(self) -> Iterator[Record]:
        period = max(one.end for one in self.once) - min(one.start for one in self.once) + 10_000
        ids = max(one.correlation for one in self.once)
        for turn in range(self.repeats):
            for category, name, start, end, tid, correlation, args in self.once:
                numbered = f"{name}.{turn}" if turn and name.startswith("ProfilerStep#") else name
                own = correlation and correlation + turn * ids
                yield Record(category, numbered, start + turn * period, end + turn * period, tid, own, args)

    def of(self, *categories: str) -> Iterator[Record]:
        return (record for record in self.records() if record.category in categories)


def records_of(events: list[dict[str, Any]], clock_offset: int) -> list[Record]:
    def record(event: dict[str, Any]) -> Record:
        start, args = round(event["ts"] * 1000) - clock_offset, event["args"]
        end = start + round(event["dur"] * 1000)
        return Record(event["cat"], event["name"], start, end, event["tid"], args.get("correlation", 0), args)

    return sorted(map(record, events), key=lambda one: (one.start, -one.end))


def range_text(record: Record) -> str:
    """As emit_nvtx names it. Only what has a sequence number, or a namespace, passes for an operator."""
    needs_number = record.category == "cpu_op" and "::" not in record.name and record.name != "record_param_comms"
    return f"{record.name}, seq = -1" if needs_number else record.name
