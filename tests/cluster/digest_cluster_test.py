"""Runs scripts/digest_cluster.py against a real Dask cluster of two workers on loopback. It needs Dask."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from distributed import LocalCluster

ROOT = Path(__file__).resolve().parents[2]
OPSCOPE = ROOT / "build/release/bin/opscope"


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

    def digest(self, *options, opscope=OPSCOPE):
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
        run = json.loads(subprocess.check_output([OPSCOPE, "ranks", self.folder / "out", "--json"]))
        self.assertEqual([rank["rank"] for rank in run["ranks"]], [0, 1, 2])

    def test_tries_again(self):
        flaky = self.folder / "flaky"
        flaky.write_text(f'#!/bin/sh\nmkdir "$5.tried" 2>/dev/null && exit 1\nexec "{OPSCOPE}" "$@"\n')
        flaky.chmod(0o755)
        self.assertEqual(self.digest("--retries", "0", opscope=flaky).returncode, 1)
        for mark in list(self.folder.glob("*/*.tried")):
            mark.rmdir()
        self.assertEqual(self.digest(opscope=flaky).stdout, "3 digested, 0 already done, 0 failed\n")


if __name__ == "__main__":
    unittest.main()
