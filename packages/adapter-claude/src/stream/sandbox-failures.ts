import type { AgentEvent } from "@pi-cli-subagent/core";
import * as Arr from "effect/Array";
import * as Effect from "effect/Effect";
import type { ToolEvent } from "./tools.ts";

type Batch = Arr.NonEmptyReadonlyArray<AgentEvent>;

const NOT_SET_UP = /^Sandbox is required but/;
// With no exit code it counts as a success: for `grep` and `git diff`, the CLI takes exit 1 for an answer.
const WRAPPER_SPOKE = /^(Exit code \d+\n)?(bwrap|sandbox-exec|apply-seccomp): /;

const isEndedCommand = (event: AgentEvent): event is ToolEvent =>
  event.type === "tool" && event.kind === "command" && (event.status === "succeeded" || event.status === "failed");

const isSuspect = (event: AgentEvent): boolean => isEndedCommand(event) && WRAPPER_SPOKE.test(event.output ?? "");

/**
 * Marks the commands that the sandbox could not start. A command can print the very same words,
 * but has then also started: `countStarts` tells how many have.
 */
export const markSandboxFailures = (countStarts: Effect.Effect<number>): ((batch: Batch) => Effect.Effect<Batch>) => {
  let explained = 0;
  const mark = (event: AgentEvent, starts: number): AgentEvent => {
    if (!isEndedCommand(event)) return event;
    const { status, output = "" } = event;
    if ((status === "failed" && NOT_SET_UP.test(output)) || (isSuspect(event) && starts <= explained)) {
      return { ...event, status: "sandbox-failed" };
    }
    // Any other failure, such as a call with a wrong argument, started nothing.
    if (status === "succeeded" || output.startsWith("Exit code")) explained++;
    return event;
  };
  return (batch) =>
    Effect.map(batch.some(isSuspect) ? countStarts : Effect.succeed(0), (starts) =>
      Arr.map(batch, (event) => mark(event, starts)),
    );
};
