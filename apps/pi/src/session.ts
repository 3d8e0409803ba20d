import type {
  AgentToolResult,
  BoundaryResult,
  ExtensionAPI,
  ExtensionContext,
  TurnEndEvent,
} from "@earendil-works/pi-coding-agent";
import { isFinished, Operations, openHostSession, tagged } from "@pi-cli-subagent/runtime/apps";
import type { Offer, ToolName } from "@pi-cli-subagent/runtime/tools";
import { oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Fiber from "effect/Fiber";
import * as Scope from "effect/Scope";
import { type Details, runTool } from "./call.ts";
import { type Completion, complete } from "./command/complete.ts";
import { runCommand } from "./command/run.ts";
import { makeFollower } from "./follow.ts";
import type { Host } from "./host.ts";
import { makeLedger } from "./ledger.ts";
import { notify } from "./notify.ts";
import { progressLines } from "./progress.ts";
import { makeStopReview } from "./stop-review.ts";

type Result = AgentToolResult<Details>;

/** The one place where Pi's promises meet our effects. */
export interface Session {
  /** Brings the tools and the background answers up to date, before a request to the model. */
  readonly prepare: () => Promise<void>;
  readonly execute: (
    name: ToolName,
    args: unknown,
    signal: AbortSignal | undefined,
    onUpdate: ((partial: Result) => void) | undefined,
  ) => Promise<Result>;
  readonly reviewAtStop: (event: TurnEndEvent, signal: AbortSignal | undefined) => Promise<BoundaryResult>;
  readonly command: (line: string) => Promise<void>;
  readonly complete: (typed: string) => Promise<Completion[] | null>;
  /** Ends every run that is not in the background, and counts what it used. */
  readonly close: () => Promise<void>;
}

/** With broken settings each call fails and says why, which is more use to the user than a missing tool. */
const FALLBACK: Offer = { agents: ["codex", "claude"], allowWrite: false };
/** A plugin that hangs as it loads delays the first prompt only. */
const REFRESH_TIMEOUT_MS = 500;
const ARRIVES = "Its answer will also arrive by itself, as a message, so you may do other work or end your turn.";

export const openSession = async (
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  register: (offer: Offer) => void,
): Promise<Session> => {
  const session = openHostSession();
  const { runtime, run } = session;
  const subagent = await run(Operations);
  const ledger = makeLedger(pi, () => ctx.sessionManager.getEntries());
  const base = { pi, ctx, ledger, scope: Scope.forkUnsafe(runtime.scope), session };
  const host: Host = { ...base, follower: makeFollower(base, subagent) };

  const stopReview = makeStopReview(host, subagent);

  let offer: Offer | undefined;
  const refresh = subagent.offer().pipe(
    Effect.catch(({ message }) => {
      if (offer !== FALLBACK) notify(ctx, `subagent: ${oneLine(message, 500)}`, "warning");
      return Effect.succeed(FALLBACK);
    }),
    Effect.map((next) => {
      if (JSON.stringify(next) !== JSON.stringify(offer)) register(next);
      offer = next;
      return next;
    }),
  );
  const currentOffer = Effect.suspend(() => {
    if (!offer) return refresh;
    const stale = Effect.as(Effect.sleep(REFRESH_TIMEOUT_MS), offer);
    return Effect.flatMap(Effect.forkIn(refresh, host.scope), (fiber) => Effect.race(Fiber.join(fiber), stale));
  });

  await run(host.follower.catchUp);
  return {
    prepare: () => {
      stopReview.onPrompt();
      return run(Effect.andThen(currentOffer, host.follower.catchUp));
    },
    reviewAtStop: (event, signal) => run(stopReview.onLastTurn(event, signal)),
    execute: async (name, args, signal, onUpdate) => {
      const { text, details, isError } = await run(
        runTool(host, name, args, signal, (progress) =>
          onUpdate?.({ content: [{ type: "text", text: progressLines(progress).join("\n") }], details: progress }),
        ),
      );
      const arrives = ctx.hasUI && name !== "dispatch_runs" && !isFinished(tagged(details));
      return { content: [{ type: "text", text: arrives ? `${text} ${ARRIVES}` : text }], details, isError };
    },
    command: (line) => run(runCommand(host, line)),
    complete: (typed) => {
      const runs = subagent.list({ cwd: ctx.cwd }).pipe(
        Effect.map((list) => list.runs),
        Effect.orElseSucceed(() => []),
      );
      return run(complete(typed, { offer: currentOffer, runs }));
    },
    close: session.close,
  };
};
