#!/usr/bin/env bash
# What only a process of its own can show: pipes, names, locales, exhausted resources, kills and the network.
# shellcheck source=tests/program/setup.sh
source "$(dirname "$0")/setup.sh"
samples=$build/share/opscope/samples
trace=$samples/pytorch-transformer.json.gz

figures() { opscope summary --json "$@" | sed 's/"file": *"[^"]*"//g'; }

# refused TEXT COMMAND...: it exits with 2, and says TEXT.
refused() {
  local status=0
  "${@:2}" >/dev/null 2>said || status=$?
  cat said
  ((status == 2)) && grep -q "$1" said
}

limited() { (ulimit "$1" "$2" && "${@:3}"); }

echo "Every format reads from a pipe, also in an archive, and under any name."
name=$'caf\xe9\xef\xbb\xbf -"x\n.txt'
for sample in "$samples"/*.*; do
  figures "$sample" >expected
  cp "$sample" "$name"
  gzip -cdf "$sample" | figures - | cmp - expected
  tar -cz -- "$name" | figures - | cmp - expected
  cp "$sample" $'caf\xe9'
  LC_ALL=C figures $'caf\xe9' | cmp - expected
done
gzip -cdf "$samples/ruy-768.trace" "$samples/torch-xla-synthetic.txt.gz" | tee mixed.log | figures - >piped
figures mixed.log | cmp - piped
ln mixed.log linked.log && tar -cf links.tar mixed.log linked.log
figures links.tar/linked.log | cmp - piped
tar -czf job.tgz -C "$samples" pytorch-ddp
opscope ranks job.tgz --json | grep -q '"straggler": *3'
gzip -cd job.tgz | opscope ranks - --json | grep -q '"straggler": *3'
refused "profile itself" opscope digest job.tgz/pytorch-ddp/rank-0.json.gz -o job.tgz

echo "A locale with a decimal comma, and no UTF-8, changes nothing."
localedef -i de_DE -f ISO-8859-1 ./de_DE
for sample in "$trace" "$samples/torch-xla-synthetic.txt.gz"; do
  LC_ALL=C.UTF-8 opscope report "$sample" -o plain.html
  LOCPATH=$scratch LC_ALL=de_DE opscope report "$sample" -o german.html
  cmp plain.html german.html
done

echo "Running out of temporary space or of memory is a message."
refused "temporary file" limited -f 8 opscope summary "$samples/jax-transformer.xplane.pb.gz"
refused TMPDIR env TMPDIR="$scratch/absent" opscope summary job.tgz
endless() { { echo '[' && yes '{"ph": "X", "name": "a", "pid": 1, "tid": 1, "ts": 1, "dur": 1},'; } | opscope summary -; }
OPSCOPE_THREADS=2 refused "not enough memory" limited -d 200000 endless

echo "A killed program leaves no temporary file."
mkdir temporary && mkfifo slow
TMPDIR=$scratch/temporary opscope convert slow -o temporary/out.json &
exec 3>slow
head -c 1000000 < <(gzip -cd "$trace") >&3
readlink /proc/$!/fd/* | grep -F "$scratch/temporary/"
kill -KILL $!
wait $! || true
rmdir temporary

echo "Neither the window nor a command opens a network socket."
QT_QPA_PLATFORM=offscreen strace -fqq -e trace=socket,openat -o calls \
  sh -c "opscope report '$trace' -o report.pdf && timeout 2 opscope '$trace'; test \$? = 124"
grep -q pytorch-transformer calls
if grep AF_INET calls; then exit 1; fi
