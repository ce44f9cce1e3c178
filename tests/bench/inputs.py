"""Make the large inputs from real captures, by repeating them with shifted times. Those that exist are kept."""

import functools
import gzip
import json
import random
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

SHIFTED = re.compile(rb'("ts": |"correlation": |"External id": |"id": |ProfilerStep#)(\d+)')


def made(path: Path, pieces: Callable[[], Iterator[bytes]]) -> Path:
    if not path.exists():
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            file.writelines(pieces())
        partial.replace(path)
    return path


def repeated_trace(text: bytes, times: int) -> Iterator[bytes]:
    """Each repeat has later times, and other ids and step numbers."""
    first = text.index(b"[", text.index(b'"traceEvents"')) + 1
    last = text.index(b"]", text.index(b"Record Window End"))
    parts = SHIFTED.split(text[first:last].rstrip())
    keys, numbers = parts[1::3], [int(number) for number in parts[2::3]]
    starts = sorted(number for key, number in zip(keys, numbers, strict=True) if key == b'"ts": ')
    # The very last are the profiler's own marks, which can lie long after the work.
    strides = {b'"ts": ': starts[-3] - starts[0] + 10_000, b"ProfilerStep#": 10_000}
    yield text[:first]
    for turn in range(times):
        parts[2::3] = [b"%d" % (n + turn * strides.get(key, 10**8)) for key, n in zip(keys, numbers, strict=True)]
        yield (b", " if turn > 0 and b"\n" not in parts[0] else b"," if turn > 0 else b"") + b"".join(parts)
    yield text[last:]


