import * as Effect from "effect/Effect";
import { namespaceFix } from "../../machine.ts";
import type { FenceBackEnd, MissingFence } from "../fence.ts";
import { fenceWrapper, mountOptions } from "./options.ts";

const NOT_LINUX: MissingFence = {
  cause: "it exists on Linux only.",
  fix: "Use Linux, or WSL 2 on Windows.",
  isInstallable: false,
};

const NOT_INSTALLED: MissingFence = {
  cause: "bwrap is not installed.",
  fix: "Install bubblewrap: `sudo apt install bubblewrap` or `sudo dnf install bubblewrap`.",
  isInstallable: true,
};

export const bubblewrap: FenceBackEnd = {
  capabilities: ["mask", "bind", "offline", "nest"],
  find: Effect.fnUntraced(function* ({ host, which }) {
    if (host.platform !== "linux") return yield* Effect.fail(NOT_LINUX);
    const file = yield* which("bwrap");
    if (file === undefined) return yield* Effect.fail(NOT_INSTALLED);
    return {
      file,
      bare: (kind, cwd) => fenceWrapper(file, kind, cwd, []),
      wrap: (request) => fenceWrapper(file, request.kind, request.command.cwd, mountOptions(request)),
      repairHint: namespaceFix,
    };
  }),
};
