#!/usr/bin/env bash
# Imports the wheel's package beside PySide and protobuf, before and after them.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "$0")/../../packaging/setup.sh"

install_packages build test
environment=$ROOT/build/bare/neighbours
[[ -d $environment ]] || python3 -m venv "$environment"
"$environment/bin/pip" install --quiet --disable-pip-version-check PySide6-Essentials protobuf pyarrow
"$environment/bin/pip" install --quiet --disable-pip-version-check --force-reinstall --no-deps "$ROOT"/build/dist/*.whl
for order in before after; do
  QT_QPA_PLATFORM=offscreen "$environment/bin/python" - "$order" "$ROOT/resources/samples/jax-transformer.xplane.pb.gz" <<'PYTHON'
import ctypes
import ctypes.util
import os
import sys

environment = dict(os.environ)
if sys.argv[1] == "before":
    import opscope
# As TensorFlow does it: their symbols come before those of any module.
for name in ("stdc++", "protobuf", "re2", "sqlite3"):
    ctypes.CDLL(ctypes.util.find_library(name), ctypes.RTLD_GLOBAL)

from google.protobuf import struct_pb2
from PySide6 import QtWidgets

application = QtWidgets.QApplication([])

import opscope
import pyarrow

profile = opscope.load(sys.argv[2])
assert pyarrow.table(profile.sql("select * from slices where matches(id, '/dot/')")).num_rows > 0
assert profile.figure("timeline")._repr_png_().startswith(b"\x89PNG")
try:
    profile.sql("select nothing")
    sys.exit("A bad query passed")
except opscope.Error:
    pass
assert not QtWidgets.QLabel("text").grab().isNull()
assert struct_pb2.Value.FromString(struct_pb2.Value(string_value="x").SerializeToString()).string_value == "x"
assert {name: value for name, value in os.environ.items() if not name.startswith("PYSIDE")} == environment
print("Imported", sys.argv[1], "its neighbours, all work.")
PYTHON
done
