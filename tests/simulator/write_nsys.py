"""Writes a job as the SQLite export of Nsight Systems, with the tables' real widths."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from itertools import count
from pathlib import Path

from records import Record, Recording, range_text

KIND = "CUPTI_ACTIVITY_KIND_"
PLACE = "start, end, deviceId, contextId, streamId, correlationId, globalPid"
LAUNCH = (
    "launchType, cacheConfig, registersPerThread, gridX, gridY, gridZ, blockX, blockY, blockZ, staticSharedMemory, "
    "dynamicSharedMemory, localMemoryPerThread, localMemoryTotal, gridId, sharedMemoryExecuted, graphNodeId"
)
LAUNCHED = (1, 1, 64, 128, 1, 1, 256, 1, 1, 0, 16384, 0, 0, 1, 65536, None)
TABLES = {
    "StringIds": "id INTEGER PRIMARY KEY, value",
    "META_DATA_EXPORT": "name, value",
    "TARGET_INFO_GPU": "id, name",
    "PROCESSES": "globalPid, name",
    KIND + "KERNEL": f"{PLACE}, demangledName, shortName, {LAUNCH}",
    KIND + "MEMCPY": f"{PLACE}, bytes, copyKind, srcKind, dstKind",
    KIND + "RUNTIME": "start, end, eventClass, globalTid, correlationId, nameId, returnValue, callchainId",
    KIND + "SYNCHRONIZATION": "streamId, correlationId, globalPid, eventId",
    KIND + "CUDA_EVENT": "streamId, correlationId, globalPid, eventId",
    "NVTX_EVENTS": "start, end, eventType, rangeId, category, color, text, globalTid, endGlobalTid, textId, domainId",
}
NONE = 2**32 - 1
Row = tuple[str, tuple[object, ...]]


def rows_of(record: Record, recording: Recording, strings: dict[str, int]) -> list[Row]:
    category, name, start, end, tid, correlation, args = record
    process = 1 << 48 | recording.pid << 24
    place = (start, end, recording.rank, 1, tid, correlation, process)
    if category == "kernel":
        return [(KIND + "KERNEL", (*place, strings[name], strings[name], *LAUNCHED))]
    if category == "gpu_memcpy":
        return [(KIND + "MEMCPY", (*place, 4, 2, 2, 1))]
    if category == "cuda_runtime":
        return [(KIND + "RUNTIME", (start, end, 0, process | tid, correlation, strings[name + "_v3020"], 0, None))]
    if category != "cuda_sync":
        return [("NVTX_EVENTS", (start, end, 59, None, None, None, range_text(record), process | tid, None, None, 0))]
    event = args.get("wait_on_cuda_event_record_corr_id", NONE)
    wait: Row = (KIND + "SYNCHRONIZATION", (tid if tid >= 0 else NONE, correlation, process, event))
    return [wait] if event == NONE else [wait, (KIND + "CUDA_EVENT", (args["wait_on_stream"], event, process, event))]


def write_nsys(recordings: list[Recording], path: Path) -> None:
    strings: dict[str, int] = defaultdict(count().__next__)
    inserts = {name: f"INSERT INTO {name} VALUES ({'?, ' * columns.count(',')}?)" for name, columns in TABLES.items()}
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        for table, columns in TABLES.items():
            database.execute(f"CREATE TABLE {table} ({columns})")
        database.execute(inserts["META_DATA_EXPORT"], ("EXPORT_SCHEMA_VERSION", "3.24.8"))
        for recording in recordings:
            database.execute(inserts["TARGET_INFO_GPU"], (recording.rank, "Synthetic GPU"))
            database.execute(inserts["PROCESSES"], (1 << 48 | recording.pid << 24, "python"))
            for record in recording.records():
                for table, row in rows_of(record, recording, strings):
                    database.execute(inserts[table], row)
        database.executemany(inserts["StringIds"], [(number, text) for text, number in strings.items()])
