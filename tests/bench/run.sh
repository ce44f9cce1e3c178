#!/usr/bin/env bash
# run.sh [PART...] measures loading and painting beside their baselines; see docs/performance.md.
# The inputs are kept in OPSCOPE_BENCH_DIR. Missing ones are captured with the programs in OPSCOPE_PRODUCERS.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "$0")/../../packaging/setup.sh"

inputs=${OPSCOPE_BENCH_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/opscope/bench}
producers=${OPSCOPE_PRODUCERS:-$ROOT/../shared/producers}
install_packages build bench
gpu_trace=${OPSCOPE_GPU_TRACE:-$ROOT/../shared/corpus/chrome/gpu/a100-nccl.json.gz}
tpu_profile=${OPSCOPE_TPU_PROFILE:-$ROOT/../shared/corpus/xspace/tpu_v6e_4chip.xplane.pb}
configure_with_python
build opscope _core bare_scan bare_select full_parse frame_bench launch_bench page_bench scale_bench

if [[ ! -s $inputs/torch.json || ! -s $inputs/jax.xplane.pb ]]; then
  [[ -d $producers ]] || { echo "Put torch.json and jax.xplane.pb into $inputs, or set OPSCOPE_PRODUCERS." >&2 && exit 2; }
  python3 -m venv "$inputs/venv"
  "$inputs/venv/bin/pip" install --quiet jax optax torch xprof xprof-rs HolisticTraceAnalysis
  "$inputs/venv/bin/python" "$producers/torch_train.py" "$inputs/torch.json" --steps 760 >&2
  "$inputs/venv/bin/python" "$producers/jax_transformer.py" "$inputs/jax.xplane.pb" --steps 1600 --devices 4 >&2
fi
[[ ! -x $inputs/venv/bin/python ]] || export OPSCOPE_PEERS_PYTHON=${OPSCOPE_PEERS_PYTHON:-$inputs/venv/bin/python}
python3 -B "$ROOT/tests/bench/measure.py" "$ROOT/build/release/bin" "$inputs" "$gpu_trace" "$tpu_profile" "$@"
