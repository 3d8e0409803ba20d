import type { CallError } from "@pi-cli-subagent/runtime";
import type { Operations } from "@pi-cli-subagent/runtime/apps";
import type * as Effect from "effect/Effect";
import type { Invocation } from "../parse.ts";
import type { Terminal } from "../terminal.ts";

export interface CommandContext extends Invocation {
  readonly subagent: Operations["Service"];
  readonly terminal: Terminal;
}

/** Calls the runtime, prints the answer and gives the exit code. */
export type Handler = (call: CommandContext) => Effect.Effect<number, CallError>;
