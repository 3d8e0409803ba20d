import { type ClientContext, client } from "@agentclientprotocol/sdk";
import type { PlanHost, PluginEvent, PluginLaunch, Run } from "@pi-cli-subagent/plugin-host";
import { failureFromError } from "./failure.ts";
import { Answer } from "./messages.ts";
import { openSession, promptOf, read } from "./session.ts";
import { transport } from "./transport.ts";
import { Turn } from "./turn.ts";

/** One session with one prompt. `loginHint` says how to log in, for an agent that we know. */
export const launch = (run: Run, host: PlanHost, loginHint?: string): PluginLaunch => {
  const turn = new Turn(host.policy.mode, run.resume !== undefined);
  let cancel: (() => Promise<unknown>) | undefined;

  const converse = async (
    agent: ClientContext,
    emit: (events: ReadonlyArray<PluginEvent>) => unknown,
  ): Promise<void> => {
    const sessionId = await openSession(agent, run, host, emit);
    if (turn.isCancelled) return;
    turn.sessionId = sessionId;
    const answer = agent.request("session/prompt", { sessionId, prompt: promptOf(run) });
    cancel = () => agent.notify("session/cancel", { sessionId }).then(() => answer);
    emit(turn.finish(read(Answer, "session/prompt", await answer)));
  };

  return {
    async interrupt() {
      turn.isCancelled = true;
      await cancel?.();
    },
    async *talk(channel) {
      const { readable, writable } = new TransformStream<ReadonlyArray<PluginEvent>, ReadonlyArray<PluginEvent>>();
      const writer = writable.getWriter();
      // A write fails only when the run is over and nobody reads.
      const emit = (events: ReadonlyArray<PluginEvent>): Promise<void> => writer.write(events).catch(() => {});
      const connection = client({ name: "pi-cli-subagent" })
        .onRequest("session/request_permission", ({ params }) => {
          const [response, events] = turn.permit(params);
          return emit(events).then(() => response);
        })
        .connect(
          transport(channel, {
            onNotification: (method, params) => emit(turn.hear(method, params)),
            onStray: (line) => emit([{ type: "stray", line }]),
          }),
        );
      channel.signal.addEventListener("abort", () => connection.close());

      let broken: unknown;
      void converse(connection.agent, emit)
        .catch((error: unknown) => {
          const failure = failureFromError(error, loginHint);
          if (failure) emit([{ type: "finished", failure }]);
          // The host's own failure, such as a line past the limit, comes back to us through the SDK.
          else if (error instanceof Error && "kind" in error) broken = error;
        })
        .then(() => {
          // The protocol has no closing message: an agent exits when its input ends. The SDK reads on until it has.
          turn.sessionId = undefined;
          channel.end();
          return connection.closed;
        })
        .then(() => writer.close())
        .catch(() => {});
      for await (const events of readable) yield* events;
      if (broken) throw broken;
    },
  };
};
