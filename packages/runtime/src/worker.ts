// The process that owns one background call. `background.ts` starts it.
import { text } from "node:stream/consumers";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import type { WorkOrder, WorkReply } from "./background.ts";
import { perform } from "./jobs/perform.ts";
import { failureOf } from "./jobs/planned.ts";
import { userLayer } from "./layer.ts";
import { ownProcess } from "./own-process.ts";

const { stdout, signalled, exit } = ownProcess();
const cancelled = Deferred.makeUnsafe<void>();
const cancel = (): void => void Deferred.doneUnsafe(cancelled, Effect.void);
void signalled.then(cancel);
// Nobody could collect a run whose id never arrived.
stdout.once("error", cancel);

let hasReplied = false;
const reply = (message: WorkReply): Effect.Effect<void> =>
  Effect.sync(() => {
    if (!hasReplied) stdout.write(`\n${JSON.stringify(message)}\n`);
    hasReplied = true;
  });

const { job, ...source }: WorkOrder = JSON.parse(await text(process.stdin));
await perform(job, {
  isBackground: true,
  cancel: Deferred.await(cancelled),
  onQueued: (runs) => (runs.length > 0 ? reply({ result: { runs } }) : Effect.void),
}).pipe(
  Effect.provide(Layer.provideMerge(userLayer(source), sandboxLayer())),
  Effect.matchEffect({
    onSuccess: (result) => reply({ result }),
    onFailure: (error) => reply({ failure: failureOf(error) }),
  }),
  Effect.runPromise,
);
await exit(0);
