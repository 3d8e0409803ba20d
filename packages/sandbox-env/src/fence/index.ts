import { createHash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Access, EnclosureSpec, Host, Policy } from "@pi-cli-subagent/core";
import type { Command } from "@pi-cli-subagent/core/internal";
import type { Lease } from "../enclosure/lease.ts";
import { type Mount, planMounts } from "./mounts.ts";
import { rulesOf } from "./rules.ts";

type Kind = EnclosureSpec["fence"];

export interface Fence {
  readonly bwrap: string;
  readonly kind: Kind;
  readonly host: Host;
  readonly policy: Policy;
  readonly folders: Lease;
}

// As root, bwrap keeps every capability, and with them the right to unmount a mask. It also stays in the host's user
// namespace, from where /proc/PID/root leads out of the fence.
const STRICT = ["--ro-bind", "/", "/", "--dev", "/dev", "--unshare-user", "--unshare-ipc", "--cap-drop", "ALL"];

const BASE: Readonly<Record<Kind, ReadonlyArray<string>>> = {
  // Mounts alone: a fresh /proc, or dropped capabilities, would break the vendors' sandboxes inside.
  shared: ["--dev-bind", "/", "/"],
  strict: STRICT,
  offline: [...STRICT, "--unshare-net"],
};

/** A mount over the root, for a run whose folder that is, would take away devices and namespaces. */
const KERNEL = ["--dev-bind", "/dev", "/dev", "--bind", "/proc", "/proc"];

/** A command in a fence of this kind, with no policy. */
export const bareFence = (
  bwrap: string,
  kind: Kind,
  command: Command,
  mounts: ReadonlyArray<string> = [],
): Command => ({
  ...command,
  file: bwrap,
  args: [...BASE[kind], ...mounts, "--chdir", command.cwd, "--", command.file, ...command.args],
});

/** It writes the files that masks show, and throws when it cannot. */
export const fenceCommand = (fence: Fence, command: Command, access: Access): Command => {
  const mounts = planMounts(rulesOf(fence, command, access), fence.kind === "shared");
  const fileWith = (content: string): string => {
    const path = join(fence.folders.privateDir, `.mask-${createHash("sha256").update(content).digest("hex")}`);
    if (!existsSync(path)) writeFileSync(path, content, { mode: 0o400, flag: "wx" });
    return path;
  };
  const empty = fileWith("");
  const argsOf = (mount: Mount): ReadonlyArray<string> => {
    switch (mount.type) {
      case "bind":
        return [
          mount.writable ? "--bind" : "--ro-bind",
          mount.source,
          mount.path,
          ...(mount.path === "/" && fence.kind === "shared" ? KERNEL : []),
        ];
      case "file":
        return ["--ro-bind", mount.content ? fileWith(mount.content) : empty, mount.path];
      case "folder":
        return ["--tmpfs", mount.path];
      case "link":
        return ["--symlink", mount.target, mount.path];
    }
  };
  // Last, since what is opened inside an empty folder needs a mount point there.
  const seals = mounts.flatMap((mount) =>
    mount.type === "folder" && mount.sealed ? ["--remount-ro", mount.path] : [],
  );
  return bareFence(fence.bwrap, fence.kind, command, [...mounts.flatMap(argsOf), ...seals]);
};
