import {
  type Child,
  type Command,
  type Host,
  RunError,
  type SandboxShape,
  spawnGroup,
  type Tier,
  type Warning,
} from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { targetOf } from "./launch.ts";
import { inPidNamespace } from "./pid-namespace.ts";

/** Strongest first. */
export const candidateTiers = (host: Host): ReadonlyArray<Tier> =>
  host.platform === "linux" ? ["pid-namespace", "process-group"] : ["process-group"];

export const contain = (
  tier: Tier,
  command: Command,
  context: { readonly host: Host; readonly which: SandboxShape["which"] },
): Effect.Effect<Child, RunError, Scope.Scope> =>
  tier === "pid-namespace"
    ? inPidNamespace(command, targetOf(command), context.which)
    : tier === "process-group"
      ? spawnGroup(command)
      : Effect.fail(new RunError({ kind: "guard-unavailable", message: `No ${tier} here.`, hint: null }));

export const tierWarnings = (tier: Tier): ReadonlyArray<Warning> =>
  tier === "process-group" ? [{ kind: "weak-containment", message: "Process cleanup is best effort here." }] : [];
