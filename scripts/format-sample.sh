#!/usr/bin/env bash
# Stores what a built CLI leaves on a user's disk, as a sample that every later release must open.
#   bash scripts/format-sample.sh apps/cli/dist/main.js test-fixtures/formats/NUMBER.tar.gz
# The sample is made at /sample, in a sandbox, and the tests replace that path with their own.
set -euo pipefail
if [ "${1:-}" != --inside ]; then
  cli=$(realpath "$1") out=$(realpath "$2") here=$(cd "$(dirname "$0")/.." && pwd)
  sample=$(mktemp -d)
  trap 'rm -rf "$sample"' EXIT
  cp -r "$here/test-fixtures/agents" "$sample/agents"
  find "$sample/agents" -type f ! -name 'stand-in*' -delete
  binds=()
  for folder in /*; do binds+=(--dev-bind "$folder" "$folder"); done
  bwrap "${binds[@]}" --bind "$sample" /sample --unshare-net --clearenv --setenv PATH "$PATH" --setenv HOME /sample/home \
    bash "$here/scripts/format-sample.sh" --inside "$cli"
  tar -C "$sample" --sort=name --owner=0 --group=0 --numeric-owner -czf "$out" agents home/.config home/.local repo
  exit
fi

cli=$2
subagent() { node "$cli" "$@"; }
task() { echo "$1 <script>await emit({ type: 'session', sessionId: 's-1' }); $2</script>"; }
id() { node -p 'JSON.parse(fs.readFileSync(0, "utf8")).id'; }

mkdir -p ~/.config/subagent /sample/repo
cat >~/.config/subagent/config.json <<'JSON'
// Settings may have comments.
{ "plugins": ["/sample/agents/stand-in-plugin.mjs"], "keepRuns": "off", "agents": { "second": { "adapter": "stand-in", "timeout": "20m" } } }
JSON
cd /sample/repo
git init -qb main --template=
printf 'installed/\n' >.gitignore
seq 1 9 >lines.txt
for name in old gone first; do echo "The file named $name." >"$name.txt"; done
git add -A
git -c user.name=Test -c user.email=test@example.invalid commit -qm Start
echo "a - b" >sum.js

subagent run stand-in "$(task Ask. 'fs.writeFileSync(process.argv[2] + "/talk", "first turn"); await done("Asked.")')"

finding='{ file: "sum.js", line: 1, severity: "high", title: "Sum subtracts", detail: "It should add." }'
subagent review stand-in,second --focus "$(task Review. "await done(JSON.stringify({ summary: 'Read.', findings: [$finding] }))")"

edits='sed -i 1s/.*/one/ lines.txt; mv old.txt new.txt; rm gone.txt; echo true >run.sh; chmod +x run.sh; head -c 4 /dev/zero >zero.bin'
subagent implement stand-in "$(task Unapplied. "sh('$edits'); await done('Edited.')")" \
  --setup 'mkdir installed && echo here >installed/dep' --check 'cat installed/dep'

first=$(subagent implement stand-in "$(task Applied. "sh('echo second >>first.txt'); await done('Edited.')")" --json | id)
subagent apply "$first"
subagent resume "$first" "$(task Resumed. "sh('echo later >later.txt'); await done('Edited.')")"

node "$cli" implement stand-in "$(task Killed. "sh('echo half >half.txt'); await say('So far.'); await hang()")" &
until grep -qs '"text":"So far."' ~/.local/state/subagent/runs/*/events.jsonl; do sleep 0.1; done
kill -KILL $!
wait || true
rm -rf ~/.local/state/subagent/private