def read_varint(data: memoryview, at: int) -> tuple[int, int]:
    value = shift = 0
    while True:
        value |= (data[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
        if data[at - 1] < 0x80:
            return value, at


def varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + varint(value >> 7)


def fields(message: memoryview) -> Iterator[tuple[int, int, memoryview]]:
    """Each field's tag, its number or length, and its bytes. XSpace's outer messages have no fixed-width fields."""
    at = 0
    while at < len(message):
        tag, at = read_varint(message, at)
        value, at = read_varint(message, at)
        size = value if tag & 7 == 2 else 0
        yield tag, value, message[at : at + size]
        at += size


def field(tag: int, value: int, body: bytes | memoryview) -> bytes:
    return varint(tag) + varint(len(body) if tag & 7 == 2 else value) + body


def repeated_space(space: bytes, times: int) -> Iterator[bytes]:
    """The planes that have events come again, each time a minute later."""
    line_tag, timestamp_tag = 3 << 3 | 2, 3 << 3
    yield space
    for _, _, plane in (one for one in fields(memoryview(space)) if one[0] == 1 << 3 | 2):
        parts = list(fields(plane))
        starts = [
            next((v for t, v, _ in fields(b) if t == timestamp_tag), 0) if tag == line_tag else 0 for tag, _, b in parts
        ]
        for turn in range(1, times if any(tag == line_tag for tag, _, _ in parts) else 0):
            # Of a field that comes twice, the last counts.
            later = (
                field(
                    tag,
                    value,
                    bytes(body) + field(timestamp_tag, start + turn * 60 * 10**9, b"") if tag == line_tag else body,
                )
                for (tag, value, body), start in zip(parts, starts, strict=True)
            )
            yield field(1 << 3 | 2, 0, b"".join(later))


def gzipped(path: Path) -> Path:
    target = path.with_name(path.name + ".gz")
    if not target.exists():
        with path.open("rb") as plain, gzip.open(target.with_suffix(".partial"), "wb", 6) as packed:
            shutil.copyfileobj(plain, packed)
        target.with_suffix(".partial").replace(target)
    return target


def gpu_trace(folder: Path, source: Path, one_line: bool, scale: int) -> Path:
    def pieces() -> Iterator[bytes]:
        text = gzip.decompress(source.read_bytes())
        text = json.dumps(json.loads(text)).encode() if one_line else text
        return repeated_trace(text, scale * round(500e6 / len(text)))

    return made(folder / f"gpu{'-one-line' if one_line else ''}-x{scale}.json", pieces)


def tpu_profile(folder: Path, source: Path) -> Path:
    return made(
        folder / "tpu.xplane.pb", lambda: repeated_space(source.read_bytes(), round(178e6 / source.stat().st_size))
    )


def gpu_job(folder: Path, source: Path, ranks: int) -> Path:
    job = folder / f"gpu-{ranks}-ranks"
    job.mkdir(exist_ok=True)
    trace = made(folder / "gpu-rank.json", lambda: iter([gzip.decompress(source.read_bytes())]))
    for rank in range(ranks):
        made(job / f"rank-{rank}.json", functools.partial(as_rank, trace, rank))
    return job


def bundle(folder: Path, programs: Path, dispatches: int) -> Path:
    path = folder / f"{dispatches}.ireeprof"
    if not path.exists():
        subprocess.check_output([programs / "scale_bench", "bundle", path, str(dispatches)])
    return path


def counters() -> Iterator[bytes]:
    """Two noisy series of a million points each."""
    noise = random.Random(1).random
    events = [{"ph": "C", "name": "c", "ts": at, "args": {"a": noise(), "b": 2 + noise()}} for at in range(10**6)]
    yield json.dumps(events).encode()


def blocks() -> Iterator[bytes]:
    """A grid of 64 by 64 on four threads."""
    cells = [[at % 64, at % 64 + 1, at // 64, at // 64 + 1] for at in range(4096)]
    events = [{"ph": "X", "tid": at % 4, "ts": at, "dur": 3, "args": {"block": cell}} for at, cell in enumerate(cells)]
    yield json.dumps(events).encode()


def span(name: str, category: str, ts: int, dur: int, **args: int) -> dict[str, object]:
    pid, tid = (0, 7) if category == "kernel" else (100, 1)
    return {"ph": "X", "cat": category, "name": name, "pid": pid, "tid": tid, "ts": ts, "dur": dur, "args": args}


def launched(number: int, ts: int) -> Iterator[dict[str, object]]:
    """An operator with its launch and its kernel, within 10 us."""
    yield span("aten::mm", "cpu_op", ts, 4)
    yield span("cudaLaunchKernel", "cuda_runtime", ts + 1, 2, correlation=number + 1)
    yield span("sgemm", "kernel", ts + 4, 3 + number % 3, correlation=number + 1)


def trace_of(events: Iterator[dict[str, object]]) -> Iterator[bytes]:
    yield b'{"traceEvents": [{}'
    yield from (b",\n" + json.dumps(event).encode() for event in events)
    yield b"]}"


def deep_stack(depth: int) -> Iterator[bytes]:
    """Ten launches for each frame, all under the innermost."""

    def events() -> Iterator[dict[str, object]]:
        for level in range(depth):
            name = f"nn.Module: Block_{level}" if level % 2 else f"model.py({level}): forward"
            yield span(name, "python_function", level, 100 * depth + 2 * (depth - level))
        for number in range(10 * depth):
            yield from launched(number, depth + 10 * number)

    return trace_of(events())


def many_steps(count: int) -> Iterator[bytes]:
    def events() -> Iterator[dict[str, object]]:
        for step in range(count):
            yield span(f"ProfilerStep#{step}", "user_annotation", 20 * step, 19)
            yield from launched(step, 20 * step + 1)

    return trace_of(events())


def long_program(instructions: int) -> Iterator[bytes]:
    """An XSpace in which a chain of so many instructions runs once. The field numbers are those of proto/."""

    def message(**parts: int | str | bytes | list[bytes]) -> bytes:
        encoded = []
        for name, part in parts.items():
            for value in part if isinstance(part, list) else [part]:
                tag = int(name[1:]) << 3
                body = value.encode() if isinstance(value, str) else value
                encoded.append(field(tag, body, b"") if isinstance(body, int) else field(tag | 2, len(body), body))
        return b"".join(encoded)

    def named(key: int, name: str, **more: bytes) -> bytes:
        return message(f1=key, f2=message(f1=key, f2=name, **more))

    ids = range(1, instructions + 1)
    shape, origin = message(f2=11, f3=512), message(f2="jit(step)/add", f3="model.py", f4=7)
    chain = [message(f1=f"add.{at}", f2="add", f3=shape, f7=origin, f35=at, f36=at - 1) for at in ids]
    module = message(f1="jit_step", f3=message(f1="main", f2=chain, f5=1, f6=instructions), f6=1)
    program = named(1, "jit_step(7)", f5=message(f1=1, f6=message(f1=module)))
    yield message(f1=message(f2="/host:metadata", f4=program, f5=named(1, "Hlo Proto")))
    stats = ([message(f1=1, f5=f"add.{at}"), message(f1=2, f4=7)] for at in ids)
    events = [message(f1=1, f2=at * 10**7, f3=10**6, f4=own) for at, own in zip(ids, stats, strict=True)]
    line = message(f1=1, f2="Stream #1(Compute)", f4=events)
    keys = [named(1, "hlo_op"), named(2, "program_id")]
    yield message(f1=message(f2="/device:GPU:0", f3=line, f4=named(1, "add_kernel"), f5=keys))


def as_rank(trace: Path, rank: int) -> Iterator[bytes]:
    with trace.open("rb") as file:
        yield re.sub(rb'"rank": \d+', b'"rank": %d' % rank, file.read(1 << 16), count=1)
        yield from iter(lambda: file.read(1 << 20), b"")


def simulation(job: Path, *words: str) -> Path:
    if not job.exists():
        simulator = Path(__file__).parents[1] / "simulator/simulate_gpu.py"
        subprocess.check_output([sys.executable, "-B", simulator, *words, "-o", job.with_suffix(".partial")])
        job.with_suffix(".partial").replace(job)
    return job


def simulated(folder: Path, form: str, repeats: int) -> Path:
    words = ["launch-bound", "--format", form, "--repeats", str(repeats)]
    return simulation(folder / f"{form}-x{repeats}", *words) / f"job.{form}"


def ruy_trace(count: int) -> Iterator[bytes]:
    """Four threads take turns at so many blocks."""
    yield b"thread_count:4\nrows:%d\ncols:800\nExecute: 0\n" % (8 * (count // 100 + 1))
    yield from (b"ThreadStart: 1, %d\nThreadLoopStart: 2, %d\n" % (thread, thread) for thread in range(4))
    for at in range(count):
        row, column = divmod(at, 100)
        block = b"%d, %d, %d, %d" % (at % 4, at, row, column)
        bounds = b"%d, %d, %d, %d" % (8 * row, 8 * column, 8 * row + 8, 8 * column + 8)
        yield b"BlockReserved: %d, %s, %s\nBlockFinished: %d, %s\n" % (
            100 * at + 9,
            block,
            bounds,
            100 * at + 99,
            block,
        )
    yield from (b"ThreadEnd: %d, %d\n" % (100 * count, thread) for thread in range(4))
    yield b"End: %d\n" % (100 * count + 1)
