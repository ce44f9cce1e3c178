"""What a run of the simulator can be told."""

import argparse
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    scenario: str
    output: Path | None
    speedup: list[tuple[str, float]]
    remove_sync: list[str]
    no_straggler: bool
    sync_records: bool
    no_markers: bool
    whole_us: bool
    contention: float
    steps: int
    seed: int
    format: str
    repeats: int


def speedup(text: str) -> tuple[str, float]:
    target, _, factor = text.rpartition("=")
    if not re.fullmatch(r"host|launch|device|(class|op):.+", target) or not float(factor) > 0:
        raise ValueError(text)
    return "class:comm" if target == "class:communication" else target, float(factor)


def parse_options(arguments: list[str], scenarios: Collection[str], description: str | None) -> Options:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenario", choices=scenarios)
    parser.add_argument("-o", "--output", type=Path)
    parser.add_argument("--speedup", type=speedup, action="append", default=[])
    parser.add_argument("--remove-sync", action="append", default=[])
    for flag in ("--no-straggler", "--sync-records", "--no-markers", "--whole-us"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("--contention", type=float, default=1.0)
    parser.add_argument("--steps", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--format", choices=["chrome-json", "nsys", "rocpd", "perfetto"], default="chrome-json")
    parser.add_argument("--repeats", type=int, default=1)
    return Options(**vars(parser.parse_args(arguments)))
