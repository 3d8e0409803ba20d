#!/usr/bin/env bash
# verify-clis.sh AGENTS FOLDER…
# Runs the built `subagent verify` on the CLIs in these folders, in a throw-away home with none of the caller's variables.
set -euo pipefail

agents=$1
shift
root=$(cd "$(dirname "$0")/.." && pwd)
path=
for folder in "$@"; do path+=$(cd "$folder" && pwd):; done
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
cd "$home"
env -i HOME="$home" LANG=C.UTF-8 PATH="$path$(dirname "$(node -p process.execPath)"):/usr/bin:/bin:/usr/sbin:/sbin" \
  node "$root/apps/cli/dist/main.js" verify "$agents"
