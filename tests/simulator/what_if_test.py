"""what_if_test.py OPSCOPE: a prediction from one run is what the simulator measures when it runs with the change."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from options import parse_options
from scenarios import SCENARIOS
from simulate_gpu import SLOW_RANK, simulate

OVERALL_TOLERANCE = 0.02
STEP_TOLERANCE = 0.03
STEPS = "--steps 4"

CHANGES = [
    f"--speedup {change}"
    for change in (
        *("host=2", "host=inf", "launch=inf", "device=2", "device=0.5", "class:matmul=3", "op:aten::gelu=inf"),
        "host=1.5 --speedup class:elementwise=4",
    )
]
LOADER = ["--speedup op:DataLoader=inf"]
SYNCS = ["--remove-sync aten::item"]
COMM = ["--speedup class:comm=2", "--speedup class:comm=inf", "--speedup class:comm=0.5"]
OWN_CHANGES = {
    "launch-bound": ["--speedup op:evaluate_function=2"],
    "gpu-bound": LOADER,
    "input-bound": LOADER + SYNCS,
    "sync-in-loop": SYNCS,
    "graph-decode": ["--remove-sync cudaEventSynchronize"],
    "ddp": COMM + SYNCS,
    "straggler": [*COMM, f"--like-median {SLOW_RANK}"],
    "fsdp": COMM,
}
# Each way of recording has a seed of its own.
RECORDINGS = ["--seed 11", "--seed 12 --sync-records", "--seed 13 --whole-us"]


def answer(*arguments: str | Path) -> Any:
    return json.loads(subprocess.run([sys.argv[1], *arguments, "--json"], stdout=subprocess.PIPE, check=True).stdout)


def true_steps(line: str) -> list[int]:
    words = line.replace(f"--like-median {SLOW_RANK}", "--no-straggler").split()
    return [step["step_ns"] for step in simulate(parse_options(words, SCENARIOS, None))]


class WhatIfTest(unittest.TestCase):
    def capture(self, job: str) -> Path:
        folder = self.enterContext(tempfile.TemporaryDirectory())
        true_steps(f"{job} -o {folder}")
        return Path(folder)

    def check(self, job: str, folder: Path, change: str) -> None:
        predicted = [step["predicted_ns"] for step in answer("whatif", folder, *change.split())["steps"]]
        truth = true_steps(f"{job} {change}")
        self.assertAlmostEqual(sum(predicted), sum(truth), delta=sum(truth) * OVERALL_TOLERANCE)
        for got, true in zip(predicted, truth, strict=True):
            self.assertAlmostEqual(got, true, delta=true * STEP_TOLERANCE)

    def assert_warns(self, result: Any, words: str) -> None:
        self.assertIn(words, " ".join(result["warnings"]))

    def test_predictions_come_true(self) -> None:
        for name, own in OWN_CHANGES.items():
            for recording in RECORDINGS:
                job = f"{name} {STEPS} {recording}"
                folder = self.capture(job)
                for change in CHANGES + own:
                    with self.subTest(job=job, change=change):
                        self.check(job, folder, change)

    def test_the_path_adds_up_and_leaves_nothing_unexplained(self) -> None:
        for name in SCENARIOS:
            with self.subTest(name):
                for step in answer("path", self.capture(f"{name} {STEPS}"))["steps"]:
                    self.assertEqual(sum(step["kinds"].values()), step["measured_ns"])
                    self.assertEqual(sum(op["path_ns"] for op in step["ops"]), step["measured_ns"])
                    self.assertEqual(step["kinds"]["unexplained"], 0)

    def test_waits_that_never_held_a_stream_up_need_their_records(self) -> None:
        job = f"fsdp {STEPS} --seed 14 --speedup host=0.12"
        folder = self.capture(f"{job} --sync-records")
        for change in CHANGES + COMM:
            with self.subTest(change):
                self.check(job, folder, change)
        self.assertNotIn("inferred", " ".join(answer("path", folder)["warnings"]))
        self.assert_warns(answer("whatif", self.capture(job), "--speedup", "host=inf"), "enable_cuda_sync_events")

    def test_contention_is_warned_of(self) -> None:
        folder = self.capture(f"ddp {STEPS} --contention 1.2")
        self.assert_warns(answer("whatif", folder, "--speedup", "class:comm=2"), "slow each other")

    def test_missing_ranks_are_warned_of(self) -> None:
        for name in ("ddp", "straggler"):
            folder = self.capture(f"{name} {STEPS}")
            self.assertNotIn("not here", " ".join(answer("path", folder)["warnings"]))
            for some in (["rank-0.json"], ["rank-0.json", "rank-1.json"]):
                self.assert_warns(answer("path", *(folder / file for file in some)), "ranks that are not here")

    def test_the_best_suggestion_is_the_cause(self) -> None:
        for name, cause in [("launch-bound", "host=inf"), ("gpu-bound", "class:matmul=2")]:
            self.assertEqual(answer("whatif", self.capture(f"{name} {STEPS}"))["suggestions"][0]["change"], cause)

    def test_findings_are_priced_only_when_asked(self) -> None:
        for name, finding, change in [
            ("input-bound", "input-bound", LOADER[0]),
            ("straggler", "straggler", f"--like-median {SLOW_RANK}"),
        ]:
            folder = self.capture(f"{name} {STEPS}")
            plain, priced = (
                next(
                    one for one in answer("summary", folder, *flags)["profiles"][0]["findings"] if one["id"] == finding
                )
                for flags in ([], ["--replay"])
            )
            self.assertNotIn("predicted_ns", plain)
            truth = true_steps(f"{name} {STEPS} {change}")[1:]
            mean = sum(truth) / len(truth)
            self.assertAlmostEqual(priced["predicted_ns"], mean, delta=mean * OVERALL_TOLERANCE)

    def test_a_converted_trace_keeps_its_recorded_waits(self) -> None:
        folder = self.capture(f"fsdp {STEPS} --sync-records")
        subprocess.run([sys.argv[1], "convert", folder / "rank-0.json", "-o", folder / "new.json"], check=True)
        before, after = (answer("whatif", folder / name, *COMM[0].split()) for name in ("rank-0.json", "new.json"))
        self.assertGreater(before["edges"]["recorded_waits"], 0)
        self.assertEqual((after["edges"], after["steps"]), (before["edges"], before["steps"]))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
