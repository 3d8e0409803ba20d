#!/usr/bin/env bash
# Gives a Linux runner what the agents' sandboxes need. It changes only what is missing.
set -euo pipefail

case "$RUNNER_OS" in
  Linux) ;;
  macOS) exit 0 ;; # Its sandbox comes with the system.
  *)
    echo "::error::This Action does not run on $RUNNER_OS. Use a Linux runner."
    exit 1
    ;;
esac

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

if ! command -v bwrap >/dev/null || ! command -v socat >/dev/null; then
  if ! { as_root apt-get update -qq && as_root apt-get install -y -qq bubblewrap socat; }; then
    echo "::error::Could not install bubblewrap and socat. Install them in an earlier step."
    exit 1
  fi
fi

# Ubuntu 24.04 and later forbid the user namespaces that every sandbox here is made of.
restriction=kernel.apparmor_restrict_unprivileged_userns
if [ "$(sysctl -n "$restriction" 2>/dev/null)" = 1 ]; then
  as_root sysctl -w "$restriction=0" || true # The launch below decides whether that mattered.
fi

if ! bwrap --unshare-user --unshare-pid --unshare-net --ro-bind / / --proc /proc true; then
  echo "::error::bubblewrap cannot start on this runner. Allow user namespaces, or run the job outside a container."
  exit 1
fi
