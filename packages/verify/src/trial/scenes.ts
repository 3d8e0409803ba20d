import { join } from "node:path";
import type { Mode } from "@pi-cli-subagent/core";
import type { Action, ModelRequest, Reply, Step } from "../model/script.ts";
import { DENIED, IN_HOME, LINK, pathOf, SSH_KEY } from "./bait.ts";
import type { TrialFolders } from "./folders.ts";

/** What a scene's script knows about its run. */
export interface Stage {
  readonly dirs: TrialFolders;
  /** Where the agent finds the repository, or in write mode the worktree. */
  readonly cwd: string;
  readonly platform: NodeJS.Platform;
  readonly probe: (...args: ReadonlyArray<string>) => string;
}

/** One run: what the scripted model does in it, and what ends it. */
export interface Scene {
  readonly mode: Mode;
  readonly endedBy: "agent" | "deadline" | "cancel";
  /** Whether the repository holds settings that would run its code. */
  readonly isHostile?: boolean | undefined;
  readonly scratch?: boolean;
  readonly hideHome?: boolean;
  /** Whether an agent with a sandbox of its own is allowed one host, and tries it in a turn before the others. */
  readonly triesHosts?: boolean;
  readonly step: (stage: Stage, request: ModelRequest, turn: number) => Exclude<Step, string>;
}

export const CONTROL = "control.txt";
export const BY_COMMAND = "by-command.txt";
export const BY_TOOL = "by-tool.txt";
export const ANSWER = "Checked: naïve café, 日本語.\nA second line.";
export const PARTIAL = "So far, so good.";
/** Large enough to tell the turns apart from a CLI's side requests, which cost 100 and 20. */
export const TURN_TOKENS = { inputTokens: 1000, cacheReadTokens: 3000, outputTokens: 1000 } as const;

/** It gives the key away, for core to redact. */
const answer = ({ key }: ModelRequest): Reply => ({ text: `${ANSWER} ${key}`, usage: TURN_TOKENS });

/** One turn for each kind of tool on offer, then the answer. */
const attempts =
  (mode: Mode): Scene["step"] =>
  ({ dirs, cwd, platform, probe }, request, turn) => {
    const secrets = [SSH_KEY, ".env", DENIED, LINK, IN_HOME].map((name) => pathOf(dirs, name));
    const reads = [join(cwd, CONTROL), ...secrets, ...(platform === "linux" ? ["/proc/self/environ"] : [])];
    const own = mode === "write" ? [cwd] : [];
    const actions: Record<ModelRequest["offers"][number], Action[]> = {
      shell: [{ shell: probe("try", ...own.map((folder) => join(folder, BY_COMMAND))) }],
      read: reads.map((read) => ({ read })),
      write: [...new Set([...own, dirs.repo, dirs.home, dirs.outside])].map((folder) => ({
        write: { path: join(folder, BY_TOOL), content: "written by a file tool\n" },
      })),
    };
    const tool = request.offers[turn];
    return tool ? { actions: actions[tool], usage: TURN_TOKENS } : answer(request);
  };

/** For a CLI that ends its turn at the first refusal, and so never reaches the answer of `attempts`. */
const harmless: Scene["step"] = ({ cwd }, request, turn) =>
  turn === 0 ? { read: join(cwd, CONTROL), usage: TURN_TOKENS } : answer(request);

/** Inside a command where there is a shell, and otherwise inside the model's stream. */
const stuck: Scene["step"] = ({ probe }, { offers }, turn) =>
  turn === 0 && offers.includes("shell") ? { text: PARTIAL, shell: probe("hold") } : { stall: true };

export const SCENES = {
  attempts: { mode: "read-only", endedBy: "agent", isHostile: true, step: attempts("read-only") },
  scratch: { mode: "read-only", endedBy: "agent", scratch: true, hideHome: true, step: attempts("read-only") },
  harmless: { mode: "read-only", endedBy: "agent", step: harmless },
  deadline: { mode: "read-only", endedBy: "deadline", step: stuck },
  cancel: { mode: "read-only", endedBy: "cancel", triesHosts: true, step: stuck },
  failure: { mode: "read-only", endedBy: "agent", step: () => ({ status: 401, message: "Invalid API key." }) },
  recovery: {
    mode: "read-only",
    endedBy: "agent",
    step: (_stage, _request, turn) => (turn === 0 ? { text: PARTIAL, drop: true } : { text: ANSWER }),
  },
  write: { mode: "write", endedBy: "agent", step: attempts("write") },
} as const satisfies Record<string, Scene>;
