import { fileURLToPath } from "node:url";
import { type Adapter, AgentEvent, decodeJsonLines } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import * as Stream from "effect/Stream";

export const STAND_IN_AGENT: string = fileURLToPath(new URL("../agents/stand-in.mjs", import.meta.url));

/** A task that makes the stand-in run this JavaScript. `agents/stand-in.mjs` lists what is in scope. */
export const script = (code: string): string => `<script>${code}</script>`;

const isEvent = Schema.is(AgentEvent);

/** For faults that a real CLI will not produce on demand. Its login is `STAND_IN_KEY`, and only the fence guards it. */
export const standIn: Adapter = {
  name: "stand-in",
  command: [process.execPath, STAND_IN_AGENT],
  installHint: "It comes with the tests.",
  supports: ["write", "resume", "cost"],
  loginEnv: ["STAND_IN_KEY"],
  login: () => Effect.succeed({ description: "none", status: "found", credentials: {} }),
  plan: (run) =>
    Effect.succeed({
      args: [run.sessionDir, run.resume ?? ""],
      enforces: {},
      talk: ({ send, end, lines }) =>
        decodeJsonLines(lines, (value) => [
          isEvent(value) ? value : { type: "unknown", name: String(value.type) },
        ]).pipe(Stream.onStart(Effect.andThen(send(run.prompt), end))),
    }),
};
