"""Large synthetic memory snapshots, laid out as Python pickles real ones but without holding them in memory."""

import itertools
import pickle
import random
import struct
from collections import deque
from collections.abc import Iterator

WORDS = ["action", "addr", "size", "stream", "time_us", "frames", "alloc", "free_requested", "free_completed"]
FRAMES, STACKS, ALIVE = 600, 400, 2000
NEW_DICT = pickle.EMPTY_DICT + pickle.MEMOIZE + pickle.MARK
NEW_LIST = pickle.EMPTY_LIST + pickle.MEMOIZE + pickle.MARK


def text(value: str) -> bytes:
    return pickle.SHORT_BINUNICODE + bytes([len(value)]) + value.encode()


def number(value: int) -> bytes:
    if value < 1 << 31:
        return pickle.BININT + struct.pack("<i", value)
    return pickle.LONG1 + b"\x07" + value.to_bytes(7, "little")


def recalled(index: int) -> bytes:
    return pickle.BINGET + bytes([index]) if index < 256 else pickle.LONG_BINGET + struct.pack("<I", index)


def head() -> bytes:
    """Remembers the words, and then the frames, under a key that no reader knows."""
    words = b"".join(text(word) + pickle.MEMOIZE for word in WORDS)
    frames = b"".join(
        b"".join([NEW_DICT, text("filename"), text(f"layer_{at % 40}.py"), text("line"), number(at + 1)])
        + b"".join([text("name"), text("forward"), pickle.SETITEMS])
        for at in range(FRAMES)
    )
    shared = text("shared") + pickle.MARK + words + frames + pickle.TUPLE
    return pickle.PROTO + b"\x04" + pickle.EMPTY_DICT + pickle.MARK + text("segments") + pickle.EMPTY_LIST + shared


def entries(allocations: int, depth: int) -> Iterator[bytes]:
    draw = random.Random(1)
    stacks = [b"".join(recalled(len(WORDS) + draw.randrange(FRAMES)) for _ in range(depth)) for _ in range(STACKS)]
    action, address, size, stream, time_us, frames, *actions = map(recalled, range(len(WORDS)))
    clock = itertools.count(1_767_225_600_000_000, 3)
    alive: deque[bytes] = deque()

    def entry(kind: bytes, rest: bytes) -> bytes:
        return NEW_DICT + action + kind + time_us + number(next(clock)) + rest

    for at in range(allocations + ALIVE):
        if at < allocations:
            place = address + number(0x7F00_0000_0000 + (at % (2 * ALIVE) << 24))
            stack = frames + NEW_LIST + stacks[at * 7 % STACKS] + pickle.APPENDS + pickle.SETITEMS
            alive.append(place + size + number(1 + draw.getrandbits(23)) + stream + pickle.BININT1 + b"\0" + stack)
            yield entry(actions[0], alive[-1])
        if at >= ALIVE:
            yield entry(actions[1], alive[0])
            yield entry(actions[2], alive.popleft())


def snapshot(allocations: int, depth: int) -> Iterator[bytes]:
    yield head() + text("device_traces") + pickle.EMPTY_LIST + pickle.EMPTY_LIST
    remaining = entries(allocations, depth)
    while batch := b"".join(itertools.islice(remaining, 1000)):
        yield pickle.MARK + batch + pickle.APPENDS
    yield pickle.APPEND + pickle.SETITEMS + pickle.STOP
