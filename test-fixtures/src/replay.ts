import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type {
  Adapter,
  AgentEvent,
  ExitStatus,
  Host,
  Launch,
  Policy,
  Run,
  RunError,
  RunHost,
} from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import * as Stream from "effect/Stream";
import type { Recording } from "./recording.ts";

const CLEAN_EXIT: ExitStatus = { code: 0, signal: null, stderr: "" };

/** A machine that has only these variables, and these files by absolute path. Its home is `/example/home`. */
export const paperHost = (env: Record<string, string> = {}, files: Record<string, string> = {}): Host => ({
  platform: "linux",
  home: "/example/home",
  variable: (name) => env[name] || undefined,
  readFile: (path) => Effect.succeed(files[path]),
  listDir: () => Effect.succeed([]),
});

export const PAPER_POLICY: Policy = {
  mode: "read-only",
  cwd: "/example/repo",
  root: "/example/repo",
  gitDirs: ["/example/repo/.git"],
  addDirs: [],
  readOnly: ["/example/repo"],
  writable: [],
  hidden: [],
  hiddenGlobs: [],
  passEnv: [],
  containment: "auto",
  warnings: [],
};

/** Plans a launch on a machine that exists only on paper: nothing starts and nothing is written. */
export const planOnPaper = Effect.fnUntraced(function* (
  adapter: Adapter,
  run: Partial<Run> = {},
  overrides: Partial<RunHost> = {},
): Effect.fn.Return<Launch, RunError> {
  const host = { ...paperHost(), ...overrides };
  const unset = { model: undefined, effort: undefined, maxCostUsd: undefined, schema: undefined, resume: undefined };
  return yield* adapter.plan(
    { prompt: "Look around.", images: [], sessionDir: "/example/session", ...unset, ...run },
    {
      policy: PAPER_POLICY,
      login: yield* adapter.login(host, "auto"),
      fenced: true,
      commandEnv: { PATH: "/usr/bin", HOME: host.home },
      tmpDir: "/example/tmp",
      privateDir: "/example/private",
      writeFile: (name) => Effect.succeed(`/example/private/${name}`),
      exec: () => Effect.succeed({ ...CLEAN_EXIT, stdout: "" }),
      remember: (_key, _files, compute) => compute,
      ...host,
    },
  );
});

/** What an adapter makes of this output, with no process. */
export const replay = (
  adapter: Adapter,
  { lines, exit = CLEAN_EXIT }: Recording,
  run?: Partial<Run>,
): Promise<ReadonlyArray<AgentEvent>> =>
  planOnPaper(adapter, run).pipe(
    Effect.flatMap(({ talk }) =>
      Stream.runCollect(
        talk({
          lines: Stream.fromIterable(lines),
          send: () => Effect.void,
          end: Effect.void,
          exit: Effect.succeed(exit),
        }),
      ),
    ),
    Effect.runPromise,
  );

/** The adapter with a CLI that only prints this output, to run for a whole outcome. It needs no login or sandbox. */
export const replaying = (adapter: Adapter, { lines, exit = CLEAN_EXIT }: Recording): Adapter => ({
  name: adapter.name,
  command: ["/bin/sh", "-c", 'cat "$1"; printf %s "$2" >&2; exit "$3"', "replay"],
  installHint: adapter.installHint,
  supports: adapter.supports,
  login: () => Effect.succeed({ description: "none", status: "found", credentials: {} }),
  plan: (run, { tmpDir }) =>
    Effect.map(planOnPaper(adapter, run), ({ talk, enforces }) => {
      const file = join(tmpDir, "output.jsonl");
      writeFileSync(file, lines.map((line) => `${line}\n`).join(""));
      return { args: [file, exit.stderr, String(exit.code ?? 1)], enforces, talk };
    }),
});
