// Confines each command in its JSON argument, and prints what came of them.
import { collect } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { type ConfineOptions, confine, sandboxLayer } from "../../src/index.ts";

const commands: ReadonlyArray<ConfineOptions> = JSON.parse(process.argv[2] ?? "[]");

const report = (options: ConfineOptions) =>
  Effect.gen(function* () {
    const child = yield* confine(options);
    const { tier, fenced, warnings } = child;
    return { tier, fenced, warnings, output: (yield* collect(child)).stdout.toString() };
  }).pipe(
    Effect.scoped,
    Effect.catch(({ failure }) => Effect.succeed({ failure })),
  );

console.log(JSON.stringify(await Effect.runPromise(Effect.provide(Effect.forEach(commands, report), sandboxLayer()))));
