"""The Python package gives the command line's answers, and its tables reach each library whole."""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

import duckdb
import opscope
import pandas
import polars
import pyarrow

SAMPLES = Path(__file__).resolve().parents[2] / "resources/samples"
TRACE = SAMPLES / "pytorch-gpu-synthetic.json.gz"
ENDLESS = "with recursive n(x) as (select 1 union all select x from n) select count(*) from n"


def command(*words):
    return subprocess.run([sys.executable, "-m", "opscope", *map(str, words)], capture_output=True, text=True)


def answer(*words):
    return json.loads(command(*words, "--json").stdout)


class PackageTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.profile = opscope.load(TRACE)

    def test_the_answers_are_those_of_the_command_line(self):
        self.assertEqual(self.profile.summary(), answer("summary", TRACE)["profiles"][0])
        self.assertEqual(self.profile.whatif(), answer("whatif", TRACE))
        changed = self.profile.whatif(speedup={"op:DataLoader": float("inf")}, remove_sync="aten::item")
        self.assertEqual(changed, answer("whatif", TRACE, "--speedup=op:DataLoader=inf", "--remove-sync=aten::item"))
        pair = [SAMPLES / "pytorch-pair" / name for name in ("base.json.gz", "slower.json.gz")]
        self.assertEqual(opscope.diff(*map(opscope.load, pair), by="operator"), answer("diff", *pair, "--by=operator"))

    def test_every_table_of_every_sample_is_valid_and_equals_its_query(self):
        for sample in SAMPLES.iterdir():
            profile = opscope.load_all(sample)[0]
            for name in ("slices", "ops", "steps", "tracks", "edges", "collectives", "samples", "allocations"):
                with self.subTest(sample=sample.name, table=name):
                    whole = pyarrow.table(profile.table(name))
                    whole.validate(full=True)
                    queried = pyarrow.table(profile.sql(f"select * from {name} limit 300"))
                    self.assertEqual(whole.slice(0, 300).to_pylist(), queried.to_pylist())

    def test_each_library_takes_a_table_also_after_its_profile_has_gone(self):
        slices = opscope.load(TRACE).table("slices")
        query = "select sum(duration_ns) as ns from slices where category = 'kernel'"
        expected = answer("sql", TRACE, "--query", query)["rows"][0]["ns"]
        frame = pandas.DataFrame.from_arrow(slices)
        self.assertEqual(frame[frame.category == "kernel"].duration_ns.sum(), expected)
        self.assertEqual(polars.DataFrame(slices).filter(category="kernel")["duration_ns"].sum(), expected)
        self.assertEqual(duckdb.sql(query).fetchall(), [(expected,)])
        self.assertEqual(len(slices), len(frame))

    def test_a_result_column_takes_its_widest_type(self):
        rows = self.profile.sql("select 1 a, 1 b, 1 c, null d union all select null, 0.5, 'x', null")
        self.assertEqual(
            pyarrow.table(rows).to_pydict(), {"a": [1, None], "b": [1.0, 0.5], "c": ["1", "x"], "d": [None, None]}
        )

    def test_the_ranks_of_a_folder_are_one_profile(self):
        job = opscope.load(SAMPLES / "pytorch-ddp")
        self.assertEqual(pyarrow.table(job.sql("select distinct rank from slices"))["rank"].to_pylist(), [0, 1, 2, 3])
        self.assertIn("straggler", [finding["id"] for finding in job.summary()["findings"]])
        self.assertEqual(opscope.diff(job, job)["ranks"], {"base": 4, "new": 4})
        self.assertEqual(len(opscope.load_all(SAMPLES / "pytorch-ddp")), 4)

    def test_a_file_object_is_read_and_drawn(self):
        profile = opscope.load(io.BytesIO(TRACE.read_bytes()))
        self.assertEqual(profile.summary(), {**self.profile.summary(), "file": "stream"})
        figure = profile.figure("timeline", step=2, title="--a title")
        self.assertTrue(figure._repr_png_().startswith(b"\x89PNG"))
        figure.save(self.folder / "step.svg")
        self.assertIn("--a title", (self.folder / "step.svg").read_text())

    def test_bad_input_raises_with_the_command_lines_message(self):
        (self.folder / "page.json").write_text("<!DOCTYPE html>")
        with self.assertRaises(opscope.Error) as caught:
            opscope.load(self.folder / "page.json")
        self.assertEqual(
            str(caught.exception).split(), command("summary", self.folder / "page.json").stderr.split()[1:]
        )
        for text, call in {
            "load_all": lambda: opscope.load(SAMPLES / "pytorch-pair"),
            "Did you mean slices": lambda: self.profile.table("slice"),
            "nope": lambda: self.profile.sql("select nope from slices"),
            "no data for the view blocks": lambda: self.profile.figure("blocks"),
            "nothing": lambda: self.profile.whatif(speedup={"op:none such": 2}),
            "nonesuch": lambda: opscope.load(TRACE, format="nonesuch"),
        }.items():
            self.assertRaisesRegex(opscope.Error, text, call)

    def test_a_figure_of_a_file_that_has_changed_is_refused(self):
        profile = opscope.load(shutil.copy(TRACE, self.folder))
        shutil.copy(SAMPLES / "ruy-768.trace", profile.file)
        self.assertRaisesRegex(opscope.Error, "has changed", profile.figure, "timeline")

    def test_another_thread_runs_during_a_long_call_and_ctrl_c_ends_it(self):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        self.assertRaises(KeyboardInterrupt, self.profile.sql, ENDLESS)
        self.assertEqual(len(self.profile.sql("select * from steps")), 4)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell starts background jobs with it ignored.
    unittest.main()
