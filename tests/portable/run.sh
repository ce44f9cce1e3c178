#!/usr/bin/env bash
# Tries build/dist as an ordinary user of bare Debian systems: run.sh [RELEASE...]. It needs root, for chroot.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "$0")/../../packaging/setup.sh"

install_packages bare
(($# > 0)) || set -- bullseye trixie
display=77

# inside COMMAND: in the system under test, which has no X, GL or font library.
inside() {
  # shellcheck disable=SC2016
  unshare --mount sh -ec 'mount -t proc proc "$1/proc"; mount --rbind /dev "$1/dev"
    mount --bind /tmp/.X11-unix "$1/tmp/.X11-unix"
    exec chroot --userspec=1000:1000 "$1" env -i HOME=/home/user PATH=/usr/bin:/bin bash -euo pipefail -c "cd; $2"' sh "$system" "$1"
}

# check_window PROGRAM NAME: it opens a sample, shows its timeline and quits, without a word on standard error.
check_window() {
  inside "DISPLAY=:$display $1 trace.json.gz --view timeline 2>errors" &
  local program=$! window
  window=$(timeout 60 xdotool search --sync --onlyvisible --name 'trace.json.gz - opscope')
  echo "$2: its window is up after $((SECONDS - started)) s"
  xdotool windowfocus --sync "$window" sleep 2
  import -window "$window" "$ROOT/build/bare/$release-$2.png"
  xdotool key ctrl+q
  wait "$program"
  if grep . "$system/home/user/errors"; then return 1; fi
}

check_commands() {
  inside "$1 summary trace.json.gz | grep 'Waiting for input'
    $1 export trace.json.gz --view timeline -o figure.png
    $1 report trace.json.gz -o report.pdf && grep -qa 'Inter' report.pdf
    $1 workspace trace.json.gz --note 1ms:2ms=Here --pack -o packed.opscope
    $1 sql packed.opscope --csv --query 'select count(*) from steps' | grep -x 4"
}

Xvfb ":$display" -screen 0 1500x950x24 -nolisten tcp 2>/dev/null &
trap 'kill $(jobs -p)' EXIT
export DISPLAY=:$display
for release; do
  system=$ROOT/build/bare/$release
  if [[ ! -d $system ]]; then
    debootstrap --variant=minbase --include=python3-venv "$release" "$system.new" >/dev/null
    mv "$system.new" "$system"
  fi
  if find "$system/usr/lib" -name 'libX11*' -o -name 'libGL*' -o -name 'libfontconfig*' | grep .; then exit 1; fi
  rm -rf "$system/home/user"
  mkdir -p "$system/home/user" "$system/tmp/.X11-unix"
  cp "$ROOT"/build/dist/* "$system/home/user"
  cp "$ROOT/resources/samples/pytorch-gpu-synthetic.json.gz" "$system/home/user/trace.json.gz"
  chown -R 1000:1000 "$system/home/user"

  echo "== $release: $(inside 'python3 --version')"
  started=$SECONDS
  inside 'python3 -m venv env && env/bin/pip install --quiet --no-index ./*.whl'
  check_window env/bin/opscope wheel
  check_commands env/bin/opscope
  inside 'env/bin/python -c "
import opscope
profile = opscope.load(\"trace.json.gz\")
assert len(profile.sql(\"select * from steps\")) == 4
profile.figure(\"timeline\").save(\"figure.svg\")"'

  started=$SECONDS
  inside 'rm -r env && mkdir tree && tar xf ./*.tar.gz -C tree --strip-components=1'
  check_window tree/bin/opscope tarball
  check_commands tree/bin/opscope
done
"$ROOT/tests/portable/neighbours.sh"
echo "All passed. The windows' pictures are in build/bare."
