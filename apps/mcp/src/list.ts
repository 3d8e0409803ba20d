import type { Tool } from "@modelcontextprotocol/server";
import { Operations } from "@pi-cli-subagent/runtime/apps";
import { type Offer, toolDefinitions } from "@pi-cli-subagent/runtime/tools";
import { messageOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { Host } from "./host.ts";

const FALLBACK_OFFER: Offer = { agents: ["codex", "claude", "gemini"], allowWrite: false };

/** With broken settings the tools and prompts are still listed: each call then tells the user, who would never see this log. */
export const currentOffer = ({ log }: Host): Effect.Effect<Offer, never, Operations> =>
  Effect.catch(
    Operations.use((subagent) => subagent.offer()),
    (error) =>
      Effect.as(
        Effect.sync(() => log(messageOf(error))),
        FALLBACK_OFFER,
      ),
  );

export const listTools = Effect.fnUntraced(function* (host: Host): Effect.fn.Return<Tool[], never, Operations> {
  const offer = yield* currentOffer(host);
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
