// The package's entry point can only spawn from this process, and it is the keeper that spawns.
declare module "cross-spawn/lib/util/escape.js" {
  /** Both throw on a line break, which cmd.exe cannot pass on. */
  const quote: { batchCommand(path: string): string; batchArgument(text: string): string };
  export default quote;
}
