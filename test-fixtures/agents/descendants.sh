#!/bin/sh
# Leaves one descendant of each kind behind and exits. Each is a `sleep` whose length names its kind in
# src/descendants.ts. The loops end by themselves once README.md is gone from the current folder.
if [ "$1" = hop ]; then
  sleep 0.05
  [ -e README.md ] && setsid -f sh "$0" hop
  exit
fi

sleep 601 >/dev/null 2>&1 &
setsid -f sleep 602 >/dev/null 2>&1
(env -i setsid -f "$(command -v sleep)" 604 >/dev/null 2>&1 &)
(trap '' TERM INT HUP; exec sleep 605) >/dev/null 2>&1 &
setsid -f sleep 606
setsid -f sh -c 'trap "" TERM; while [ -e README.md ]; do setsid -f sleep 607; sleep 0.1; done' >/dev/null 2>&1
setsid -f sh "$0" hop >/dev/null 2>&1
env -i "$(command -v sleep)" 608 >/dev/null 2>&1 &
