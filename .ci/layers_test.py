"""The check of layers must be able to fail."""

import unittest
from pathlib import Path

from layers import faults_in, layers_of

LAYERS = layers_of(Path(__file__).resolve().parent.parent)


class LayersTest(unittest.TestCase):
    def test_an_include_may_point_down(self):
        self.assertEqual(faults_in("model/digest/a.h", '#include "model/profile/op.h"\n#include <map>', LAYERS), [])

    def test_each_kind_of_fault_is_found(self):
        for path, text in [
            ("model/profile/a.h", '#include "model/digest/digest.h"'),
            ("model/session/a.h", "#include <QString>"),
            ("views/cards/a.h", '#include "views/pages/ops/ops_spec.h"'),
            ("views/pages/ops/a.h", '#include "app/cli/invocation.h"'),
            ("model/loose/a.h", ""),
        ]:
            with self.subTest(path):
                self.assertEqual(len(faults_in(path, text, LAYERS)), 1)


if __name__ == "__main__":
    unittest.main()
