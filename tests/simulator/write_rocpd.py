"""Writes a job as a merged database of rocprofv3, in schema 3."""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from itertools import count
from pathlib import Path

from records import DEVICE_WORK, Recording, range_text

WORK = "start, end, pid, tid, stream_id, event_id"
TABLES = {
    "string": "id, string",
    "info_agent": "id, type, type_index, product_name",
    "info_kernel_symbol": "id, display_name",
    "event": "id, category_id, stack_id, extdata",
    "region": "start, end, pid, tid, name_id, event_id",
    "kernel_dispatch": f"{WORK}, agent_id, queue_id, kernel_id",
    "memory_copy": f"{WORK}, name_id, src_agent_id, dst_agent_id",
    "arg": "event_id, name, value",
}
CPU, GPU = 0, 1


def handles_of(recording: Recording) -> dict[int, dict[str, int]]:
    """By correlation id: the stream and the event that a call is given."""
    handles: dict[int, dict[str, int]] = defaultdict(dict)
    for record in recording.of(*DEVICE_WORK, "cuda_sync"):
        if record.tid >= 0:
            handles[record.correlation]["stream"] = record.tid
        if event := record.args.get("wait_on_cuda_event_record_corr_id"):
            handles[record.correlation]["event"] = event
            handles[event] = {"stream": record.args["wait_on_stream"], "event": event}
    return handles


def write_process(database: sqlite3.Connection, recording: Recording) -> None:
    def add(table: str, *row: object) -> None:
        database.execute(f"INSERT INTO rocpd_{table}_{recording.pid} VALUES ({', '.join('?' * len(row))})", row)

    for table, columns in TABLES.items():
        database.execute(f"CREATE TABLE rocpd_{table}_{recording.pid} ({columns})")
    strings: dict[str, int] = defaultdict(count(1).__next__)
    handles, pid = handles_of(recording), recording.pid
    add("info_agent", CPU, "CPU", 0, "Synthetic CPU")
    add("info_agent", GPU, "GPU", recording.rank, "Synthetic GPU")
    for event, record in enumerate(recording.records(), 1):
        category, name, start, end, tid, correlation, _ = record
        kind, more = "HIP_RUNTIME_API", {}
        if category == "kernel":
            kind = "KERNEL_DISPATCH"
            add("kernel_dispatch", start, end, pid, pid, tid, event, GPU, 1, strings[name])
        elif category == "gpu_memcpy":
            kind = "MEMORY_COPY"
            add("memory_copy", start, end, pid, pid, tid, event, strings["MEMORY_COPY_DEVICE_TO_HOST"], GPU, CPU)
        elif category == "cuda_runtime":
            add("region", start, end, pid, tid, strings[name.replace("cuda", "hip")], event)
            for argument, handle in handles[correlation].items():
                add("arg", event, argument, hex(handle << 12))
        elif category != "cuda_sync":
            kind, more = "MARKER_CORE_RANGE_API", {"message": range_text(record)}
            add("region", start, end, pid, tid, strings["roctxThreadRangeA"], event)
        add("event", event, strings[kind], correlation, json.dumps(more))
    for text, number in strings.items():
        add("string", number, text)
        add("info_kernel_symbol", number, text)


def write_rocpd(recordings: list[Recording], path: Path) -> None:
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        for recording in recordings:
            write_process(database, recording)
