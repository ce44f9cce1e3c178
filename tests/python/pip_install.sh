#!/usr/bin/env bash
# Installs the last commit with pip into a fresh environment, and uses it there. It builds everything anew.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "$0")/../../packaging/setup.sh"

install_packages build test
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
python3 -m venv environment
environment/bin/pip install --quiet "git+file://$ROOT" pyarrow
cp "$ROOT/resources/samples/pytorch-gpu-synthetic.json.gz" trace.json.gz
environment/bin/opscope summary trace.json.gz | grep "Waiting for input"
environment/bin/python - <<'PYTHON'
import pathlib

import opscope
import pyarrow

profile = opscope.load("trace.json.gz")
assert pyarrow.table(profile.sql("select count(*) as steps from steps")).to_pylist() == [{"steps": 4}]
profile.figure("timeline").save("figure.pdf")
assert pathlib.Path("figure.pdf").read_bytes().startswith(b"%PDF")
print("The installed package works:", opscope.__file__)
PYTHON
