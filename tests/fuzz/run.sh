#!/usr/bin/env bash
# run.sh [SECONDS [PARSER...]] fuzzes each parser under AddressSanitizer and UBSan, for 300 seconds by default.
# The seeds are what the model's tests read. A fault is left in build/fuzz/faults.
# Once it is mended, move it to tests/fuzz/cases, where every test run tries it.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "$0")/../../packaging/setup.sh"

install_packages build fuzz
cd "$ROOT"
work=build/fuzz
[[ -d $work/corpus ]] || OPSCOPE_SEEDS=$ROOT/$work/corpus tests/run.sh -L model
cmake --preset fuzz --log-level=WARNING
cmake --build --preset fuzz --parallel "$(nproc)"

mkdir -p $work/faults
parsers=("${@:2}")
((${#parsers[@]} > 0)) || mapfile -t parsers < <(ls $work/corpus)
export OPSCOPE_THREADS=1 TMPDIR=/dev/shm
printf '%s\n' "${parsers[@]}" | xargs -P "$(nproc)" -I{} sh -c "$work/bin/fuzz_{} $work/corpus/{} \
  -max_total_time=${1:-300} -max_len=8000 -entropic=0 -print_funcs=0 -timeout=10 -artifact_prefix=$work/faults/{}. 2>$work/{}.log \
  && echo {}: \$(tail -n 1 $work/{}.log) || { echo {}: a fault, see $work/{}.log; exit 1; }"
