#!/usr/bin/env bash
# Installs what the *.wine.test.ts tests need: Debian's Wine, and under .cache/wine a Windows Node, koffi's Windows
# binary and a Wine prefix. It needs micromamba and npm, and does nothing where all is in place.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
cache=$root/.cache/wine
mkdir -p "$cache"

if ! command -v wine >/dev/null; then
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends wine wine64
fi

if [ ! -f "$cache/node/node.exe" ]; then
  rm -rf "$cache/node"
  micromamba create -y -q -p "$cache/node" --platform win-64 --override-channels -c conda-forge --no-deps nodejs=22
fi

koffi=$(node -p 'require(process.argv[1]).optionalDependencies.koffi' "$root/packages/sandbox-env/package.json")
if ! grep -qs "\"version\": \"$koffi\"" "$cache/node_modules/koffi/package.json"; then
  echo '{ "private": true }' >"$cache/package.json"
  npm install --prefix "$cache" --ignore-scripts --no-audit --no-fund --os win32 --cpu x64 "koffi@$koffi"
fi

if [ ! -f "$cache/prefix/.ready" ]; then
  # The overrides stop Wine from offering to download Mono and Gecko.
  export WINEPREFIX=$cache/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
  wineboot --init
  # Node refuses to start on the Windows 7 that Wine 8 claims to be.
  wine winecfg -v win10
  wineserver --wait
  touch "$cache/prefix/.ready"
fi
