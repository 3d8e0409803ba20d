import { InvalidRequest } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import { type CallError, decodeInput, decodeJob, type Services } from "@pi-cli-subagent/jobs";
import { Severity } from "@pi-cli-subagent/review";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { preCommit } from "./pre-commit.ts";
import { prePush } from "./pre-push.ts";
import { stop } from "./stop.ts";
import type { HookListeners, HookOptions, HookResult } from "./types.ts";

const Text = Schema.optional(Schema.String);
const OwnFields = Schema.Struct({
  hook: Schema.Literals(["pre-commit", "pre-push", "stop"]),
  failOn: Schema.optional(Severity),
  input: Text,
  remote: Text,
  host: Text,
});

const NAME_A_CHANGE = ["staged", "head", "commit", "run", "doc"];
const HOOKS = {
  "pre-commit": { run: preCommit, refuses: ["base", "host", "remote"] },
  "pre-push": { run: prePush, refuses: ["host"] },
  stop: { run: stop, refuses: ["remote"] },
};

/** A wrong call fails also where there is nothing to review, so that it shows on the first try. */
export const checkAndRun = Effect.fnUntraced(function* (
  options: HookOptions,
  listeners: HookListeners,
): Effect.fn.Return<HookResult, CallError, Services> {
  const { hook, failOn, input, remote, host, ...review } = options;
  const own = yield* decodeInput(OwnFields, { hook, failOn, input, remote, host }, "The call");
  const { run, refuses } = HOOKS[own.hook];
  const extra = [...refuses, ...NAME_A_CHANGE].find((name) => Reflect.get(options, name) !== undefined);
  if (extra !== undefined)
    return yield* new InvalidRequest({ message: `The ${hook} hook takes no --${extra}.`, hint: "Leave it out." });
  yield* decodeJob({ ...review, kind: "review" });
  return yield* withPublicErrors(run({ ...own, review, listeners }));
});
