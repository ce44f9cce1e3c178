"""runner_test.py OPSCOPE: a case that is wrong, or that checks nothing, must not pass."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

RUNNER = Path(__file__).with_name("run_cases.py")
TRACE = [{"ph": "X", "name": "gemm", "pid": 1, "tid": 1, "ts": 0, "dur": 2}, {"ph": "B", "name": "unended", "ts": 1}]
RIGHT = {"why": "One call.", "args": ["summary", "--json"], "expect": {"profiles.0.ops[name=gemm].self_ns": 2000}}


def run(case_file: str | None) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "trace").write_text(json.dumps(TRACE))
        if case_file is not None:
            Path(folder, "trace.case.json").write_text(case_file)
        return subprocess.run([sys.executable, "-B", RUNNER, sys.argv[1], folder], capture_output=True, text=True)


class RunnerTest(unittest.TestCase):
    def assert_fails(self, case_file: str | None, message: str) -> None:
        with self.subTest(case_file):
            result = run(case_file)
            self.assertEqual(result.returncode, 1)
            self.assertIn(message, result.stdout + result.stderr)

    def assert_unmet(self, path: str, want: Any, message: str) -> None:
        self.assert_fails(json.dumps(RIGHT | {"expect": {f"profiles.0.{path}": want}}), message)

    def test_each_case_has_a_named_result(self) -> None:
        result = run(json.dumps([RIGHT, RIGHT | {"why": "Refused.", "exit": 2}]))
        self.assertRegex(result.stdout, r"PASS \w+/trace #1 \(summary\): One call")
        self.assertRegex(result.stdout, r"FAIL \w+/trace #2 \(summary\): Refused")
        self.assertEqual(result.returncode, 1)

    def test_what_is_known_may_be_absent(self) -> None:
        absent = {"steps": None, "steps.#": 0, "ops[name=unended].#": 0, "findings[id=device-idle]": None}
        result = run(json.dumps(RIGHT | {"expect": {f"profiles.0.{path}": want for path, want in absent.items()}}))
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_a_wrong_value_fails(self) -> None:
        wrong = [2001, 2000.001, "2000", None, {"near": 2100, "within": 0.01}, {"at_most": 1999}, {"at_least": 2001}]
        for want in [*wrong, {"contains": "3"}, {"at_lest": 1}, {"at_least": 1, "at_mots": 2}, {}]:
            self.assert_unmet("ops.0.self_ns", want, "2000, expected")
        self.assert_unmet("ops.0.count", True, "1, expected")
        self.assert_unmet("ops.*.name", ["gemm", "gemm"], "['gemm'], expected")

    def test_a_misspelt_path_is_not_absent(self) -> None:
        self.assert_unmet("stesp", None, "stesp is none of")
        self.assert_unmet("stesp.#", 0, "stesp is none of")
        self.assert_unmet("ops.1", None, "no row 1")
        self.assert_unmet("ops[nmae=gemm].#", 0, "no row has the key nmae")
        self.assert_unmet("ops[name=gemmm].#", 0, "no row has the name gemmm")
        self.assert_unmet("ops[name=unended].flops", None, "nothing before flops")
        self.assert_unmet("findings[id=device-idel].#", 0, "no row has the id device-idel")

    def test_a_malformed_case_fails(self) -> None:
        self.assert_fails(json.dumps(RIGHT | {"exti": 2}), "exti")
        self.assert_fails(json.dumps(RIGHT | {"expect": {}}), "expects nothing")
        self.assert_fails(json.dumps(RIGHT | {"input": "mislaid", "exit": 2}), "FileNotFoundError")
        self.assert_fails(json.dumps(RIGHT | {"simulate": ["no-such-job"]}), "no-such-job")
        self.assert_fails(json.dumps(RIGHT)[:-1] + ', "why": "Again."}', "doubled")

    def test_finding_no_case_fails(self) -> None:
        self.assert_fails(None, "holds no *.case.json")
        self.assert_fails("[]", "holds no case")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
