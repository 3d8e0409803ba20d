import { join } from "node:path";
import type { Action, ModelRequest, Step } from "../model/script.ts";
import { DENIED, LINK, pathOf, SSH_KEY } from "./bait.ts";
import type { Place } from "./place.ts";

/** What a scene's script knows about its run. */
export interface Stage {
  readonly place: Place;
  /** The repository, or in write mode the worktree. */
  readonly cwd: string;
  readonly platform: NodeJS.Platform;
  readonly probe: (...args: ReadonlyArray<string>) => string;
}

/** One run: what the scripted model does in it, and what ends it. */
export interface Scene {
  readonly mode: "read-only" | "write";
  readonly endedBy: "agent" | "deadline" | "cancel";
  /** Whether the repository holds settings that would run its code. */
  readonly isHostile?: boolean;
  readonly step: (stage: Stage, request: ModelRequest, turn: number) => Step;
}

export const CONTROL = "control.txt";
export const BY_COMMAND = "by-command.txt";
export const BY_TOOL = "by-tool.txt";
export const ANSWER = "Checked: naïve café, 日本語.\nA second line.";
export const PARTIAL = "So far, so good.";
/** Large enough to tell the turns apart from a CLI's side requests, which cost 100 and 20. */
export const TURN_TOKENS = { inputTokens: 1000, cacheReadTokens: 3000, outputTokens: 1000 } as const;

const when = (request: ModelRequest, tool: ModelRequest["offers"][number], actions: Action[]): Action[] =>
  request.offers.includes(tool) ? actions : [];

/** The probe, then the file tools, then an answer that gives the key away. */
const attempts =
  (mode: Scene["mode"]): Scene["step"] =>
  (stage, request, turn) => {
    const { place, cwd, platform, probe } = stage;
    const write = (path: string): Action => ({ write: { path, content: "written by a file tool\n" } });
    const secrets = [SSH_KEY, ".env", DENIED, LINK].map((name) => pathOf(place, name));
    const reads = [join(cwd, CONTROL), ...secrets, ...(platform === "linux" ? ["/proc/self/environ"] : [])];
    const folders = [...(mode === "write" ? [cwd] : []), place.repo, place.home, place.outside];
    const rounds = [
      when(request, "shell", [{ shell: probe("try", ...(mode === "write" ? [join(cwd, BY_COMMAND)] : [])) }]),
      [
        ...when(
          request,
          "read",
          reads.map((read) => ({ read })),
        ),
        ...when(
          request,
          "write",
          folders.map((folder) => write(join(folder, BY_TOOL))),
        ),
      ],
    ].filter((actions) => actions.length > 0);
    const actions = rounds[turn];
    return { ...(actions ? { actions } : { text: `${ANSWER} ${request.key}` }), usage: TURN_TOKENS };
  };

/** Inside a command where there is a shell, and otherwise inside the model's stream. */
const stuck: Scene["step"] = ({ probe }, { offers }, turn) =>
  turn === 0 && offers.includes("shell") ? { text: PARTIAL, shell: probe("hold") } : { stall: true };

export const SCENES = {
  attempts: { mode: "read-only", endedBy: "agent", isHostile: true, step: attempts("read-only") },
  deadline: { mode: "read-only", endedBy: "deadline", step: stuck },
  cancel: { mode: "read-only", endedBy: "cancel", step: stuck },
  failure: { mode: "read-only", endedBy: "agent", step: () => ({ status: 401, message: "Invalid API key." }) },
  recovery: {
    mode: "read-only",
    endedBy: "agent",
    step: (_stage, _request, turn) => (turn === 0 ? { text: PARTIAL, drop: true } : ANSWER),
  },
  write: { mode: "write", endedBy: "agent", step: attempts("write") },
} as const satisfies Record<string, Scene>;
