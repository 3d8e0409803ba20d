import type { Containment, Host, RunError, Tier, Warning } from "@pi-cli-subagent/core";
import { guardUnavailable } from "@pi-cli-subagent/core/internal";
import { candidateTiers, tierWarnings } from "../containment/index.ts";
import { FENCE_VARIABLE, type Fence, type FenceKind, type MissingFence } from "../fence/fence.ts";
import { type Machine, namespaceFix } from "../machine.ts";

/** The wrappers around a command: a containment tier, and perhaps a fence. */
export interface Stack {
  readonly tier: Tier;
  readonly fence: Fence | undefined;
}

export interface Situation {
  readonly host: Host;
  readonly machine: Machine;
  readonly containment: Containment;
  readonly kind: FenceKind;
  /** Set when no back end that could make this kind of fence was found. */
  readonly missing: MissingFence | undefined;
  /** Whether the user named the back end. */
  readonly isForced?: boolean;
}

/** A stack that was tried and failed. */
export interface FailedStack {
  readonly stack: Stack;
  readonly stage: "launch" | "probe";
  readonly error: RunError;
}

const sentence = (text: string): string => (/[.!?]$/.test(text.trim()) ? text.trim() : `${text.trim()}.`);

const fixFor = ({ machine }: Situation, { stack, stage, error }: FailedStack): string | null => {
  const machineFix = stack.tier === "pid-namespace" ? namespaceFix(machine) : stack.fence?.repairHint(machine);
  if (machineFix === undefined || (stage === "probe" && error.hint)) return error.hint;
  // A tier's own hint may name a missing tool, but it knows nothing of this machine's settings.
  const isSwitchedOff = machine.noNamespacesLeft || machine.cloneForbidden;
  return (!isSwitchedOff && error.hint) || machineFix;
};

const whyNoFence = (
  { machine, missing }: Situation,
  failures: ReadonlyArray<FailedStack>,
): readonly [cause: string, fix: string | null] => {
  // The weakest tier adds the least of its own, so its failure is the fence's.
  const failure = failures.findLast(({ stack }) => stack.fence);
  if (!failure?.stack.fence) return [missing?.cause ?? "no back end can make this kind.", missing?.fix ?? null];
  const context = failure.stage === "probe" ? "the agent's own sandbox does not start inside it: " : "";
  // The fence itself started, so the probe knows better what is wrong.
  const ownFix = failure.stage === "probe" ? failure.error.hint : null;
  return [context + sentence(failure.error.message), ownFix ?? failure.stack.fence.repairHint(machine)];
};

/** What is weaker in this stack than it could be. */
export const explainChoice = (
  situation: Situation,
  stack: Stack,
  failures: ReadonlyArray<FailedStack>,
): ReadonlyArray<Warning> => {
  const weaker = (...parts: ReadonlyArray<string | null>): Warning => ({
    kind: "weaker-guard",
    message: parts.filter(Boolean).join(" "),
  });
  const stronger = failures.find((failure) => failure.stack.fence === stack.fence);
  const lostTier = (failure: FailedStack): Warning =>
    weaker(
      `Containment is ${stack.tier}, because ${failure.stack.tier} failed:`,
      sentence(failure.error.message),
      fixFor(situation, failure),
    );
  // Where the platform has no fence, there is nothing to warn of for an agent with a sandbox of its own.
  const isExpected = situation.missing?.isInstallable === false && situation.kind === "shared";
  return [
    ...(stack.fence || isExpected ? [] : [weaker("There is no file fence:", ...whyNoFence(situation, failures))]),
    ...(stack.fence?.warnings?.(situation.kind) ?? []),
    ...(stronger ? [lostTier(stronger)] : []),
    ...tierWarnings(stack.tier),
  ];
};

/** Why no stack works. */
export const explainRefusal = (situation: Situation, failures: ReadonlyArray<FailedStack>): RunError => {
  const { host, machine, containment, kind, missing } = situation;
  const refuse = (message: string, ...fixes: ReadonlyArray<string | null>): RunError =>
    guardUnavailable(message, fixes.filter(Boolean).join(" ") || null);
  const tiers = candidateTiers(host);
  if (containment !== "auto" && !tiers.includes(containment)) {
    return refuse(
      `The ${containment} tier does not exist on ${host.platform}.`,
      `Set --containment to auto, or to one of ${tiers.join(", ")}.`,
    );
  }
  const last = failures.at(-1);
  if (situation.isForced) {
    const [cause, fix] = whyNoFence(situation, failures);
    return refuse(
      `The fence that ${FENCE_VARIABLE} names is unavailable: ${cause}`,
      fix,
      `Or unset ${FENCE_VARIABLE}.`,
    );
  }
  if (kind === "offline" || !last) {
    const [cause, fix] = whyNoFence(situation, failures);
    return refuse(`Only the fence can take the network away, and it is unavailable: ${cause}`, fix);
  }
  const forced = containment === "auto" ? null : "Or set --containment to auto.";
  if (last.stage === "launch") {
    return refuse(
      `The ${last.stack.tier} tier does not work here: ${last.error.message}`,
      fixFor(situation, last),
      forced,
    );
  }
  const blocked = failures.find(({ stack, stage }) => stage === "launch" && stack.fence)?.stack.fence;
  const fenceFix = missing?.isInstallable ? missing.fix : (blocked?.repairHint(machine) ?? null);
  return refuse(last.error.message, last.error.hint, fenceFix, forced);
};
