import { existsSync, readlinkSync } from "node:fs";
import { release } from "node:os";
import { attempt, textOf } from "@pi-cli-subagent/system";

/** What decides whether this process may make namespaces. On other platforms most of it is empty. */
export interface Machine {
  readonly boot: string;
  readonly user: string;
  /** Capabilities, seccomp and the AppArmor profile. */
  readonly confinement: string;
  readonly apparmorRestricts: boolean;
  readonly cloneForbidden: boolean;
  readonly noNamespacesLeft: boolean;
  readonly inContainer: boolean;
}

const sysctl = (name: string): string | undefined => textOf(`/proc/sys/${name}`);

export const readMachine = (): Machine => ({
  boot: `${release()} ${sysctl("kernel/random/boot_id")}`,
  // The kernel gives a namespace's number out again, so its map counts too.
  user: [process.getuid?.(), attempt(() => readlinkSync("/proc/self/ns/user")), textOf("/proc/self/uid_map")].join(),
  confinement: [
    textOf("/proc/self/status")?.match(/^(CapEff|CapBnd|NoNewPrivs|Seccomp\w*):.*/gm),
    textOf("/proc/self/attr/current"),
  ].join(),
  apparmorRestricts: sysctl("kernel/apparmor_restrict_unprivileged_userns") === "1",
  cloneForbidden: sysctl("kernel/unprivileged_userns_clone") === "0",
  noNamespacesLeft: sysctl("user/max_user_namespaces") === "0",
  inContainer: existsSync("/.dockerenv") || existsSync("/run/.containerenv"),
});

const APPARMOR =
  "AppArmor restricts user namespaces on Ubuntu 24.04 and later: `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`.";
const DOCKER =
  "Docker's default seccomp profile blocks user namespaces: start the container with `--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined`.";

/** How to let this machine make namespaces. It is only advice, given after a launch has failed. */
export const namespaceFix = (machine: Machine): string => {
  if (machine.noNamespacesLeft) return "Allow user namespaces: `sudo sysctl -w user.max_user_namespaces=15000`.";
  if (machine.cloneForbidden) return "Allow user namespaces: `sudo sysctl -w kernel.unprivileged_userns_clone=1`.";
  const likely = [...(machine.inContainer ? [DOCKER] : []), ...(machine.apparmorRestricts ? [APPARMOR] : [])];
  return (likely.length > 0 ? likely : ["It needs user namespaces.", APPARMOR, DOCKER]).join(" ");
};
