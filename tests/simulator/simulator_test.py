"""simulator_test.py OPSCOPE: opscope reads from the traces what the simulator knows to be true."""

import gzip
import itertools
import json
import statistics
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from options import parse_options
from scenarios import SCENARIOS
from simulate_gpu import SLOW_RANK, TrueStep, simulate

SAMPLE = Path(__file__).resolve().parents[2] / "resources/samples/pytorch-gpu-synthetic.json.gz"
SAMPLE_JOB = "input-bound --steps 4"

# A step's marker has the true length only where the host does not run ahead.
HOST_KEEPS_PACE = ["launch-bound", "input-bound", "graph-decode", "ddp", "straggler"]
# The pause between two markers is in neither, and ranks start their steps at slightly different times.
STEP_TOLERANCE = 0.01
# The host ends a decode step with this much outside any op. Without a marker, the trace ends before the last such.
UNRECORDED_TAIL_NS = 180_000


def answer(*arguments: str | Path) -> Any:
    return json.loads(subprocess.run([sys.argv[1], *arguments, "--json"], stdout=subprocess.PIPE, check=True).stdout)


class SimulatorTest(unittest.TestCase):
    def job(self, line: str) -> tuple[Path, list[TrueStep]]:
        folder = self.enterContext(tempfile.TemporaryDirectory())
        return Path(folder), simulate(parse_options([*line.split(), "-o", folder], SCENARIOS, None))

    def assert_near(self, got_ns: float, true_ns: float) -> None:
        self.assertAlmostEqual(got_ns, true_ns, delta=true_ns * STEP_TOLERANCE)

    def test_every_rank_of_every_scenario_has_its_steps_and_no_warning(self) -> None:
        for name, scenario in SCENARIOS.items():
            with self.subTest(name):
                folder, truth = self.job(f"{name} --steps 3")
                profiles = answer("summary", folder)["profiles"]
                self.assertEqual(len(profiles), scenario.ranks)
                for profile in profiles:
                    self.assertEqual([step["name"] for step in profile["steps"]], [step["name"] for step in truth])
                    self.assertEqual(profile["warnings"], [])

    def test_steps_have_their_true_length_where_the_host_keeps_pace(self) -> None:
        for name in HOST_KEEPS_PACE:
            with self.subTest(name):
                folder, truth = self.job(f"{name} --steps 3")
                for profile in answer("summary", folder)["profiles"]:
                    for step, true in zip(profile["steps"], truth, strict=True):
                        self.assert_near(step["duration_ns"], true["step_ns"])

    def test_steps_have_their_true_elapsed_time_with_markers_and_without(self) -> None:
        for name, (flag, source) in itertools.product(SCENARIOS, [("", "markers"), ("--no-markers", "repetition")]):
            with self.subTest(name, source=source):
                folder, truth = self.job(f"{name} --steps 5 {flag}")
                for profile in answer("summary", folder)["profiles"]:
                    if (name, source) == ("no-repeat", "repetition"):
                        self.assertEqual((profile["steps_from"], profile.get("steps")), ("none", None))
                        continue
                    self.assertEqual(profile["steps_from"], source)
                    if (name, source) == ("graph-decode", "repetition"):
                        truth[-1]["step_ns"] -= UNRECORDED_TAIL_NS
                    for step, true in zip(profile["steps"], truth, strict=True):
                        self.assert_near(step["elapsed_ns"], true["step_ns"])

    def test_the_late_rank_is_found_without_markers(self) -> None:
        folder, truth = self.job("straggler --steps 4 --no-markers")
        job = answer("ranks", folder)
        self.assertEqual((job["straggler"], len(job["steps"])), (SLOW_RANK, len(truth)))
        for rank in job["ranks"]:
            self.assert_near(rank["median_elapsed_ns"], statistics.median(step["step_ns"] for step in truth))

    def test_a_comparison_sees_slower_kernels_behind_equal_markers(self) -> None:
        base, base_truth = self.job("gpu-bound --steps 2")
        new, new_truth = self.job("gpu-bound --steps 2 --speedup device=0.5")
        overall = answer("diff", base, new)["overall"]
        self.assert_near(overall["base_ns"], statistics.mean(step["step_ns"] for step in base_truth))
        self.assert_near(overall["new_ns"], statistics.mean(step["step_ns"] for step in new_truth))

    def test_a_comparison_gives_the_true_effect_of_a_change(self) -> None:
        base, base_truth = self.job("launch-bound --steps 5")
        new, new_truth = self.job("launch-bound --steps 5 --speedup host=0.5")
        overall = answer("diff", base, new)["overall"]
        self.assertEqual(overall["verdict"], "slower")
        self.assert_near(overall["base_ns"], statistics.median(step["step_ns"] for step in base_truth))
        self.assert_near(overall["new_ns"], statistics.median(step["step_ns"] for step in new_truth))

    def test_the_bundled_sample_is_what_the_simulator_writes(self) -> None:
        folder, _ = self.job(SAMPLE_JOB)
        same = gzip.decompress(SAMPLE.read_bytes()) == (folder / "rank-0.json").read_bytes()
        self.assertTrue(same, f"Renew it: simulate_gpu.py {SAMPLE_JOB} -o . && gzip -9n <rank-0.json >{SAMPLE}")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
