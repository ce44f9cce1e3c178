#!/usr/bin/env python3
"""Runs every case below some folders, or in some case files, through the real program.

    run_cases.py OPSCOPE PATH...

Prints a line for each case. Exits with 1 if one fails, or if a path has none.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from case import SUFFIX, Case, cases_in


def faults_of(case: Case, opscope: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            return list(case.faults(opscope, Path(scratch)))
        except (OSError, ValueError, subprocess.SubprocessError) as error:
            return [f"{type(error).__name__}: {error}"]


def results_in(file: Path, opscope: Path) -> list[tuple[str, list[str]]]:
    """The name and the faults of each case."""
    name = f"{file.parent.name}/{file.name.removesuffix(SUFFIX)}"
    try:
        cases = cases_in(file)
    except (TypeError, ValueError) as error:
        return [(name, [str(error)])]
    return [(f"{name} #{n} ({case.args[0]}): {case.why}", faults_of(case, opscope)) for n, case in enumerate(cases, 1)]


def main(opscope: Path, paths: list[Path]) -> int:
    files: list[Path] = []
    for path in paths:
        found = [path] if path.is_file() else sorted(path.rglob("*" + SUFFIX))
        if not found:
            sys.exit(f"{path} holds no *{SUFFIX}")
        files += found
    passed = failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for results in pool.map(lambda file: results_in(file, opscope), files):
            for name, faults in results:
                print(f"{'FAIL' if faults else 'PASS'} {name}", *faults, sep="\n    ")
                passed += not faults
                failed += bool(faults)
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    program, *places = (Path(argument).resolve(strict=True) for argument in sys.argv[1:])
    sys.exit(main(program, places))
