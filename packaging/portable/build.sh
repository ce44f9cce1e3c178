#!/usr/bin/env bash
# Makes a wheel and a tarball in build/dist that bring all that they need, for x86-64 with glibc 2.28 or later.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "$0")/../setup.sh"

platform=manylinux_2_28_x86_64
most_bytes=80000000
work=$ROOT/build/portable
tools=$work/tools
dist=$ROOT/build/dist
command -v micromamba >/dev/null || { echo "This needs micromamba, which installs the compilers." >&2 && exit 2; }
install_packages portable
[[ -d $tools ]] && verb=install || verb=create
micromamba "$verb" --yes --quiet --prefix "$tools" --override-channels --channel conda-forge --file "$ROOT/packaging/portable/tools.txt"

export PATH=$tools/bin:$PATH CONDA_PREFIX=$tools CXX=$tools/bin/x86_64-conda-linux-gnu-c++ PKG_CONFIG_LIBDIR=$tools/lib/pkgconfig
rm -rf "$work/plain" "$work/tree" "$dist"
mkdir -p "$dist"
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) pip wheel --verbose --no-build-isolation --no-deps --wheel-dir "$work/plain" \
  --config-settings build-dir="$work/build" "$ROOT"
wheel unpack --dest "$work/tree" "$work"/plain/*.whl
tree=$(echo "$work"/tree/opscope-*)
python -B "$ROOT/packaging/portable/bundle.py" "$tools" "$tree/opscope"

sed -i "s/-linux_x86_64$/-$platform/" "$tree"/*.dist-info/WHEEL
wheel pack --dest-dir "$dist" "$tree"
python -B "$ROOT/packaging/portable/audit.py" "$dist"/*.whl
(($(stat -c %s "$dist"/*.whl) <= most_bytes)) || { echo "The wheel is over $most_bytes bytes." >&2 && exit 1; }

name=$(basename "$tree")
tar --create --gzip --owner=0 --group=0 --file "$dist/$name-linux-x86_64.tar.gz" --directory "$tree/opscope" \
  --transform "s,^,$name/," bin lib share
ls -l "$dist"
