// Pi waits for this file at every start. It imports no Effect, and nothing of Pi's but types: Pi would transpile a
// file that did, which takes hundreds of milliseconds on a first load.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Offer, toolDefinitions } from "@pi-cli-subagent/runtime/tools";
import { type Component, component } from "./component.ts";
import type * as Engine from "./engine.ts";
import { ANSWER, LEDGER, NOTICE } from "./names.ts";

const everyTool = (agents: Offer["agents"]) => toolDefinitions({ agents, allowWrite: true });

/** Pi calls this once for each session, and again after `/reload`. */
export default function subagent(pi: ExtensionAPI): void {
  let context: ExtensionContext | undefined;
  let engine: typeof Engine | undefined;
  let opening: Promise<Engine.Session> | undefined;

  const open = (): Promise<Engine.Session> => {
    const ctx = context;
    if (!ctx) return Promise.reject(new Error("subagent needs a session that has started."));
    opening ??= import("./engine.ts").then((loaded) => {
      engine = loaded;
      return loaded.openSession(pi, ctx, register);
    });
    return opening;
  };

  /** Blank until the engine has loaded, which ends in a redraw. */
  const drawn = (draw: (views: typeof Engine, width: number) => string[]): Component =>
    component((width) => {
      if (engine) return draw(engine, width);
      open().catch(() => {});
      return undefined;
    });

  const register = ({ agents, allowWrite }: Offer): void => {
    const offered = toolDefinitions({ agents, allowWrite }).map(({ name }) => name);
    for (const { name, title, description, inputSchema, isReadOnly, callsProvider } of everyTool(agents)) {
      pi.registerTool<typeof inputSchema, Engine.Details | undefined>({
        name,
        label: title,
        description,
        parameters: inputSchema,
        // Pi cannot take a tool back, and a session's history may hold calls of one that is no longer offered.
        exposure: offered.includes(name) ? "direct" : "hidden",
        annotations: { readOnlyHint: isReadOnly, openWorldHint: callsProvider },
        execute: async (_id, args, signal, onUpdate) => (await open()).execute(name, args, signal, onUpdate),
        renderCall: (args, theme, { expanded }) =>
          drawn(({ drawCall }, width) => drawCall(name, args, { theme, width, expanded })),
        renderResult: (result, { expanded }, theme, keys) =>
          drawn(({ drawResult }, width) => drawResult(result, { theme, width, expanded, keys })),
      });
    }
  };

  // No model sees these: the user's own agents replace them before each request.
  register({ agents: [], allowWrite: false });
  pi.on("before_agent_start", async () => (await open()).prepare());

  // Not `agent_before_settle`, which has no signal: Escape could not end the review.
  pi.on("turn_end", async (event, ctx) => {
    const goesOn = event.toolResults.length > 0 || event.continue || ctx.hasPendingMessages();
    return goesOn || event.outcome !== "completed" ? undefined : (await open()).reviewAtStop(event, ctx.signal);
  });

  pi.on("session_start", (_event, ctx) => {
    context = ctx;
    const hasRuns = ctx.sessionManager
      .getEntries()
      .some((entry) => entry.type === "custom" && entry.customType === LEDGER);
    // Not awaited, and a failure to load is reported by the first prompt.
    if (hasRuns) open().catch(() => {});
  });
  pi.on("session_shutdown", async () => {
    context = undefined;
    await (await opening)?.close();
  });

  pi.registerCommand("subagent", {
    description: "Ask another coding agent, or follow its runs",
    getArgumentCompletions: async (typed) => (await open()).complete(typed),
    handler: async (line) => (await open()).command(line),
  });
  pi.registerMessageRenderer<Engine.Details>(ANSWER, (message, keys, theme) =>
    drawn(({ drawAnswer }, width) =>
      drawAnswer(message, { theme, width, expanded: keys.expanded, keys }, keys.outputPad),
    ),
  );
  pi.registerEntryRenderer<Engine.Notice>(NOTICE, ({ data }, { expanded }, theme) =>
    drawn(({ drawNotice }, width) => (data ? drawNotice(data, { theme, width, expanded }) : [])),
  );
}
