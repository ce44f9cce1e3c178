"""memory_test.py OPSCOPE: snapshots of a simulated allocator, pickled by Python, give the allocator's own answers."""

import collections
import gzip
import json
import pickle
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from simulate_memory import MIB, simulate


class MemoryTest(unittest.TestCase):
    def saved(self, content: Any, protocol: int = 4) -> Path:
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "snapshot.pickle"
        path.write_bytes(content if isinstance(content, bytes) else pickle.dumps(content, protocol))
        return path

    def answer(self, *arguments: str | Path) -> Any:
        return json.loads(subprocess.check_output([sys.argv[1], *arguments, "--json"], stderr=subprocess.DEVNULL))

    def heap(self, content: Any, protocol: int = 4) -> Any:
        return self.answer("memory", self.saved(content, protocol))["profiles"][0]["memory"][0]

    def findings(self, path: Path) -> dict[str, Any]:
        return {one["id"]: one for one in self.answer("summary", path)["profiles"][0]["findings"]}

    def refusal(self, content: Any) -> str:
        run = subprocess.run([sys.argv[1], "memory", self.saved(content)], capture_output=True, text=True, timeout=20)
        self.assertEqual(run.returncode, 2)
        return run.stderr

    def test_the_peak_and_its_sites_are_the_allocators_own(self) -> None:
        for seed in range(4):
            with self.subTest(seed=seed):
                allocator = simulate("leak", steps=3, seed=seed)
                heap = self.heap(allocator.snapshot())
                self.assertEqual(heap["peak_bytes"], allocator.peak_bytes)
                self.assertEqual(heap["peak_block_bytes"], allocator.peak_block_bytes)
                self.assertEqual({one["site"]: one["bytes"] for one in heap["sites_at_peak"]}, allocator.sites_at_peak)

    def test_a_history_that_starts_late_has_the_same_peak(self) -> None:
        allocator = simulate("leak")
        del allocator.entries[: len(allocator.entries) * 3 // 7]
        heap = self.heap(allocator.snapshot())
        self.assertGreater(heap["start_bytes"], 0)
        self.assertEqual(heap["peak_bytes"], allocator.peak_bytes)

    def test_each_protocol_and_packing_give_the_same(self) -> None:
        snapshot = simulate("healthy", steps=2).snapshot()
        expected = self.heap(snapshot)
        for protocol in (2, 3, 5):
            self.assertEqual(self.heap(snapshot, protocol), expected)
        self.assertEqual(self.heap(gzip.compress(pickle.dumps(snapshot))), expected)

    def test_a_leak_is_named_by_its_site_also_in_a_digest(self) -> None:
        path = self.saved(simulate("leak").snapshot())
        growth = self.findings(path)["memory-growth"]
        self.assertIn("model.py:52", growth["text"])
        self.assertIn("384\xa0MiB a step", growth["title"])
        subprocess.check_call([sys.argv[1], "digest", path, "-o", path.with_name("digest")])
        self.assertEqual(self.findings(path.with_name("digest"))["memory-growth"], growth)

    def test_a_healthy_run_has_no_finding(self) -> None:
        self.assertEqual(self.findings(self.saved(simulate("healthy").snapshot())), {})

    def test_running_out_tells_too_little_memory_from_holes(self) -> None:
        full = self.findings(self.saved(simulate("healthy", capacity_mib=4096).snapshot()))["out-of-memory"]
        self.assertIn("model.py:21", full["text"])
        self.assertIn("would not fit", full["advice"])
        holes = self.findings(self.saved(simulate("fragmented", capacity_mib=1536).snapshot()))["out-of-memory"]
        self.assertIn("992\xa0MiB was stranded", holes["text"])
        self.assertIn("expandable_segments", holes["advice"])

    def test_holes_at_the_peak_are_a_finding(self) -> None:
        finding = self.findings(self.saved(simulate("fragmented").snapshot()))["fragmentation"]
        self.assertIn("992\xa0MiB", finding["title"])
        self.assertEqual(finding["count"], 8)

    def test_diff_shows_the_site_that_grew(self) -> None:
        early, late = (self.saved(simulate("leak", steps=steps).snapshot()) for steps in (3, 5))
        text = subprocess.check_output([sys.argv[1], "diff", early, late], text=True)
        self.assertRegex(text, "^Peak of GPU 0.* to ")
        rows = self.answer("diff", early, late)["ops"]
        grown = {one["name"]: one["new"] - one["base"] for one in rows if one["verdict"] != "same"}
        self.assertEqual(grown["model.py:52 at the dump of GPU 0"], 2 * 384 * MIB)
        self.assertNotIn("model.py:9 at the dump of GPU 0", grown)

    def test_a_pickle_that_imports_is_refused_by_name(self) -> None:
        self.assertIn("STACK_GLOBAL", self.refusal({"segments": collections.OrderedDict()}))
        self.assertIn("pickle", self.refusal(collections.OrderedDict(weight=1)))

    def test_a_cut_snapshot_is_refused(self) -> None:
        whole = pickle.dumps(simulate("healthy", steps=1).snapshot())
        for length in range(100, len(whole), len(whole) // 20):
            self.assertIn("cut short", self.refusal(whole[:length]))

    def test_a_list_that_holds_itself_ends(self) -> None:
        snapshot = simulate("healthy", steps=1).snapshot()
        peak = self.heap(snapshot)["peak_bytes"]
        for items in (snapshot["segments"], snapshot["device_traces"][0], snapshot["device_traces"][0][1]["frames"]):
            items.append(items)
        self.assertEqual(self.heap(snapshot)["peak_bytes"], peak)

    def test_sharing_that_multiplies_the_work_is_refused(self) -> None:
        entries = [{"action": "snapshot", "size": 0}] * 5000
        self.assertIn("shared values", self.refusal({"segments": [], "device_traces": [entries] * 5000}))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
