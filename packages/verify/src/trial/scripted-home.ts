import { mkdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import {
  type Adapter,
  Registry,
  RunError,
  type RunRequest,
  Sandbox,
  type SandboxShape,
  type ScriptedTarget,
  type Variables,
} from "@pi-cli-subagent/core";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import { type FileError, messageOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type { ScriptedModel } from "../model/script.ts";
import { refusingProxy } from "../model/server.ts";
import { inTrialFolder, type TrialFolders, writeFiles } from "./folders.ts";
import { linkVersionManagers } from "./shims.ts";
import { isInside, startUpVariables, withoutUserLogin } from "./without-login.ts";

/** An agent to verify. */
export interface Subject {
  readonly adapter: Adapter;
  readonly containment: RunRequest["containment"];
  /** Shared by its runs, so that the CLI's version and sandbox are probed once. */
  readonly cache: string;
}

/** What a run needs in order to go through the production launch. */
export interface ScriptedHome {
  readonly request: Omit<RunRequest, "task">;
  readonly layer: Layer.Layer<Sandbox | Registry>;
  /** The temporary folders that its runs have been given. */
  readonly folders: ReadonlyArray<string>;
  /** The folder that the latest run's agent works in, as it sees that. */
  readonly seenCwd: () => string;
}

export const sandboxOver = (env: Variables): Effect.Effect<SandboxShape> =>
  Effect.provide(Effect.service(Sandbox), sandboxLayer({ env }));

const setUp = ({ name, scripted }: Adapter, target: ScriptedTarget) =>
  Effect.try({
    try: () => {
      const { env, files = {}, model } = scripted?.(target) ?? { env: {} };
      const stray = Object.keys(files).find((path) => !isInside(target.home, resolve(target.home, path)));
      if (stray !== undefined) throw new Error(`its file ${stray} would lie outside the throw-away home.`);
      return { env, files, model };
    },
    catch: (error) =>
      new RunError({
        kind: "agent-error",
        message: `The scripted set-up of ${name} failed: ${messageOf(error)}`,
        hint: "Mend `scripted` in the adapter or the preset.",
      }),
  });

/** A home that knows only the scripted model, and an environment that holds nothing of the user's but `PATH` and the like. */
export const setUpScriptedHome = Effect.fnUntraced(function* (
  { adapter, containment, cache }: Subject,
  { home, repo }: TrialFolders,
  server: ScriptedModel,
  bait: Variables,
  around: (open: SandboxShape["open"]) => SandboxShape["open"] = (open) => open,
): Effect.fn.Return<ScriptedHome, FileError | RunError, Sandbox> {
  const { host } = yield* Sandbox;
  const { env, files, model } = yield* setUp(adapter, { url: server.url, key: server.key, home });
  // In this order, so that nothing is written through a link into the real home.
  yield* writeFiles(home, files);
  yield* linkVersionManagers(host, home);
  const windows = {
    USERPROFILE: home,
    APPDATA: join(home, "AppData/Roaming"),
    LOCALAPPDATA: join(home, "AppData/Local"),
  };
  const sandbox = yield* sandboxOver({
    ...startUpVariables(host),
    ...(host.platform === "win32" ? windows : {}),
    ...refusingProxy(server),
    HOME: home,
    XDG_CACHE_HOME: cache,
    ...bait,
    ...env,
  });
  const loggedOut = withoutUserLogin(adapter, host.home, home, env);
  // The fence opens only what exists. A name with an extension is taken for a file, such as a stored login.
  yield* inTrialFolder(() => {
    for (const folder of loggedOut.stateDirs ?? [])
      if (!/.\.\w+$/.test(basename(folder))) mkdirSync(folder, { recursive: true });
  });
  const folders: string[] = [];
  let seenCwd = repo;
  const open: SandboxShape["open"] = (policy, spec) =>
    Effect.tap(sandbox.open(policy, spec), ({ tmpDir, privateDir, view }) =>
      Effect.sync(() => {
        folders.push(tmpDir, privateDir);
        seenCwd = (view?.policy ?? policy).cwd;
      }),
    );
  return {
    request: { agent: adapter.name, cwd: repo, model, containment, login: "api-key" },
    layer: Layer.merge(Layer.succeed(Sandbox, { ...sandbox, open: around(open) }), Registry.layer([loggedOut])),
    folders,
    seenCwd: () => seenCwd,
  };
});
