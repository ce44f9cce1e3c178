#!/usr/bin/env bash
# lint.sh PYTHON: ruff on all Python, and mypy on all but its tests.
set -euo pipefail
cd "$(dirname "$0")/../.."

"$1" -m ruff check --cache-dir build/ruff .ci packaging python scripts tests
"$1" -m ruff format --check --cache-dir build/ruff .ci packaging python scripts tests
"$1" -m mypy --cache-dir build/mypy .ci/{layers,tidy}.py packaging/*/*.py python/opscope scripts/*.py tests/{bench,runner,simulator}/*.py
