#!/usr/bin/env bash
# The packages hold a program that works from anywhere, and valid files for the desktop.
# shellcheck source=tests/program/setup.sh
source "$(dirname "$0")/setup.sh"

cpack --config "$build/CPackConfig.cmake" -B packages >/dev/null
depends=$(dpkg-deb --field packages/*.deb Depends)
[[ $depends == *libqt6widgets6* && $depends == *libarchive* && $depends == *qt6-qpa-plugins* ]]
dpkg-deb --extract packages/*.deb deb
mkdir moved && tar -xzf packages/*.tar.gz -C moved --strip-components 1
cmake --install "$build" --prefix installed >/dev/null
diff <(cd deb/usr && find . | sort) <(cd moved && find . | sort)
diff <(cd installed && find . | sort) <(cd moved && find . | sort)

export PATH=$scratch/moved/bin:$PATH
share=moved/share
[[ $(opscope summary $share/opscope/samples/ruy-768.trace) == *Kernel* ]]
opscope export $share/opscope/samples/pytorch-ddp --view ranks -o ranks.png

desktop-file-validate $share/applications/opscope.desktop
appstreamcli validate --no-net $share/metainfo/*.xml
XDG_DATA_DIRS=$scratch/$share update-mime-database $share/mime
for pattern in '*.xplane.pb' '*.ireeprof'; do
  type=$(grep -xP "[^#:]+:\Q$pattern\E" $share/mime/globs | cut -d: -f1)
  grep -q "^MimeType=.*$type;" $share/applications/opscope.desktop
done

MANWIDTH=100 man --warnings -l $share/man/man1/opscope.1.gz >manual 2>warnings
[[ ! -s warnings ]]
grep -q -e '--fail-over PERCENT' manual

# shellcheck source=packaging/completion.bash
source $share/bash-completion/completions/opscope
completions() {
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _opscope opscope "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
}
[[ $(completions opscope di) == "diff digest" ]]
[[ $(completions opscope diff --fa) == --fail-over ]]
# Its lists of values are the program's own.
for option in --view --by --theme; do
  said=$(opscope export x --view ops -o x.png "$option" '?' 2>&1 || true)
  [[ ${said//,/} == *"one of $(completions opscope export "$option" '') not"* ]]
done
