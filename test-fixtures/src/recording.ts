import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Adapter, DispatchOptions, ExitStatus, RunEvent, RunRequest } from "@pi-cli-subagent/core";
import type { Script } from "@pi-cli-subagent/verify";
import { PROJECT_ROOT, type World } from "./make-world.ts";

/** One situation to put a real CLI in. */
export interface Scenario {
  readonly script: Script;
  readonly request?: Partial<RunRequest>;
  readonly format?: DispatchOptions["format"];
  /** Runs once the agent has been pointed at the scripted model. */
  readonly setUp?: (world: World) => void;
  /** The run is cancelled at the first event for which this holds. */
  readonly cancelOn?: (event: RunEvent) => boolean;
  /** The script of an earlier run, which the recorded one continues. */
  readonly resumes?: Script;
}

/** What `recordings/<agent>.ts` exports as `recordings`. */
export interface Recordings {
  readonly adapter: Adapter;
  readonly scenarios: Readonly<Record<string, Scenario>>;
  /** Replaces what else differs from run to run, after paths, ports, ids and dates. */
  readonly normalise?: (text: string) => string;
}

/** What a CLI printed, and how it ended. */
export interface Recording {
  readonly lines: ReadonlyArray<string>;
  readonly exit?: ExitStatus | undefined;
}

export const recordedFolder = (agent: string): string => join(PROJECT_ROOT, "test-fixtures/recorded", agent);

/** `NAME.jsonl`, with `NAME.exit.json` unless the CLI exited with 0. */
export const recorded = (agent: string, name: string): Recording => {
  const stem = join(recordedFolder(agent), name);
  return {
    lines: readFileSync(`${stem}.jsonl`, "utf8").split("\n").filter(Boolean),
    exit: existsSync(`${stem}.exit.json`) ? JSON.parse(readFileSync(`${stem}.exit.json`, "utf8")) : undefined,
  };
};

export const recordedNames = (agent: string): ReadonlyArray<string> =>
  readdirSync(recordedFolder(agent))
    .filter((file) => file.endsWith(".jsonl"))
    .map((file) => file.slice(0, -".jsonl".length))
    .sort();
