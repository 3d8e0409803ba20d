import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { collect, type Policy, type PolicySpec, Sandbox, type SandboxShape } from "@pi-cli-subagent/core";
import { type ConfineOptions, confine, sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";

/** Runs against a new sandbox over the world's environment as it is now, as a new host would. */
export const inWorld = <A, E>(
  world: World,
  use: (sandbox: SandboxShape) => Effect.Effect<A, E, Sandbox | Scope.Scope>,
): Promise<A> =>
  Effect.runPromise(Sandbox.use(use).pipe(Effect.scoped, Effect.provide(sandboxLayer({ env: { ...world.env } }))));

export const policyOf = (world: World, spec: Partial<PolicySpec> = {}): Promise<Policy> =>
  inWorld(world, (sandbox) => sandbox.policy({ cwd: world.repo, ...spec }));

export const shellOptions = (world: World, script: string, options: Partial<ConfineOptions> = {}): ConfineOptions => ({
  program: "sh",
  args: ["-c", `exec 2>&1; ${script}`],
  cwd: world.repo,
  ...options,
});

/** What a script prints when it is confined. */
export const confined = (world: World, script: string, options?: Partial<ConfineOptions>): Promise<string> =>
  inWorld(world, () =>
    confine(shellOptions(world, script, options)).pipe(
      Effect.flatMap((child) => collect(child)),
      Effect.map(({ stdout }) => stdout.toString()),
    ),
  );

/** The twin: what it prints with no guard at all. */
export const unguarded = (world: World, script: string): string =>
  spawnSync("sh", ["-c", `exec 2>&1; ${script}`], { cwd: world.repo, env: world.env, encoding: "utf8" }).stdout;

export const writeProgram = (path: string, script: string): string => {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return path;
};

/** Puts a stand-in for a system tool first on the world's `PATH`. */
export const shadow = (world: World, name: string, script: string): string => {
  const folder = join(world.root, "bin");
  if (!world.env.PATH?.startsWith(folder)) world.env.PATH = `${folder}:${world.env.PATH}`;
  return writeProgram(join(folder, name), script);
};

export const HOST_SCRIPT: string = fileURLToPath(new URL("host.ts", import.meta.url));

const isRoot = process.getuid?.() === 0;

/** Wrappers that make the host each kind of user, whichever runs the tests. */
export const USERS = {
  root: isRoot ? [] : ["unshare", "--user", "--map-root-user"],
  "an ordinary user": isRoot ? ["unshare", "--user", "--map-user=1000", "--map-group=1000"] : [],
} as const;

export interface HostReport {
  readonly output?: string;
  readonly tier?: string;
  readonly fenced?: boolean;
  readonly warnings?: ReadonlyArray<{ readonly message: string }>;
  readonly failure?: { readonly kind: string; readonly message: string; readonly hint: string | null };
}

/** Confines commands from a host process of its own, inside `wrappers`. */
export const fromHost = async (
  world: World,
  wrappers: ReadonlyArray<string>,
  ...commands: ReadonlyArray<ConfineOptions>
): Promise<ReadonlyArray<HostReport>> => {
  const [file = "", ...args] = [...wrappers, process.execPath, HOST_SCRIPT, JSON.stringify(commands)];
  const host = spawn(file, args, { env: world.env, stdio: ["ignore", "pipe", "inherit"] });
  const [output] = await Promise.all([text(host.stdout), once(host, "close")]);
  return JSON.parse(output);
};
