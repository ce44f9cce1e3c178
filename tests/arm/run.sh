#!/usr/bin/env bash
# Cross-builds the model for 64-bit Arm, as in Grace machines, and runs its tests under qemu-user.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "$0")/../../packaging/setup.sh"

install_packages build arm
work=$ROOT/build/arm
sysroot=$work/sysroot
if [[ ! -d $sysroot ]]; then
  mkdir -p "$work"
  # The same release as this system's, whose protoc and moc write the generated code.
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  libraries=$(packages_for build | grep -- -dev$ | grep -v -e libgl -e svg | paste -sd,)
  mmdebstrap --variant=extract --architectures=arm64 --skip=check/qemu --include="$libraries,libc6-dev" "$release" "$sysroot.new"
  # Absolute links would lead out of it.
  find "$sysroot.new" -type l -lname '/*' | while read -r link; do
    ln -sfnr "$sysroot.new$(readlink "$link")" "$link"
  done
  mv "$sysroot.new" "$sysroot"
fi

libraries=$sysroot/usr/lib/aarch64-linux-gnu
export PKG_CONFIG_LIBDIR=$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$sysroot
cmake -S "$ROOT" -B "$work/build" --preset release --log-level=WARNING -DOPSCOPE_PROGRAM=OFF \
  -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
  -DCMAKE_SYSROOT="$sysroot" -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER \
  -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$libraries:$sysroot/lib/aarch64-linux-gnu" \
  -DQT_HOST_PATH=/usr -DQT_HOST_PATH_CMAKE_DIR="/usr/lib/$(gcc -dumpmachine)/cmake" \
  -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;$sysroot"
cmake --build "$work/build" --parallel "$(nproc)" --target model_tests
ctest --test-dir "$work/build" --parallel "$(nproc)" --output-on-failure --no-tests=error
