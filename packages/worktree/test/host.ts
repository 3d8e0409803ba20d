// One run in a process of its own, for a test to kill.

import { Registry } from "@pi-cli-subagent/core";
import { sandboxLayer } from "@pi-cli-subagent/sandbox-env";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { standIn } from "../../../test-fixtures/src/stand-in.ts";
import { claude } from "../../adapter-claude/src/index.ts";
import { codex } from "../../adapter-codex/src/index.ts";
import { implement } from "../src/index.ts";

const { request, worktree, options } = JSON.parse(process.argv[2] ?? "");
const layer = Layer.merge(sandboxLayer({ env: process.env }), Registry.layer([standIn, claude, codex]));
await Effect.runPromise(Effect.provide(implement(request, worktree, options), layer));
