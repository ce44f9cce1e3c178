#!/usr/bin/env bash
# Makes docs/pictures again from the bundled samples. They are also what the screenshot tests expect, so look at each.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "$0")/../packaging/setup.sh"

install_packages build
build pages_test
OPSCOPE_RENEW_PICTURES=1 ctest --test-dir "$ROOT/build/release" --output-on-failure --tests-regex pages_test
