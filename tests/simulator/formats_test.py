"""formats_test.py OPSCOPE: one job gives the same answers whichever profiler's format it is written in."""

import gzip
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from options import parse_options
from scenarios import SCENARIOS
from simulate_gpu import SLOW_RANK, WRITERS, simulate

CHANGES = ["--speedup", "class:matmul=3", "--speedup", "host=1.5"]


def answer(*arguments: str | Path, piped: bytes | None = None) -> Any:
    return json.loads(subprocess.check_output([sys.argv[1], *arguments, "--json"], input=piped))


def only(rows: list[dict[str, Any]], *keys: str) -> list[list[Any]]:
    return [[row.get(key) for key in keys] for row in rows]


class FormatsTest(unittest.TestCase):
    def capture(self, scenario: str, form: str) -> Path:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        words = [scenario, "--steps", "4", "--sync-records", "--format", form, "-o", str(folder)]
        simulate(parse_options(words, SCENARIOS, None))
        return folder if form == "chrome-json" else folder / f"job.{form}"

    def test_one_rank_has_the_same_steps_findings_and_predictions(self) -> None:
        def gist(path: Path) -> Any:
            (profile,) = answer("summary", path)["profiles"]
            operators = answer("ops", path, "--by", "operator")["profiles"][0]["ops"]
            return {
                "steps": profile["steps"],
                "findings": only(profile["findings"], "id", "cost_ns", "count"),
                "device": profile["device"],
                "idle": profile["idle_causes"],
                # Only Kineto repeats a wait as a span of the device.
                "operators": only([row for row in operators if row["section"] != "device-spans"], "name", "self_ns"),
                "predicted": only(answer("whatif", path, *CHANGES)["steps"], "name", "predicted_ns"),
            }

        for scenario in (name for name, one in SCENARIOS.items() if one.ranks == 1):
            expected = gist(self.capture(scenario, "chrome-json"))
            for form in WRITERS:
                for part, value in gist(self.capture(scenario, form)).items():
                    with self.subTest(scenario=scenario, form=form, part=part):
                        self.assertEqual(value, expected[part])

    def test_processes_are_ranks(self) -> None:
        for scenario in ("straggler", "fsdp"):
            traces = self.capture(scenario, "chrome-json")
            expected = answer("whatif", traces, *CHANGES)
            findings = only(answer("summary", traces)["profiles"][0]["findings"], "id")
            for form in WRITERS:
                with self.subTest(scenario=scenario, form=form):
                    job = self.capture(scenario, form)
                    self.assertEqual(answer("ranks", job)["straggler"], SLOW_RANK if scenario == "straggler" else None)
                    self.assertCountEqual(only(answer("summary", job)["profiles"][0]["findings"], "id"), findings)
                    result = answer("whatif", job, *CHANGES)
                    # Ranks in files of their own are aligned by their collectives, which end up to 1 us apart.
                    self.assertAlmostEqual(result["predicted_ns"], expected["predicted_ns"], delta=2000)
                    self.assertEqual(result["ranks"], 4)
                    if form != "perfetto":
                        self.assertEqual(result["edges"]["recorded_waits"], expected["edges"]["recorded_waits"])

    def test_a_run_compares_with_itself_in_another_format(self) -> None:
        trace = self.capture("launch-bound", "chrome-json") / "rank-0.json"
        result = answer("diff", trace, self.capture("launch-bound", "nsys"))
        self.assertEqual({op["verdict"] for op in result["ops"]}, {"same"})

    def test_packed_piped_converted_or_digested_it_stays_the_same(self) -> None:
        def gist(result: Any) -> Any:
            (profile,) = result["profiles"]
            return profile["steps"], profile["device"], only(profile["ops"], "name", "self_ns")

        for form in WRITERS:
            with self.subTest(form):
                job = self.capture("input-bound", form)
                expected = gist(answer("summary", job))
                self.assertEqual([path.name for path in job.parent.iterdir()], [job.name])
                self.assertEqual(gist(answer("summary", job.parent)), expected)
                self.assertEqual(gist(answer("summary", "-", piped=gzip.compress(job.read_bytes()))), expected)
                for command, name in (("convert", "new.json"), ("digest", "new.opdigest")):
                    subprocess.run([sys.argv[1], command, job, "-o", job.with_name(name)], check=True)
                    self.assertEqual(gist(answer("summary", job.with_name(name))), expected)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
