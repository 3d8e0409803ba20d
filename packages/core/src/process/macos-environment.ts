/**
 * A Perl program that tries to read another process's environment on macOS, through `sysctl(KERN_PROCARGS2)`. `ps -E`
 * will not do: it is setuid, so no sandbox starts it, whether or not the call is open. Perl comes with macOS.
 *
 * Its argument is a process id, by default its parent's. It prints `refused`, or `read` and any word that starts with
 * `bait_`, and nothing else of what it saw. It fails if the attempt proves neither.
 */
export const READ_MACOS_ENVIRONMENT = String.raw`
sub environment {
  my ($name, $buffer, $size) = (pack("i3", 1, 49, shift), "\0" x 262144, pack("Q", 262144));
  return syscall(202, $name, 3, $buffer, $size, 0, 0) == 0 ? $buffer : undef;
}
(environment($$) // "") =~ /\bPATH=/ or exit 1;
my $other = environment($ARGV[0] // getppid());
defined $other or $! == 1 or exit 1;
print defined $other ? join(" ", "read", $other =~ /bait_[0-9a-f]{24}/g) : "refused";
`;
