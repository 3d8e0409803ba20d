// A host that runs the built-in agent named by its argument in the current folder, and prints the outcome.
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { dispatch, Registry } from "@pi-cli-subagent/core";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";

const run = dispatch({ agent: process.argv[2] ?? "", task: "Look around.", cwd: process.cwd() });
const layer = Layer.merge(sandboxLayer(), Registry.layer([codex, claude]));
console.log(JSON.stringify(await Effect.runPromise(Effect.provide(run, layer))));
