"""Writes a job as a Perfetto trace of track events, with interned names, as rocprofv3 does."""

from collections.abc import Iterator
from pathlib import Path

from records import DEVICE_WORK, Recording

CATEGORIES, NAMES, ARGUMENTS = 1, 2, 3
BEGIN, END = 1, 2


def varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + varint(value >> 7)


def number(field: int, value: int) -> bytes:
    return varint(field << 3) + varint(value)


def message(field: int, *parts: bytes) -> bytes:
    content = b"".join(parts)
    return varint(field << 3 | 2) + varint(len(content)) + content


def packets_of(recording: Recording) -> Iterator[bytes]:
    pid, sequence = recording.pid, number(10, recording.rank + 1)
    known: dict[tuple[int, str], int] = {}
    new: list[bytes] = []
    tracks: set[int] = set()

    def interned(table: int, text: str) -> int:
        if (table, text) not in known:
            known[table, text] = len(known) + 1
            new.append(message(table, number(1, len(known)), message(2, text.encode())))
        return known[table, text]

    def annotation(name: str, value: int) -> bytes:
        return message(4, number(1, interned(ARGUMENTS, name)), number(3, value))

    process = message(3, number(1, pid), message(6, b"python"))
    yield message(1, sequence, number(13, 1), message(60, number(1, pid), process))
    for category, name, start, end, tid, correlation, _ in recording.records():
        if category == "cuda_sync":
            continue
        uuid, on_device = pid << 32 | tid, category in DEVICE_WORK
        if uuid not in tracks:
            tracks.add(uuid)
            own = message(2, b"Stream %d" % tid) if on_device else message(4, number(1, pid), number(2, tid))
            yield message(1, sequence, message(60, number(1, uuid), number(5, pid), own))
        fields = [number(11, uuid), number(3, interned(CATEGORIES, category)), number(10, interned(NAMES, name))]
        fields += [annotation("corr_id", correlation)] if correlation else []
        fields += [annotation("agent", recording.rank)] if on_device else []
        data = message(12, *new) if new else b""
        new.clear()
        yield message(1, number(8, start), sequence, message(11, number(9, BEGIN), *fields), data, number(13, 2))
        yield message(1, number(8, end), sequence, message(11, number(9, END), fields[0]), number(13, 2))


def write_perfetto(recordings: list[Recording], path: Path) -> None:
    with path.open("wb") as file:
        for recording in recordings:
            file.writelines(packets_of(recording))
