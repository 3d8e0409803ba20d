import { join } from "node:path";
import { install } from "./guard-tools.ts";
import type { World } from "./make-world.ts";

/**
 * Gives the world a `perl` whose `syscall` imitates macOS's `sysctl(KERN_PROCARGS2)` from `/proc`.
 * `closed` refuses every process but the caller, and `broken` even that one.
 */
export const imitateMacOSEnvironments = (world: World, state: "open" | "closed" | "broken"): void => {
  world.write({
    [join(world.root, "Imitation.pm")]: `*CORE::GLOBAL::syscall = sub {
  my ($kern, $procargs2, $pid) = unpack("i3", $_[1]);
  die "Not KERN_PROCARGS2." unless "$_[0] $kern $procargs2 $_[2]" eq "202 1 49 3";
  if ("${state}" eq "broken" || ("${state}" eq "closed" && $pid != $$)) { $! = 1; return -1; }
  open(my $file, "<", "/proc/$pid/environ") or return -1;
  read($file, $_[3], unpack("Q", $_[4]));
  return 0;
};
1;`,
  });
  install(world, "perl", `exec /usr/bin/perl -I${world.root} -MImitation "$@"`);
};
