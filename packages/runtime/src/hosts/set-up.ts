import { type Host, InvalidRequest, RunError, Sandbox } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import { type CallError, decodeInput, type Services } from "@pi-cli-subagent/jobs";
import { depthOf, refuseInsideSandbox } from "@pi-cli-subagent/sandbox-env/internal";
import { didYouMean, kindOf, oneLine } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import { HOSTS, type HostFacts } from "./hosts.ts";
import { findProgram, runOwnCommand } from "./own-command.ts";
import { planAdding, planRemoving, type Step } from "./plan.ts";
import { requireWritable, save } from "./save.ts";
import { findServer } from "./server-entry.ts";
import { editedText, readSettings } from "./settings-file.ts";
import type { SetupOptions, SetupResult } from "./types.ts";

const Switch = Schema.optional(Schema.Boolean);
const Call = Schema.Struct({
  host: Schema.String,
  stopHook: Switch,
  remove: Switch,
  dryRun: Switch,
  program: Schema.optional(Schema.String),
});

export const setUp = Effect.fnUntraced(function* (
  options: SetupOptions,
): Effect.fn.Return<SetupResult, CallError, Services> {
  const { host: machine } = yield* Sandbox;
  const host = yield* hostNamed((yield* decodeInput(Call, options, "The call")).host);
  const { stopHook, remove, dryRun = false } = options;
  yield* requireUser(machine);
  const files = yield* host.files(machine);
  if (stopHook && !files.hooks) {
    const message = `There is no stop hook for ${host.title}.`;
    return yield* new InvalidRequest({
      message,
      hint: "Leave out --stop-hook. `subagent hook pre-push` works from any host.",
    });
  }

  const { steps, warnings } = yield* (remove ? planRemoving : planAdding)(options, files);
  const program = yield* findProgram(host);
  const isAbsent = !remove && !program && !kindOf(files.folder);
  const changing = steps.filter(({ action }) => action !== "none");
  const texts = yield* Effect.forEach(changing, ({ file, edits }) => editedText(file, edits));
  if (!dryRun) {
    for (const { file } of changing) yield* requireWritable(file.path);
    for (const [index, step] of changing.entries()) yield* carryOut(step, texts[index] ?? "", host, program);
  }

  const isHookNew = changing.some(({ part }) => part === "stop-hook");
  return {
    version: 1,
    host: options.host,
    dryRun,
    changes: steps.map(({ part, action, file, values }) => ({ part, action, file: file.path, values })),
    warnings: [
      ...(isAbsent ? [`${host.title} was not found on this machine. Install it to use this.`] : []),
      ...warnings,
    ],
    next: remove ? [] : [...(isHookNew && host.firstHookUse ? [host.firstHookUse] : []), host.firstUse],
  };
});

const hostNamed = (name: string): Effect.Effect<HostFacts, InvalidRequest> => {
  const found = Object.entries(HOSTS).find(([known]) => known === name)?.[1];
  if (found) return Effect.succeed(found);
  const names = Object.keys(HOSTS);
  const hint =
    name === "pi"
      ? "Pi takes this as an extension, with `pi install`."
      : `${didYouMean(name, names)}The hosts are: ${names.join(", ")}. Any other MCP client can start \`subagent mcp\`.`;
  return Effect.fail(new InvalidRequest({ message: `There is no set-up for "${oneLine(name, 40)}".`, hint }));
};

/** A host runs its servers and hooks outside every sandbox, and a run may have been given that host's folder to write. */
const requireUser = (machine: Host): Effect.Effect<void, CallError, Sandbox> => {
  const hint = "Ask the user to run `subagent setup` in their own terminal.";
  if (depthOf(machine) > 0)
    return Effect.fail(
      new InvalidRequest({ message: "Only the user sets up a host, and this call comes from inside a run.", hint }),
    );
  return Effect.mapError(refuseInsideSandbox, ({ kind, message }) => new RunError({ kind, message, hint }));
};

/**
 * A host's own command knows how to share the file with a session that is running. It has no way to change an entry
 * without losing the user's part of it, and Windows cannot start a batch file directly.
 */
const carryOut = Effect.fnUntraced(function* (
  { part, action, values, file }: Step,
  text: string,
  host: HostFacts,
  program: string | undefined,
): Effect.fn.Return<void, CallError, Sandbox> {
  const { ownCommand } = host;
  if (!ownCommand || !program || /\.(cmd|bat)$/i.test(program) || part !== "server" || action === "update")
    return yield* withPublicErrors(save(file, text));
  const args =
    action === "add" ? [...ownCommand.add, ...[values.command, values.args].flat().map(String)] : ownCommand.remove;
  yield* runOwnCommand(program, args, host);
  if ((findServer(host, yield* readSettings(file.path)) !== undefined) !== (action === "add")) {
    const message = `${program} reported success, but did not change ${file.path}.`;
    return yield* new RunError({
      kind: "agent-error",
      message,
      hint: "See where it keeps its servers with `mcp list`.",
    });
  }
});
