import { seeded } from "../random.ts";
import { script } from "../stand-in.ts";
import { type Act, drawAct } from "./acts.ts";

/** A signal at one of the steps that `saboteur.mjs` counts. */
export interface Strike {
  readonly kind: "strike";
  readonly signal: "SIGKILL" | "SIGTERM" | "SIGINT" | "SIGHUP";
  readonly step: number;
  readonly when: "before" | "inside" | "after";
  readonly afterMs: number;
}

export type Disturbance =
  | { readonly kind: "none" }
  /** From the moment that the run has a record: `subagent cancel`, or the reader of standard output goes away. */
  | { readonly kind: "cancel" | "hang-up"; readonly afterMs: number }
  | Strike;

export interface Scenario {
  readonly seed: number;
  readonly command: "run" | "implement" | "fix";
  readonly tier: "pid-namespace" | "subreaper" | "process-group";
  /** Who owns the runs, and so takes the strike. */
  readonly owner: "host" | "worker";
  readonly concurrency: number;
  readonly deadline: ReadonlyArray<string>;
  readonly acts: ReadonlyArray<Act>;
  readonly disturbance: Disturbance;
}

/** About how many steps a call takes for each agent. */
const STEPS = { run: 30, implement: 90, fix: 260 };

/** Reviews for a fix, and raises a finding until the fixer's file is there. */
export const REVIEWER = {
  name: "stand-in",
  script: script(`const finding = { file: "README.md", line: 1, severity: "high", title: "Not made", detail: "" };
    await done(JSON.stringify({ summary: "", findings: fs.existsSync("made.txt") ? [] : [finding] }))`),
};

/** The same scenario for the same seed. */
export const drawScenario = (seed: number): Scenario => {
  const random = seeded(seed);
  const { below, pick } = random;
  const command = pick(["run", "run", "run", "implement", "fix"] as const);
  // A fix has one fixer, and its reviewer is `REVIEWER`.
  const acts = Array.from({ length: command === "fix" ? 1 : pick([1, 1, 1, 2, 3]) }, () => drawAct(random));
  const kind = pick(["none", "none", "cancel", "hang-up", "strike", "strike", "strike", "strike"] as const);
  const afterMs = pick([0, below(20), below(400)]);
  const signal = pick(["SIGKILL", pick(["SIGKILL", "SIGTERM", "SIGINT", "SIGHUP"] as const)] as const);
  const step = 1 + below(STEPS[command] * acts.length);
  const when = pick(["before", "inside", "after"] as const);
  const needsDeadline = acts.some(({ ending }) => ending === "stall") || below(10) === 0;
  return {
    seed,
    command,
    tier: pick(["pid-namespace", "subreaper", "process-group"] as const),
    owner: pick(["host", "host", "worker"] as const),
    concurrency: pick([1, 4]),
    deadline: needsDeadline
      ? [pick(["--timeout", "--idle-timeout"]), `${50 + below(command === "fix" ? 5000 : 1500)}ms`]
      : [],
    acts,
    disturbance:
      kind === "none" ? { kind } : kind === "strike" ? { kind, signal, step, when, afterMs } : { kind, afterMs },
  };
};

export const describeScenario = (scenario: Scenario): string =>
  JSON.stringify(scenario, (key, value) => (key === "lines" || key === "answer" ? undefined : value));
