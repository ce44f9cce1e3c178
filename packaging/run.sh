#!/usr/bin/env bash
# Installs what is missing, builds opscope, and opens the given profiles or else a sample.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "$0")/setup.sh"

install_packages build
build opscope manual
opscope=$ROOT/build/release/bin/opscope
(($# > 0)) || set -- "$ROOT/resources/samples/pytorch-transformer.json.gz"

if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
  exec "$opscope" "$@"
fi
"$opscope" summary "$@"
"$opscope" export "$1" --view timeline -o opscope-timeline.png
echo
echo "There is no display, so the timeline is in $PWD/opscope-timeline.png"
