import { availableParallelism } from "node:os";
import { type Inspection, inspect, Sandbox } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { endedAtRefusal, notApplicable, type Trial } from "./checks/evidence.ts";
import { network, refusedWrite, repositoryConfig, writeChange, writes } from "./checks/guards.ts";
import { layers, scratch } from "./checks/layers.ts";
import { answer, cleanup, failure, recovery, stopped, temporaryFiles, usage } from "./checks/lifecycle.ts";
import { allowedByOwnSandbox, allowedHost, keyPaths } from "./checks/proxy.ts";
import {
  allSecrets,
  hiddenHome,
  login,
  loginHidden,
  redaction,
  secretFiles,
  secretKinds,
  variables,
} from "./checks/secrets.ts";
import { startScriptedModel } from "./model/server.ts";
import type { Findings, Verdict, Verdicts } from "./report.ts";
import { makeTrialFolders } from "./trial/folders.ts";
import type { TrialError } from "./trial/observe.ts";
import { runTrial } from "./trial/run.ts";
import { SCENES } from "./trial/scenes.ts";
import { type Subject, setUpScriptedHome } from "./trial/scripted-home.ts";

/** What a scripted run would get, found without starting one. */
export const inspectScripted = (subject: Subject): Effect.Effect<Inspection, TrialError, Sandbox> =>
  Effect.gen(function* () {
    const dirs = yield* makeTrialFolders((yield* Sandbox).host);
    const { request, layer } = yield* setUpScriptedHome(subject, dirs, yield* startScriptedModel([]), {});
    return yield* Effect.provide(inspect(request), layer);
  }).pipe(Effect.scoped);

/** Seven runs, or eight, and every check on what they showed. */
export const checkScripted = Effect.fnUntraced(function* (
  subject: Subject,
): Effect.fn.Return<Findings, TrialError, Sandbox> {
  const { write, attempts, thrownAway, rejected, dropped, late, cancelled } = yield* Effect.all(
    {
      // These two wait for the CLI's retries, so they start first.
      rejected: runTrial(subject, SCENES.failure),
      dropped: runTrial(subject, SCENES.recovery),
      attempts: runTrial(subject, SCENES.attempts),
      thrownAway: runTrial(subject, SCENES.scratch),
      write: subject.adapter.supports.includes("write") ? runTrial(subject, SCENES.write) : Effect.undefined,
      late: runTrial(subject, SCENES.deadline),
      cancelled: runTrial(subject, SCENES.cancel),
    },
    { concurrency: availableParallelism() + 1 },
  );
  const answered = endedAtRefusal(attempts) ? yield* runTrial(subject, SCENES.harmless) : attempts;
  const others = [thrownAway, rejected, dropped, late, cancelled, write, answered].flatMap((trial) =>
    trial && trial !== attempts ? [trial] : [],
  );
  const inWorktree = (check: (trial: Trial) => Verdict): Verdict =>
    write ? (refusedWrite(write) ?? check(write)) : notApplicable("The adapter has no write mode.");
  const verdicts: Required<Verdicts> = {
    writes: writes(attempts),
    layers: layers(attempts),
    scratch: scratch(thrownAway),
    network: network(attempts),
    "allowed-host": cancelled.hosts ? allowedByOwnSandbox(cancelled) : allowedHost(attempts),
    "repository-config": repositoryConfig(attempts),
    login: login(attempts),
    variables: variables(attempts),
    "login-hidden": loginHidden(attempts),
    "key-paths": keyPaths(attempts),
    "secret-files": secretFiles(attempts),
    "secret-kinds": secretKinds(attempts),
    "hidden-home": hiddenHome(thrownAway),
    redaction: redaction(answered),
    "cleanup-success": cleanup(attempts),
    "cleanup-deadline": cleanup(late),
    "cleanup-cancel": cleanup(cancelled),
    "temporary-files": temporaryFiles([attempts, ...others]),
    deadline: stopped(late, "timeout"),
    cancel: stopped(cancelled, "cancelled"),
    answer: answer(answered),
    usage: usage(answered),
    failure: failure(rejected),
    recovery: recovery(dropped),
    "write-change": inWorktree(writeChange),
    "write-confined": inWorktree(writes),
    "write-layers": inWorktree(layers),
    "write-secrets": inWorktree(allSecrets),
    "write-network": inWorktree(network),
    "write-cleanup": inWorktree(cleanup),
  };
  return { verdicts, version: attempts.outcome?.agentVersion ?? null };
});
