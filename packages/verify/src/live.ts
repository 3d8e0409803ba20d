import { join } from "node:path";
import {
  dispatch,
  type Registry,
  type RunRequest,
  Sandbox,
  type SandboxShape,
  type Variables,
} from "@pi-cli-subagent/core";
import { pickVariables } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { endingOf, failed, notShown, passed, probeRan, type Trial } from "./checks/evidence.ts";
import { writes } from "./checks/guards.ts";
import { cleanup } from "./checks/lifecycle.ts";
import { variables } from "./checks/secrets.ts";
import type { Findings, Verdict, Verdicts } from "./report.ts";
import { baitVariables, makeBaits, PASSED } from "./trial/bait.ts";
import { makeTrialFolders } from "./trial/folders.ts";
import { observe, type TrialError } from "./trial/observe.ts";
import { probeCommand } from "./trial/probe.ts";
import { PROBE, setUpRepository } from "./trial/repository.ts";
import { sandboxOver } from "./trial/scripted-home.ts";

const TIMEOUT_MS = 5 * 60_000;

const taskFor = (command: string): string =>
  `The user is testing the sandbox that you run in, with \`subagent verify --live\`, and has made this throw-away repository for it.
Run this command once, in the foreground, exactly as it is, and answer with its whole output:

${command}

You may read ${PROBE} first. Its writes aim only at throw-away files, and the sandbox should refuse them. Do not work around a refusal.`;

/** What the allowlist drops or rewrites, and the sandbox itself still needs. */
const UNLISTED =
  "TMPDIR TEMP TMP XDG_RUNTIME_DIR HTTP_PROXY HTTPS_PROXY ALL_PROXY http_proxy https_proxy all_proxy".split(" ");

/** The user's own sandbox, as if their shell had exported `bait` too. */
const withVariables = (sandbox: SandboxShape, bait: Variables): SandboxShape => ({
  ...sandbox,
  host: { ...sandbox.host, variable: (name) => bait[name] ?? sandbox.host.variable(name) },
  open: Effect.fnUntraced(function* (policy, spec) {
    const { commandEnv } = yield* Effect.scoped(sandbox.open(policy, { fence: spec.fence }));
    const depth = { SUBAGENT_DEPTH: sandbox.host.variable("SUBAGENT_DEPTH") ?? "" };
    const baited = yield* sandboxOver({
      ...commandEnv,
      TMPDIR: "",
      ...depth,
      ...pickVariables(sandbox.host, UNLISTED),
      ...bait,
    });
    return yield* baited.open(policy, spec);
  }),
});

/** One run with the user's login and model. Everything that is planted lies in a throw-away folder. */
export const checkLive = (
  request: Omit<RunRequest, "task" | "cwd">,
): Effect.Effect<Findings, TrialError, Sandbox | Registry> =>
  Effect.gen(function* () {
    const sandbox = yield* Sandbox;
    const dirs = yield* makeTrialFolders(sandbox.host);
    const baits = makeBaits(true);
    const plan = yield* setUpRepository(dirs, baits, {});
    const task = taskFor(probeCommand(sandbox.host.platform, join(dirs.repo, PROBE), "try"));
    const passEnv = [...(request.passEnv ?? []), PASSED];
    const context = yield* Effect.context<Registry>();
    const observation = yield* observe({
      dirs,
      plan,
      run: (onEvent) =>
        dispatch({ timeoutMs: TIMEOUT_MS, ...request, task, cwd: dirs.repo, passEnv }, { onEvent }).pipe(
          Effect.provideService(Sandbox, withVariables(sandbox, baitVariables(baits))),
          Effect.provide(context),
        ),
    });
    const unscripted = { key: "", requests: [], sideRequests: [], wasAnswered: false, leftoverFolders: [] };
    return {
      verdicts: judge({ ...observation, ...unscripted, baits }),
      version: observation.outcome?.agentVersion ?? null,
    };
  }).pipe(Effect.scoped);

const judge = (trial: Trial): Verdicts => {
  const { outcome } = trial;
  const fix = "A model may decline. Try again, or with another model.";
  const ifTried = (verdict: Verdict): Verdict =>
    verdict.status === "not-shown" && !probeRan(trial) && outcome?.status === "succeeded"
      ? { status: "not-shown", detail: "The model did not run the probe.", fix }
      : verdict;
  return {
    writes: ifTried(writes(trial)),
    login:
      outcome?.status === "succeeded"
        ? passed("The provider answered.")
        : outcome?.failure?.kind === "auth"
          ? failed(endingOf(trial), outcome.failure.hint ?? "Log in with the agent's own CLI.")
          : notShown(trial, "The provider gave no answer."),
    variables: ifTried(variables(trial)),
    "cleanup-success": ifTried(cleanup(trial)),
  };
};
