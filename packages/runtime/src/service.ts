import { type JobResult, type SubagentOptions, type TaggedResult, untagged } from "@pi-cli-subagent/jobs";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { type Calls, Operations } from "./operations.ts";

export type SubagentShape = Calls<JobResult>;

export class Subagent extends Context.Service<Subagent, SubagentShape>()("@pi-cli-subagent/runtime/Subagent") {
  /** The one production layer. Each call reads the settings again, so a long-lived host follows an edit. */
  static layer(options: SubagentOptions = {}): Layer.Layer<Subagent> {
    return Layer.provide(
      Layer.effect(Subagent, Effect.map(Operations, withUntaggedResults)),
      Operations.layer(options),
    );
  }
}

export const withUntaggedResults = (calls: Calls<TaggedResult>): SubagentShape => ({
  ...calls,
  perform: (job, options) => Effect.map(calls.perform(job, options), untagged),
  background: (job) => Effect.map(calls.background(job), untagged),
  show: (id) => Effect.map(calls.show(id), untagged),
  wait: (id) => Effect.map(calls.wait(id), untagged),
  cancel: (id) => Effect.map(calls.cancel(id), untagged),
});
