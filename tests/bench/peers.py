"""Load the same files with other tools, each in a process of its own, and ask for the top ops where it can."""

import os
from dataclasses import dataclass
from pathlib import Path

XPROF = """
import shutil, sys, tempfile
from xprof.convert import raw_to_tool_data
with tempfile.TemporaryDirectory() as folder:  # It keeps a cache beside its input.
    data, _ = raw_to_tool_data.xspace_to_tool_data([shutil.copy(sys.argv[1], folder)], "framework_op_stats", {})
    assert data
"""

PROFILE_DATA = """
import sys
from jax.profiler import ProfileData
planes = ProfileData.from_file(sys.argv[1]).planes
assert sum(event.duration_ns for plane in planes for line in plane.lines for event in line.events) > 0
"""

HTA = """
import os, sys
from hta.trace_analysis import TraceAnalysis
analysis = TraceAnalysis(trace_files={0: sys.argv[1]}, trace_dir=os.path.dirname(sys.argv[1]))
assert len(analysis.t.get_trace(0).groupby("name")["dur"].sum().nlargest(10)) > 0
"""

TRACELENS = """
import sys
from TraceLens import TreePerfAnalyzer
analysis = TreePerfAnalyzer.from_file(sys.argv[1])
assert len(analysis.get_df_gpu_timeline()) > 0
assert len(analysis.get_df_kernel_launchers_summary(analysis.get_df_kernel_launchers())) > 0
"""

TOP_OPS = "select name, sum(dur) as total from slice group by name order by total desc limit 10"


@dataclass
class Peer:
    name: str
    file: Path
    probe: list[Path | str]  # Succeeds if the tool is there.
    command: list[Path | str]


def xprof_rs(python: str, space: Path) -> Peer:
    program = Path(python).with_name("xprof-rs")
    return Peer("xprof-rs", space, [program, "--help"], [program, "aggregate_xplane_events", space])


def peers(python: str, trace: Path, gpu_trace: Path, space: Path) -> list[Peer]:
    def in_python(name: str, module: str, script: str, file: Path) -> Peer:
        return Peer(name, file, [python, "-c", f"import {module}"], [python, "-c", script, file])

    shell = os.environ.get("TRACE_PROCESSOR", "false")
    return [
        Peer("Perfetto", trace, [shell, "--version"], [shell, "-Q", TOP_OPS, trace]),
        in_python("Holistic Trace Analysis", "hta", HTA, trace),
        in_python("TraceLens", "TraceLens", TRACELENS, gpu_trace),
        in_python("XProf", "xprof", XPROF, space),
        in_python("`jax.profiler.ProfileData`", "jax", PROFILE_DATA, space),
    ]
