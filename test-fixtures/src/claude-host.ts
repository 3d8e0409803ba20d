// One run of Claude Code in a process of its own, for tests that change its user or kill it.
//   node claude-host.ts REQUEST_AS_JSON
// It prints each event as a JSON line.
import { claude } from "@pi-cli-subagent/adapter-claude";
import { dispatch, Registry } from "@pi-cli-subagent/core";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";

const request = { agent: "claude", task: "Look around.", ...JSON.parse(process.argv[2] ?? "{}") };

await dispatch(request, { onEvent: (event) => Effect.sync(() => console.log(JSON.stringify(event))) }).pipe(
  Effect.provide(Layer.merge(sandboxLayer(), Registry.layer([claude]))),
  Effect.runPromise,
);
