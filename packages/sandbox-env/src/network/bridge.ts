import type { Wrapper } from "../containment/launch.ts";

/** A loopback address inside a run's network namespace, whose connections go to a socket of the host. */
export interface Endpoint {
  readonly address: string;
  readonly port: number;
}

/** The name of an endpoint's socket, in the run's private folder. */
export const socketName = ({ address, port }: Endpoint): string => `.port-${address}-${port}`;

/**
 * Listens at each endpoint, leaves a process to copy bytes, and becomes the rest of the command line, so no command
 * can connect too early. It decides nothing: the host does. It is Perl without modules, which starts in a few
 * milliseconds where Node takes fifty. The numbers are Linux's for AF_UNIX, AF_INET, AF_INET6 and TCP_NODELAY.
 */
const BRIDGE = String.raw`
my ($folder, %listeners) = shift;
while ((my $name = shift) ne "--") {
  my ($ip, $port) = $name =~ /-(.*)-(\d+)$/;
  my $at = $ip eq "::1" ? pack("S n x19 C x4", 10, $port, 1) : pack("S n C4 x8", 2, $port, split /\./, $ip);
  my $listener;
  socket($listener, unpack("S", $at), 1, 0) && bind($listener, $at) && listen($listener, 512) or die "cannot listen on $ip:$port: $!\n";
  $listeners{fileno $listener} = [$listener, $name];
}
if (fork // die "cannot fork: $!\n") { wait; exec { $ARGV[0] } @ARGV; die "cannot start $ARGV[0]: $!\n" }
exit if fork // 1;
($0, $SIG{CHLD}, $SIG{PIPE}) = ("subagent-bridge", "IGNORE", "IGNORE");
close $_ for STDIN, STDOUT, STDERR;
for (grep { !$listeners{$_} } 3, 4) { open(my $inherited, "<&=", $_) }
chdir $folder;
sub copy {
  my ($from, $to) = @_;
  return if fork // 1;
  while (sysread $from, my $bytes, 65536) {
    substr($bytes, 0, syswrite($to, $bytes) // exit, "") while length $bytes;
  }
  shutdown $to, 1;
  exit;
}
my $all = "";
vec($all, $_, 1) = 1 for keys %listeners;
while (1) {
  my $ready = $all;
  select($ready, undef, undef, undef) > 0 or next;
  for (grep { vec $ready, $_, 1 } keys %listeners) {
    my ($listener, $name, $inner, $outer) = @{$listeners{$_}};
    accept($inner, $listener) && socket($outer, 1, 1, 0) && connect($outer, pack("S Z108", 1, $name)) or next;
    setsockopt $inner, 6, 1, 1;
    copy($inner, $outer);
    copy($outer, $inner);
  }
}`;

/** Puts the bridge inside a fence that has a network namespace of its own. */
export const withBridge = (
  fence: Wrapper,
  perl: string,
  folder: string,
  endpoints: ReadonlyArray<Endpoint>,
): Wrapper => {
  const bridge = [perl, "-e", BRIDGE, folder, ...endpoints.map(socketName), "--"];
  const { argv, argvWithPidNamespace } = fence;
  return {
    argv: [...argv, ...bridge],
    ...(argvWithPidNamespace && { argvWithPidNamespace: [...argvWithPidNamespace, ...bridge] }),
  };
};
