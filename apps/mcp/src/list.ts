import type { Tool } from "@modelcontextprotocol/server";
import { Operations } from "@pi-cli-subagent/runtime/apps";
import { type Offer, toolDefinitions } from "@pi-cli-subagent/runtime/tools";
import { messageOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Host } from "./host.ts";

const FALLBACK_OFFER: Offer = { agents: ["codex", "claude", "gemini"], allowWrite: false };

export const listTools = Effect.fnUntraced(function* ({ log }: Host): Effect.fn.Return<Tool[], never, Operations> {
  // With broken settings the tools are still listed: each call then tells the user, who would never see this log.
  const offer = yield* Effect.catch((yield* Operations).offer(), (error) =>
    Effect.as(
      Effect.sync(() => log(messageOf(error))),
      FALLBACK_OFFER,
    ),
  );
  const { outputSchemaOf } = yield* Effect.promise(() => import("./output-schema.ts"));
  return toolDefinitions(offer).map(({ name, title, description, inputSchema, isReadOnly, callsProvider }) => ({
    name,
    title,
    description,
    // The SDK's type wants a copy that it could change.
    inputSchema: JSON.parse(JSON.stringify(inputSchema)),
    outputSchema: outputSchemaOf(name),
    annotations: {
      title,
      readOnlyHint: isReadOnly,
      // A change stays in its worktree, and a cancelled run keeps its record and can be resumed.
      destructiveHint: false,
      // Asking a model again costs again.
      idempotentHint: !callsProvider,
      openWorldHint: callsProvider,
    },
  }));
});
