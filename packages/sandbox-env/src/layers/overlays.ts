import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunError } from "@pi-cli-subagent/core";
import { guardUnavailable, spawnGroup } from "@pi-cli-subagent/core/internal";
import { attempt, isWithin, messageOf, newId, systemVariables, textOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";
import { contain } from "../containment/index.ts";
import { findTool } from "../containment/launch.ts";
import type { Stack } from "../enclosure/explain.ts";
import type { Lease } from "../enclosure/lease.ts";
import { succeeds, type Tools } from "../enclosure/stack.ts";
import type { Fence, FenceKind } from "../fence/fence.ts";
import { readMachine } from "../machine.ts";
import { prepareLayers } from "./layer.ts";
import { writeWhiteouts } from "./whiteouts.ts";

/** This machine's overlays, as a probe found them. */
export interface Overlays {
  /** The fence's way to mount them. `undefined` where it has none. */
  readonly method: string | undefined;
  /** Why an overlay cannot lie over this folder, or `undefined` if it can. */
  readonly problemWith: (folder: string) => Effect.Effect<string | undefined>;
  /** Whether an overlay can keep its writes in this folder. */
  readonly canKeepIn: (folder: string) => boolean;
  /** Makes a layer of whiteouts, which lasts as long as the run, and gives its folder. */
  readonly whiteouts: (edits: Parameters<typeof writeWhiteouts>[2]) => Effect.Effect<string, RunError>;
}

export interface OverlayContext {
  readonly tools: Tools;
  readonly stack: Stack & { readonly fence: Fence };
  readonly kind: FenceKind;
  readonly folders: Lease;
  readonly recheck: boolean | undefined;
}

/** Shows that a whiteout hides, that a folder from below can be made again, and that a write stays in the layer. */
const PROBE = 'cd "$0" && [ ! -e hidden ] && rmdir folder && mkdir folder && : >written && [ ! -e "$1/written" ]';

const deviceOf = (path: string): number | undefined => attempt(() => statSync(path).dev);

/** An overlay does not show what is mounted inside its source, and most kernels refuse such a source. */
const mountPoints = (): ReadonlyArray<string> =>
  (textOf("/proc/self/mountinfo") ?? "")
    .split("\n")
    .map((line) => line.split(" ")[4] ?? "")
    .map((path) => path.replace(/\\([0-7]{3})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 8))));

const orRefuse = <A>(work: () => A): Effect.Effect<A, RunError> =>
  Effect.try({ try: work, catch: (error) => guardUnavailable(messageOf(error), null) });

/** Tries the fence's ways to mount an overlay. A pass is remembered for each file system. */
export const findOverlays = Effect.fnUntraced(function* (context: OverlayContext): Effect.fn.Return<Overlays> {
  const { tools, stack, kind, folders, recheck } = context;
  const { host, which, remember } = tools;
  const { privateDir } = folders;
  const plain = { cwd: "/", env: systemVariables(host) };

  const whiteout = yield* Effect.cached(
    Effect.gen(function* () {
      const path = join(privateDir, ".whiteout");
      const command = { ...plain, file: yield* findTool("mknod", which), args: [path, "c", "0", "0"] };
      return yield* Effect.as(succeeds(spawnGroup(command)), path);
    }),
  );
  const whiteouts: Overlays["whiteouts"] = Effect.fnUntraced(function* (edits) {
    const [top, device] = [join(privateDir, `.layer-${newId()}`), yield* whiteout];
    return yield* Effect.as(
      orRefuse(() => writeWhiteouts(top, device, edits)),
      top,
    );
  });

  const probe = Effect.fnUntraced(function* (method: string, more: ReadonlyArray<string>) {
    const folder = join(privateDir, `.probe-${newId()}`);
    const [path, source] = [join(folder, "seen"), join(folder, "source")];
    yield* orRefuse(() => {
      for (const made of [path, join(source, "folder")]) mkdirSync(made, { recursive: true });
      writeFileSync(join(source, "hidden"), "");
    });
    const sources = [yield* whiteouts({ source, hidden: ["hidden"] }), source];
    const others = more.map((other) => ({ path: other, sources: [other], writes: "thrown-away" as const }));
    const command = { ...plain, file: "/bin/sh", args: ["-c", PROBE, path, source] };
    const wrapper = yield* orRefuse(() => {
      const mounted = prepareLayers([{ path, sources, writes: "thrown-away" }, ...others], folder);
      return stack.fence.bare(kind, "/", { method, mounted });
    });
    return yield* Effect.as(succeeds(contain(stack.tier, command, tools, wrapper)), method);
  });
  const machine = readMachine();
  const remembered = (folder: string, trial: Effect.Effect<string, RunError>): Effect.Effect<string, RunError> => {
    const key = JSON.stringify(["overlay", stack.tier, kind, machine, deviceOf(privateDir), deviceOf(folder)]);
    return remember(key, [stack.fence.file], trial, { refresh: recheck });
  };

  const none = Effect.fail(guardUnavailable("the fence cannot mount one", null));
  const trials = stack.fence.overlayMethods.map((method) => probe(method, []));
  const found = yield* Effect.result(remembered(privateDir, trials.length > 0 ? Effect.firstSuccessOf(trials) : none));
  const method = Result.getOrUndefined(found);
  const mounts = mountPoints();
  const isOwnDevice = (folder: string): boolean => deviceOf(folder) === deviceOf(privateDir);

  const problemWith: Overlays["problemWith"] = Effect.fnUntraced(function* (folder) {
    if (Result.isFailure(found)) return found.failure.message;
    if (isWithin(folder, privateDir)) return `${folder} holds subagent's state folder`;
    const inner = mounts.find((path) => path !== folder && isWithin(folder, path));
    if (inner !== undefined) return `${inner} is a mount inside ${folder}`;
    if (isOwnDevice(folder)) return undefined;
    const trial = remembered(folder, probe(found.success, [folder]));
    return yield* Effect.match(trial, { onSuccess: () => undefined, onFailure: ({ message }) => message });
  });
  return { method, problemWith, canKeepIn: isOwnDevice, whiteouts };
});
