import type { Wrapper } from "../../containment/launch.ts";

/** Shows the whole disk as it is, devices included. */
export const PASS_THROUGH: ReadonlyArray<string> = ["--dev-bind", "/", "/"];

const PID_NAMESPACE = ["--unshare-pid", "--as-pid-1", "--die-with-parent", "--proc", "/proc"];

export const bwrapWrapper = (bwrap: string, options: ReadonlyArray<string>): Wrapper => ({
  argv: [bwrap, ...options, "--"],
  argvWithPidNamespace: [bwrap, ...options, ...PID_NAMESPACE, "--"],
});
