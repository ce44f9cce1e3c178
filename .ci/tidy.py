#!/usr/bin/env python3
"""Run clang-tidy on each source file that has changed since it last passed.

    tidy.py BUILD_FOLDER

A pass is remembered under a hash of the file, the project's headers that it includes, its flags and the settings.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "opscope" / "tidy"
# clang can read neither GCC's precompiled headers nor all of its warning flags.
GCC_ONLY = re.compile(r" -include \S*cmake_pch\S*| -W(invalid-pch|no-restrict|no-stringop-overflow|error)\b")


def with_includes(source: Path, seen: set[Path]) -> set[Path]:
    if source not in seen and source.is_file():
        seen.add(source)
        for name in re.findall(r'^#include "(.+)"', source.read_text(encoding="utf-8"), re.MULTILINE):
            with_includes(ROOT / name.replace(".pb.h", ".proto"), seen)
    return seen


def check(source: Path, command: str, database: Path, settings: bytes) -> bool:
    digest = hashlib.sha256(settings + command.replace(str(ROOT), "").encode())
    for path in sorted(with_includes(source, set())):
        digest.update(path.read_bytes())
    stamp = PASSES / digest.hexdigest()
    if stamp.exists():
        return True
    run = subprocess.run([TIDY, "--quiet", "-p", database, source], capture_output=True, text=True, check=False)
    if run.returncode == 0:
        stamp.touch()
    else:
        print(run.stdout or run.stderr, flush=True)
    return run.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    ours = [{**e, "command": GCC_ONLY.sub("", e["command"])} for e in entries if build not in Path(e["file"]).parents]
    database = build / "tidy"
    database.mkdir(exist_ok=True)
    (database / "compile_commands.json").write_text(json.dumps(ours), encoding="utf-8")
    PASSES.mkdir(parents=True, exist_ok=True)
    settings = subprocess.check_output([TIDY, "--version"]) + (ROOT / ".clang-tidy").read_bytes()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda e: check(Path(e["file"]), e["command"], database, settings), ours))
    print(f"clang-tidy: {results.count(False)} of {len(results)} files have findings")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
