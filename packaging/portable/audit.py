#!/usr/bin/env python3
"""Check that a wheel asks no more of the system than its platform tag promises.

audit.py WHEEL

`auditwheel show` would also count what the wheel's libraries ask of the C++ runtime that lies beside them.
"""

import sys
from pathlib import Path
from zipfile import ZipFile

from auditwheel.wheel_abi import analyze_wheel_abi


def faults_of(wheel: Path) -> list[str]:
    found = analyze_wheel_abi(None, None, wheel, frozenset(), disable_isa_ext_check=False, allow_graft=False)
    promised = found.policies.get_policy_by_name(wheel.stem.split("-")[-1])
    with ZipFile(wheel) as archive:
        inside = {Path(name).name for name in archive.namelist()}
    outside = {library: versions for library, versions in found.versioned_symbols.items() if library not in inside}
    kept = {
        "symbols of the system's libraries": found.policies.versioned_symbols_policy(outside),
        "libraries that it lacks": found.ref_policy,
        "forbidden symbols": found.blacklist_policy,
        "the processor's extensions": found.machine_policy,
    }
    return [f"By {what}, it is only {policy.name}." for what, policy in kept.items() if policy < promised]


if __name__ == "__main__":
    sys.exit("\n".join(faults_of(Path(sys.argv[1]))) or 0)
