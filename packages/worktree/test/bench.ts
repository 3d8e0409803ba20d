import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import type { Adapter, Outcome, Registry, RunEvent, RunRequest, Sandbox } from "@pi-cli-subagent/core";
import { newId } from "@pi-cli-subagent/system";
import type { Files } from "@pi-cli-subagent/test-fixtures/make-world";
import { script, standIn } from "@pi-cli-subagent/test-fixtures/stand-in";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { onTestFinished, vi } from "vitest";
import {
  changeOf,
  createWorktree,
  type ImplementOptions,
  implement,
  type Worktree,
  type WorktreeSpec,
} from "../src/index.ts";

type Work<A, E> = Effect.Effect<A, E, Sandbox | Registry>;

export interface Bench extends TestWorld {
  readonly worktrees: string;
  readonly get: <A, E>(work: Work<A, E>) => Promise<A>;
  readonly refusal: <A, E>(work: Work<A, E>) => Promise<E>;
  readonly create: (spec?: Partial<WorktreeSpec>) => Promise<Worktree>;
  /** Runs a shell script with no sandbox: the user at work, or a quick stand-in for an agent's edits. */
  readonly sh: (cwd: string, lines: string) => string;
  /** Has the stand-in agent run this JavaScript. */
  readonly agent: (
    worktree: Worktree,
    code: string,
    options?: ImplementOptions,
    request?: Partial<RunRequest>,
  ) => Promise<{ readonly outcome: Outcome; readonly events: ReadonlyArray<RunEvent> }>;
  /** The change, as lines of "kind path". */
  readonly changed: (worktree: Worktree) => Promise<string[]>;
}

export const bench = (committed?: Files | null, adapter: Adapter = standIn): Bench => {
  const world = testWorld(committed);
  const worktrees = join(world.home, ".local/state/subagent/worktrees");
  const get: Bench["get"] = (work) => Effect.runPromise(Effect.provide(work, world.layer(adapter)));
  return {
    ...world,
    worktrees,
    get,
    refusal: (work) => get(Effect.flip(work)),
    create: (spec) => get(createWorktree({ cwd: world.repo, folder: join(worktrees, newId()), ...spec })),
    sh: (cwd, lines) =>
      execFileSync("sh", ["-ec", lines], { cwd, env: { ...world.env, ...IDENTITY }, encoding: "utf8", stdio: "pipe" }),
    agent: async (worktree, code, options = {}, request = {}) => {
      const events: RunEvent[] = [];
      const onEvent = (event: RunEvent): Effect.Effect<void> => {
        events.push(event);
        return options.onEvent?.(event) ?? Effect.void;
      };
      const whole = { agent: adapter.name, task: script(code), cwd: world.repo, ...request };
      return { outcome: await get(implement(whole, worktree, { ...options, onEvent })), events };
    },
    changed: async (worktree) => (await get(changeOf(worktree))).files.map(({ change, path }) => `${change} ${path}`),
  };
};

const IDENTITY = {
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.invalid",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.invalid",
};

/** JavaScript for the stand-in that runs a shell script and answers with its output. */
export const shell = (lines: string): string => `await done(sh(${JSON.stringify(lines)}) || "ok")`;

/** Every file under `root` with its kind and bytes, by byte-exact name. */
export const contents = (root: string, withGit = false, folder = ""): Record<string, string> => {
  const at = (path: string): Buffer => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]);
  const found: Record<string, string> = {};
  for (const name of readdirSync(at(folder), "latin1")) {
    const path = folder + name;
    const stats = lstatSync(at(path));
    if (name === ".git" && !withGit) continue;
    if (stats.isDirectory()) Object.assign(found, contents(root, withGit, `${path}/`));
    else if (stats.isSymbolicLink()) found[path] = `-> ${readlinkSync(at(path))}`;
    else found[path] = `${stats.mode & 0o100 ? "(executable) " : ""}${readFileSync(at(path), "latin1")}`;
  }
  return found;
};

export const numbered = (edits: Record<number, string> = {}): string =>
  Array.from({ length: 20 }, (_, line) => `${edits[line] ?? `line ${line}`}\n`).join("");

/** A shell script that shows it has begun, and never ends. */
export const STALL = "touch stalled; sleep 1000";

export const stalled = (worktree: Worktree): Effect.Effect<void> =>
  Effect.asVoid(Effect.repeat(Effect.sleep(10), { until: () => existsSync(join(worktree.cwd, "stalled")) }));

/** Starts a run in another process, and once it has stalled gives a function that kills that process. */
export const stallElsewhere = async (
  { env }: Bench,
  call: { readonly request: RunRequest; readonly worktree: Worktree; readonly options?: ImplementOptions },
): Promise<() => Promise<unknown>> => {
  const args = [join(import.meta.dirname, "host.ts"), JSON.stringify(call)];
  const host = spawn(process.execPath, args, { env, stdio: "inherit" });
  onTestFinished(() => void host.kill("SIGKILL"));
  await vi.waitUntil(() => existsSync(join(call.worktree.cwd, "stalled")), { timeout: 100_000 });
  return () => {
    host.kill("SIGKILL");
    return once(host, "exit");
  };
};
