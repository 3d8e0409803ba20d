import { dirname, resolve } from "node:path";
import type { Child, ConfinedCommand, Enclosure, EnclosureSpec, Policy, RunError } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import { kindOf, mergeVariables, messageOf } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { allowlist } from "../allowlist.ts";
import { contain } from "../containment/index.ts";
import { cannotStart } from "../errors.ts";
import { withMaskedIndex } from "../fence/masked-index.ts";
import { checkNotInsideSandbox } from "./agent-shell.ts";
import type { Stack } from "./explain.ts";
import { runFolders } from "./folders.ts";
import { chooseStack, type Tools } from "./stack.ts";

export const openEnclosure = Effect.fnUntraced(function* (
  tools: Tools,
  policy: Policy,
  spec: EnclosureSpec,
): Effect.fn.Return<Enclosure, RunError, Scope.Scope> {
  const { host, which } = tools;
  yield* checkNotInsideSandbox(host);
  const folders = yield* withPublicErrors(runFolders(host, policy));
  const { tmpDir, privateDir } = folders;
  const { env, commandEnv, secrets } = allowlist(host, policy.passEnv, tmpDir);
  // With no network, a proxy's password could only leak.
  const base = spec.fence === "offline" ? commandEnv : env;

  const spawn = Effect.fnUntraced(function* (
    { tier, fence }: Stack,
    { program, args, access = {}, stopSignal, ...own }: ConfinedCommand,
  ): Effect.fn.Return<Child, RunError, Scope.Scope> {
    const cwd = resolve(policy.cwd, own.cwd ?? ".");
    if (kindOf(cwd) !== "directory") return yield* cannotStart(program, `there is no folder ${cwd}`, null);
    const isRelative = program.startsWith(".") || (dirname(program) !== "." && !program.startsWith("~"));
    const file = yield* which(isRelative ? resolve(cwd, program) : program);
    if (file === undefined) return yield* cannotStart(program, "there is no such executable", null);
    const command = { file, args, cwd, env: mergeVariables(host.platform, base, own.env), stopSignal };
    if (!fence) return yield* contain(tier, command, tools);
    const shown = yield* withMaskedIndex(host, policy, privateDir, access);
    const wrapper = yield* Effect.try({
      try: () => fence.wrap({ kind: spec.fence, host, policy, folders, command, access: shown }),
      catch: (error) => cannotStart(program, `its fence cannot be built: ${messageOf(error)}`, null),
    });
    return yield* contain(tier, command, tools, wrapper);
  });

  const enclose = (stack: Stack): Enclosure => ({
    tier: stack.tier,
    fenced: stack.fence !== undefined,
    warnings: [],
    secrets,
    commandEnv,
    tmpDir,
    privateDir,
    spawn: (command) => spawn(stack, command),
  });
  const { stack, warnings } = yield* chooseStack(tools, policy, spec, enclose);
  return { ...enclose(stack), warnings };
});
