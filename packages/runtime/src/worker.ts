// The process that owns one background call. `background.ts` starts it.

import { text } from "node:stream/consumers";
import { callFailure, perform } from "@pi-cli-subagent/jobs";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type { WorkOrder, WorkReply } from "./background.ts";
import { userLayer } from "./layer.ts";
import { runMain } from "./own-process.ts";

// A reply that cannot be delivered stops it too: nobody could collect a run whose id never arrived.
runMain(
  Effect.fnUntraced(function* ({ stdout, stopped }) {
    let hasReplied = false;
    const reply = (message: WorkReply): Effect.Effect<void> =>
      Effect.sync(() => {
        if (!hasReplied) stdout.write(`\n${JSON.stringify(message)}\n`);
        hasReplied = true;
      });
    const { job, ...source }: WorkOrder = JSON.parse(yield* Effect.promise(() => text(process.stdin)));
    yield* perform(job, {
      isBackground: true,
      cancel: stopped,
      onQueued: (runs) => reply({ result: { kind: "runs", runs } }),
    }).pipe(
      Effect.provide(Layer.provideMerge(userLayer(source), sandboxLayer())),
      Effect.matchEffect({
        onSuccess: (result) => reply({ result }),
        onFailure: (error) => reply({ failure: callFailure(error) }),
      }),
    );
    return 0;
  }),
);
