#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs the tests. Arguments go to ctest.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "$0")/../packaging/setup.sh"

install_packages build package test
configure_with_python
build all
cd "$ROOT"
ctest --preset release --parallel "$(nproc)" "$@"
