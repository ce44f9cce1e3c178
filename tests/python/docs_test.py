"""The examples in the manual's first page, and in those on SQL and Python, run, on the samples."""

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import opscope
from distributed import LocalCluster

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "resources/samples"


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL)


class DocsTest(unittest.TestCase):
    def test_the_first_page_prints_what_it_shows(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        environment = {**os.environ, "PATH": f"{Path(opscope.__file__).parent / 'bin'}:{os.environ['PATH']}"}
        steps = re.findall(r"^\$ (.*)\n((?:[^$\n].*\n|\n)*)", "".join(examples("start.md", "console")), re.MULTILINE)
        self.assertGreater(len(steps), 6)
        for command, shown in steps:
            printed = subprocess.check_output(command, shell=True, cwd=folder, env=environment, text=True)
            expected = shown.removesuffix("...\n")
            printed = printed.replace("\N{NO-BREAK SPACE}", " ")
            self.assertEqual(printed if expected == shown else printed[: len(expected)], expected)

    def test_each_query_has_rows(self):
        profile = opscope.load(SAMPLES / "pytorch-gpu-synthetic.json.gz")
        queries = examples("sql.md", "sql")
        self.assertGreater(len(queries), 3)
        for query in queries:
            self.assertGreater(len(profile.sql(query)), 0, query)

    def test_the_page_names_each_column_of_slices_and_each_function(self):
        profile = opscope.load(SAMPLES / "ruy-768.trace")
        page = (ROOT / "docs/sql.md").read_text()
        for name in profile.table("slices").columns + re.findall(r"^  (\w+\(.*?\))", profile.tables(), re.MULTILINE):
            self.assertIn(f"`{name}`", page)

    def test_the_python_runs_from_top_to_bottom(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(contextlib.chdir(folder))
        shutil.copy(SAMPLES / "pytorch-gpu-synthetic.json.gz", "trace.json.gz")
        shutil.copy("trace.json.gz", "baseline.json.gz")
        shutil.copytree(SAMPLES / "pytorch-ddp", "job")
        cluster = LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0", silence_logs=60)
        names = {"scheduler": self.enterContext(cluster).scheduler_address}
        for example in examples("python.md", "python"):
            exec(example, names)
        self.assertEqual(names["times"].num_rows, 4)
        self.assertEqual(len(list(folder.glob("digests/*.opdigest"))), 4)
        self.assertTrue((folder / "step.pdf").exists() and (folder / "slices.parquet").exists())


if __name__ == "__main__":
    unittest.main()
