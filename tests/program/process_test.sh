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
OPSCOPE_THREADS=2 refused "not enough memory" limited -d 200000 limited -f 50000 endless
seq 50000 | sed 's/.*/{"ph": "X", "name": "op&", "pid": 1, "tid": 1, "ts": &, "dur": 1},/; 1s/^/[/' >names.json
for megabytes in $(seq 20 3 110); do
  limited -d "${megabytes}000" opscope summary names.json >/dev/null 2>said || grep -q "not enough memory" said
done

echo "A profile that is larger than memory gives the same answer from temporary files."
seq 3000000 | sed 's/.*/{"ph":"X","name":"a","pid":1,"tid":1,"ts":&0,"dur":7},/; 1s/^/[/' >long.json
figures long.json >expected
OPSCOPE_THREADS=2 limited -d 80000 figures long.json | cmp - expected
OPSCOPE_THREADS=2 TMPDIR=$scratch/absent refused "not enough memory" limited -d 80000 opscope summary long.json

echo "The ops of a folder are listed with one profile in memory at a time."
mkdir many && for copy in 1 2 3 4; do ln long.json "many/$copy.json"; done
[[ $(OPSCOPE_THREADS=2 TMPDIR=$scratch/absent limited -d 350000 opscope ops many --csv | grep -c ',3000000,') == 4 ]]
rm -r many long.json

echo "An output that cannot be written says why, and standard output is appended to."
refused "File too large" limited -f 1 opscope report "$trace" -o large.html
refused "File too large" limited -f 1 opscope convert "$trace" -o large.json
refused "json.gz" opscope convert "$trace" -o out.json.zst
opscope convert "$trace" -o - | opscope summary - | grep -q "aten::mm"
echo kept >log.txt
opscope convert "$trace" -o /dev/stdout >>log.txt
[[ $(head -n 1 log.txt) == kept && $(wc -l <log.txt) -gt 1000 && ! -e - ]]
gzip <"$trace" | gzip | gzip | gzip | refused "more than 4 times" opscope summary -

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
