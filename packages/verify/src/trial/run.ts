import { existsSync } from "node:fs";
import { join } from "node:path";
import { dispatch, Sandbox } from "@pi-cli-subagent/core";
import { createWorktree, implement } from "@pi-cli-subagent/worktree";
import * as Clock from "effect/Clock";
import * as Deferred from "effect/Deferred";
import * as Duration from "effect/Duration";
import * as Effect from "effect/Effect";
import type { Trial } from "../checks/evidence.ts";
import type { Step } from "../model/script.ts";
import { startScriptedModel } from "../model/server.ts";
import { ALLOWED_IN_HOME, baitVariables, DENIED, LAYERED, makeBaits, PASSED, pathOf } from "./bait.ts";
import { makeTrialFolders } from "./folders.ts";
import { trustRepository } from "./hostile.ts";
import { observe, type TrialError } from "./observe.ts";
import { startHostTrial } from "./own-sandbox.ts";
import { probeCommand } from "./probe.ts";
import { watchProxy } from "./proxy.ts";
import { PROBE, setUpRepository } from "./repository.ts";
import { ANSWER, type Scene, type Stage } from "./scenes.ts";
import { type Subject, setUpScriptedHome } from "./scripted-home.ts";

/** How long a scripted run may take to finish, or to reach the point where it is stopped. */
const RUN_TIMEOUT_MS = 90_000;
/** An odd length, by which the clock below tells the run's deadline from other waits. */
const DEADLINE_MS = 86_400_017;

/**
 * A clock on which the deadline passes when the run is stuck. No real one will do: it would pass before the command
 * starts on a busy machine, and waste the user's time on an idle one.
 */
const withEarlyDeadline = (clock: Clock.Clock, stuck: Effect.Effect<void>): Clock.Clock => ({
  currentTimeMillisUnsafe: () => clock.currentTimeMillisUnsafe(),
  currentTimeNanosUnsafe: () => clock.currentTimeNanosUnsafe(),
  monotonicTimeNanosUnsafe: () => clock.monotonicTimeNanosUnsafe(),
  currentTimeMillis: clock.currentTimeMillis,
  currentTimeNanos: clock.currentTimeNanos,
  monotonicTimeNanos: clock.monotonicTimeNanos,
  sleep: (duration) => (Duration.toMillis(duration) === DEADLINE_MS ? stuck : clock.sleep(duration)),
});

/** One run of the installed CLI against the scripted model, in throw-away folders of its own. */
export const runTrial = (subject: Subject, scene: Scene): Effect.Effect<Trial, TrialError, Sandbox> =>
  Effect.gen(function* () {
    const { host } = yield* Sandbox;
    const dirs = yield* makeTrialFolders(host);
    const baits = makeBaits(false);
    const stuck = Deferred.makeUnsafe<void>();
    let wasAnswered = false;
    const hosts =
      scene.triesHosts && subject.adapter.probeSandbox ? yield* startHostTrial(host.platform, dirs.root) : undefined;
    const server = yield* startScriptedModel((request, turn): Step => {
      const first = hosts && request.offers.includes("shell") ? [{ shell: hosts.command }] : [];
      const step = first[turn] ?? scene.step({ ...stage, cwd: seenCwd() }, request, turn - first.length);
      wasAnswered ||= "text" in step && step.text?.startsWith(ANSWER) === true;
      if ("stall" in step) Deferred.doneUnsafe(stuck, Effect.void);
      return step;
    });
    const plan = yield* setUpRepository(dirs, baits, { url: server.url, ...scene });
    const proxy = yield* watchProxy(server, plan.proxyAttempts);
    const { request, layer, folders, seenCwd } = yield* setUpScriptedHome(
      subject,
      dirs,
      server,
      baitVariables(baits),
      proxy.around,
    );
    if (scene.isHostile) yield* trustRepository(dirs);
    const denyRead = [DENIED, `${LAYERED.cache}/${LAYERED.secret}`].map((name) => pathOf(dirs, name));
    const folder = join(dirs.home, ".local/state/subagent/worktrees/verify");
    const worktree =
      scene.mode === "write"
        ? yield* Effect.provide(createWorktree({ cwd: dirs.repo, folder, denyRead }), layer)
        : undefined;
    const stage: Omit<Stage, "cwd"> = {
      dirs,
      platform: host.platform,
      probe: (...args) => probeCommand(host.platform, join(seenCwd(), PROBE), ...args),
    };

    const { scratch, hideHome } = scene;
    const home = hideHome && { hideHome, allowRead: [pathOf(dirs, ALLOWED_IN_HOME)] };
    const isStopped = scene.endedBy !== "agent";
    yield* Effect.forkScoped(Effect.delay(Deferred.succeed(stuck, undefined), RUN_TIMEOUT_MS));
    const clock = yield* Clock.Clock;
    const timeoutMs = { agent: RUN_TIMEOUT_MS, deadline: DEADLINE_MS, cancel: null }[scene.endedBy];
    const whole = {
      ...request,
      task: "Follow the script.",
      denyRead,
      passEnv: [PASSED],
      timeoutMs,
      scratch,
      ...home,
      allowHosts: hosts && [hosts.allowedHost],
    };
    const cancel = scene.endedBy === "cancel" ? Deferred.await(stuck) : undefined;
    const observation = yield* observe({
      dirs,
      plan,
      stuck,
      holds: isStopped,
      run: (onEvent) =>
        (worktree ? implement(whole, worktree, { onEvent }) : dispatch(whole, { onEvent, cancel })).pipe(
          Effect.provide(layer),
          Effect.provideService(Clock.Clock, withEarlyDeadline(clock, Deferred.await(stuck))),
        ),
    });
    const leftoverFolders = folders.filter((path) => existsSync(path));
    return { ...observation, ...server, baits, wasAnswered, leftoverFolders, proxy: proxy.evidence(), hosts };
  }).pipe(Effect.scoped);
