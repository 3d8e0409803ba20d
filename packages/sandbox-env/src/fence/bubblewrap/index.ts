import * as Effect from "effect/Effect";
import { findTool } from "../../containment/launch.ts";
import { namespaceFix } from "../../machine.ts";
import { type FenceBackEnd, type MissingFence, OTHER_PLATFORM } from "../fence.ts";
import { fenceWrapper, mountOptions } from "./options.ts";
import { layerOptions, OVERLAY_METHODS, withOverlays } from "./overlays.ts";

const NOT_INSTALLED: MissingFence = {
  cause: "bwrap is not installed.",
  fix: "Install bubblewrap: `sudo apt install bubblewrap` or `sudo dnf install bubblewrap`.",
  isInstallable: true,
};

const PATH_GONE = /bwrap: Can't (mkdir|create file|find source path) /;

export const bubblewrap: FenceBackEnd = {
  name: "bubblewrap",
  capabilities: ["mask", "bind", "offline", "nest"],
  find: Effect.fnUntraced(function* ({ host, which }) {
    if (host.platform !== "linux") return yield* Effect.fail(OTHER_PLATFORM);
    const file = yield* which("bwrap");
    if (file === undefined) return yield* Effect.fail(NOT_INSTALLED);
    // Where one is missing, the probe of that way to mount an overlay fails.
    const tool = (name: string): Effect.Effect<string> => Effect.orElseSucceed(findTool(name, which), () => name);
    const tools = { unshare: yield* tool("unshare"), mount: yield* tool("mount") };
    return {
      file,
      overlayMethods: OVERLAY_METHODS,
      hasNetworkNamespace: true,
      bare: (kind, cwd, layers = { method: undefined, mounted: [] }) => {
        const options = layers.mounted.flatMap((layer) => layerOptions(layer, layers.method));
        return withOverlays(fenceWrapper(file, kind, cwd, options), layers, tools);
      },
      wrap: (request) => {
        const { kind, command, layers } = request;
        return withOverlays(fenceWrapper(file, kind, command.cwd, mountOptions(request)), layers, tools);
      },
      isStale: ({ kind, message }) => kind === "guard-unavailable" && PATH_GONE.test(message),
      repairHint: namespaceFix,
    };
  }),
};
