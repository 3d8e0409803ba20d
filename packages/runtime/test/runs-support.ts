import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { stampOf } from "@pi-cli-subagent/runs/internal";
import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import { killLeftovers, until } from "@pi-cli-subagent/test-fixtures/descendants";
import type { Files } from "@pi-cli-subagent/test-fixtures/make-world";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { onTestFinished } from "vitest";
import { createSubagent, type SubagentClient } from "../src/index.ts";

export interface RunsWorld extends TestWorld {
  readonly subagent: SubagentClient;
  readonly state: string;
  readonly store: string;
  /** A call to the stand-in, which runs this JavaScript. */
  readonly job: (code?: string) => { agent: string; task: string; cwd: string };
  /** A run's folder, or a file in it. */
  readonly pathOf: (id: string, file?: string) => string;
  /** Makes a run this many days older. */
  readonly age: (id: string, days: number) => void;
  /** Lets every agent go on that waits at `GATE`. */
  readonly open: () => void;
}

/** JavaScript for the stand-in, which says "waiting" and then does until `open`. */
export const GATE = `await say("waiting"); while (!fs.existsSync("open")) await sleep(20);`;

/** A world with the stand-in in its settings, and a client of its own. */
export const runsWorld = (settings: Record<string, unknown> = {}, files?: Files): RunsWorld => {
  const world = testWorld(files);
  configure(world, settings);
  const state = join(world.home, ".local/state/subagent");
  const store = join(state, "runs");
  const subagent = createSubagent({ env: world.env });
  const names = (): string[] => (existsSync(store) ? readdirSync(store) : []);
  const pathOf = (id: string, file = ""): string =>
    join(store, names().find((name) => name.split("_")[1] === id) ?? id, file);
  killLeftovers(world.repo);
  onTestFinished(async () => {
    await subagent.close();
    // A worker outlives the test's processes, so it is asked to end.
    for (const name of names().filter((name) => existsSync(join(store, name, "reserve")))) {
      world.write({ [join(store, name, "cancel")]: "" });
    }
    await until(() => names().every((name) => !isOwnedByWorker(join(store, name))));
  });
  return {
    ...world,
    subagent,
    state,
    store,
    pathOf,
    job: (code = "await done('ok')") => ({ agent: "stand-in", task: script(code), cwd: world.repo }),
    age: (id, days) =>
      renameSync(pathOf(id), pathOf(id).replace(/\d{8}T\d{9}Z/, stampOf(Date.now() - days * 86_400_000))),
    open: () => world.write({ open: "" }),
  };
};

export const ownerOf = (folder: string): { pid: number; start: string } =>
  JSON.parse(readFileSync(join(folder, "owner.json"), "utf8"));

const isOwnedByWorker = (folder: string): boolean => {
  try {
    return readFileSync(`/proc/${ownerOf(folder).pid}/cmdline`, "utf8").includes("/worker.");
  } catch {
    return false;
  }
};

/** Waits until the run's stored events hold this text. */
export const untilSaid = (world: RunsWorld, id: string, text: string): Promise<unknown> =>
  until(() => readFileSync(world.pathOf(id, "events.jsonl"), "utf8").includes(text));

/** The files under a folder that hold this text. */
export const filesHolding = (folder: string, text: string): string[] =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => readFileSync(path).includes(text));
