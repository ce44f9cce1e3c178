"""Runs scripts/digest_cluster.py and opscope.dask against a real Dask cluster of two workers on loopback."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
import unittest.mock
from pathlib import Path

import opscope.dask
from distributed import Client, LocalCluster
from opscope import _cluster
from opscope._figure import PROGRAM

ROOT = Path(__file__).resolve().parents[2]


class DigestClusterTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cluster = LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0", silence_logs=60
        )
        cls.address = cls.enterClassContext(cluster).scheduler_address

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.traces = [self.folder / f"node {rank}" / f"rank-{rank}.json.gz" for rank in range(3)]
        for trace in self.traces:
            trace.parent.mkdir()
            shutil.copy(ROOT / "tests/data/torch-train.json.gz", trace)

    def digest(self, *options, opscope=PROGRAM):
        arguments = [self.address, f"{self.folder}/**/*.json.gz", self.folder / "out", "--opscope", opscope, *options]
        command = [sys.executable, ROOT / "scripts/digest_cluster.py", *arguments]
        return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)

    def test_reports_a_failure_and_then_does_only_what_is_left(self):
        self.traces[1].write_text("no trace")
        first = self.digest()
        self.assertEqual((first.returncode, first.stdout), (1, "2 digested, 0 already done, 1 failed\n"))
        self.assertIn(str(self.traces[1]), first.stderr)
        shutil.copy(self.traces[0], self.traces[1])
        self.assertEqual(self.digest().stdout, "1 digested, 2 already done, 0 failed\n")
        os.utime(self.traces[2], (0, 0))
        self.assertEqual(self.digest().stdout, "1 digested, 2 already done, 0 failed\n")
        run = json.loads(subprocess.check_output([PROGRAM, "ranks", self.folder / "out", "--json"]))
        self.assertEqual([rank["rank"] for rank in run["ranks"]], [0, 1, 2])

    def test_tries_again(self):
        flaky = self.folder / "flaky"
        flaky.write_text(f'#!/bin/sh\nmkdir "$5.tried" 2>/dev/null && exit 1\nexec "{PROGRAM}" "$@"\n')
        flaky.chmod(0o755)
        self.assertEqual(self.digest("--retries", "0", opscope=flaky).returncode, 1)
        for mark in list(self.folder.glob("*/*.tried")):
            mark.rmdir()
        self.assertEqual(self.digest(opscope=flaky).stdout, "3 digested, 0 already done, 0 failed\n")

    def test_goes_on_when_every_worker_has_been_killed(self):
        killer = self.folder / "killer"
        killer.write_text(f'#!/bin/sh\nmkdir "$5.tried" 2>/dev/null && kill -9 $PPID\nexec "{PROGRAM}" "$@"\n')
        killer.chmod(0o755)
        self.assertEqual(self.digest(opscope=killer).stdout, "3 digested, 0 already done, 0 failed\n")

    def test_a_query_gives_one_table_with_a_row_for_a_bad_file(self):
        self.traces[1].write_text("no trace")
        with Client(self.address) as client, self.assertWarnsRegex(UserWarning, "1 of 3 files failed"):
            table = opscope.dask.sql(client, f"{self.folder}/**/*.json.gz", "select count(*) as n from steps")
        self.assertEqual(table["file"].to_pylist(), list(map(str, self.traces)))
        steps = len(opscope.load(self.traces[0]).summary()["steps"])
        self.assertEqual(table["n"].to_pylist(), [steps, None, steps])
        self.assertEqual(table["error"].is_null().to_pylist(), [True, False, True])

    def test_digests_are_listed_also_when_they_were_there(self):
        with Client(self.address) as client:
            first, again = (opscope.dask.digests(client, f"{self.folder}/*/*.gz", self.folder / "out") for _ in "12")
        self.assertEqual(first, again)
        self.assertEqual([opscope.load(path).format for path in first["digest"].to_pylist()], ["digest"] * 3)

    def test_a_machine_that_stays_away_fails_only_its_own_traces(self):
        with Client(self.address) as client, unittest.mock.patch.object(_cluster, "PATIENCE_SECONDS", 2):
            traces = dict(enumerate(_cluster.find_traces(client, f"{self.folder}/*/*.gz").values()))
            traces[1].machines = {"127.0.0.2"}
            outcomes = dict(_cluster.run_each(client, traces, os.path.basename, [], 0))
        self.assertIsInstance(outcomes.pop(1), TimeoutError)
        self.assertEqual(outcomes, {key: Path(traces[key].path).name for key in (0, 2)})


if __name__ == "__main__":
    unittest.main()
