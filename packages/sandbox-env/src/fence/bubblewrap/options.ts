import { createHash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Wrapper } from "../../containment/launch.ts";
import type { FenceKind, FenceRequest } from "../fence.ts";
import { type Mount, planMounts } from "./mounts.ts";
import { layerOptions } from "./overlays.ts";
import { rulesOf } from "./rules.ts";
import { bwrapWrapper, PASS_THROUGH } from "./wrapper.ts";

// As root, bwrap keeps every capability, and with them the right to unmount a mask. It also stays in the host's user
// namespace, from where /proc/PID/root leads out of the fence.
const STRICT = ["--ro-bind", "/", "/", "--dev", "/dev", "--unshare-user", "--unshare-ipc", "--cap-drop", "ALL"];

const BASE: Readonly<Record<FenceKind, ReadonlyArray<string>>> = {
  // Mounts alone: a fresh /proc, or dropped capabilities, would break the vendors' sandboxes inside.
  shared: PASS_THROUGH,
  strict: STRICT,
  offline: [...STRICT, "--unshare-net"],
};

/** When the run's folder is `/`, mounting it would cover /dev and /proc, so these put them back. */
const KERNEL = ["--dev-bind", "/dev", "/dev", "--bind", "/proc", "/proc"];

/** The whole fence around a command in `cwd`. */
export const fenceWrapper = (bwrap: string, kind: FenceKind, cwd: string, mounts: ReadonlyArray<string>): Wrapper =>
  bwrapWrapper(bwrap, [...BASE[kind], ...mounts, "--chdir", cwd]);

/** Also writes the files that masks show, and throws when it cannot. */
export const mountOptions = (request: FenceRequest): ReadonlyArray<string> => {
  const isShared = request.kind === "shared";
  const mounts = planMounts(rulesOf(request), isShared, request.paths.onDisk);
  const fileWith = (content: string): string => {
    const path = join(request.folders.privateDir, `.mask-${createHash("sha256").update(content).digest("hex")}`);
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
          ...(mount.path === "/" && isShared ? KERNEL : []),
        ];
      case "file":
        return ["--ro-bind", mount.content ? fileWith(mount.content) : empty, mount.path];
      case "folder":
        return ["--tmpfs", mount.path];
      case "layer":
        return layerOptions(mount.layer, request.layers.method);
      case "link":
        return ["--symlink", mount.target, mount.path];
    }
  };
  // Last, since what is opened inside an empty folder needs a mount point there.
  const seals = mounts.flatMap((mount) =>
    mount.type === "folder" && mount.sealed ? ["--remount-ro", mount.path] : [],
  );
  return [...mounts.flatMap(argsOf), ...seals];
};
