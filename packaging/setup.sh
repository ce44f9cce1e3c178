# shellcheck shell=bash
# Shared by the project's scripts, which source it. It sets ROOT to the checkout.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_packages PURPOSE...: installs what packages.txt lists for these purposes and the system lacks.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is no Debian or Ubuntu; going on as if what packaging/packages.txt lists were installed." >&2
    return
  fi
  local purpose names package missing=() as_root=()
  while read -r purpose names; do
    [[ " $* " == *" $purpose "* ]] || continue
    for package in $names; do
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
  done <"$ROOT/packaging/packages.txt"
  ((${#missing[@]} > 0)) || return 0
  echo "Installing: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# packages_for PURPOSE: prints what packages.txt lists for it.
packages_for() {
  sed -n "s/^$1 //p" "$ROOT/packaging/packages.txt" | tr ' ' '\n'
}

# configure_with_python: makes build/tools, an environment with what the tests need, and has the package built for it.
configure_with_python() {
  [[ -x $ROOT/build/tools/bin/pip ]] || python3 -m venv "$ROOT/build/tools"
  "$ROOT/build/tools/bin/pip" install --quiet --disable-pip-version-check --requirement "$ROOT/tests/requirements.txt" >&2
  cmake -S "$ROOT" --preset release --log-level=WARNING -DOPSCOPE_PYTHON=ON -DPython_EXECUTABLE="$ROOT/build/tools/bin/python" >&2
}

# build [TARGET...]: configures and builds the release preset. In CI, compiler warnings are errors.
build() {
  (
    cd "$ROOT" || exit
    cmake --preset release --log-level=WARNING ${CI:+-DOPSCOPE_WARNINGS_AS_ERRORS=ON} &&
      cmake --build --preset release --parallel "$(nproc)" --target "${@:-all}"
  ) >&2
}
