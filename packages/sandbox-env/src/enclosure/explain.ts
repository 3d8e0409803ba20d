import { type Containment, type EnclosureSpec, type Host, RunError, type Warning } from "@pi-cli-subagent/core";
import { candidateTiers, tierWarnings } from "../containment/index.ts";
import { INSTALL_BUBBLEWRAP, type Machine, namespaceFix } from "./machine.ts";
import type { Stack } from "./stack.ts";

export interface Situation {
  readonly host: Host;
  readonly machine: Machine;
  readonly containment: Containment;
  readonly fence: EnclosureSpec["fence"];
  readonly hasBwrap: boolean;
}

/** A stack that was tried and failed. */
export interface Miss {
  readonly stack: Stack;
  readonly stage: "launch" | "probe";
  readonly error: RunError;
}

const sentence = (text: string): string => (/[.!?]$/.test(text.trim()) ? text.trim() : `${text.trim()}.`);

const fixFor = ({ machine }: Situation, { stack, stage, error }: Miss): string | null => {
  if (stack.bwrap === undefined && stack.tier !== "pid-namespace") return error.hint;
  // A tier's own hint may name a missing tool, but it knows nothing of this machine's settings.
  const isSwitchedOff = machine.noNamespacesLeft || machine.cloneForbidden;
  return (stage === "launch" && !isSwitchedOff && error.hint) || namespaceFix(machine);
};

const whyNoFence = (situation: Situation, misses: ReadonlyArray<Miss>): readonly [cause: string, fix: string] => {
  if (situation.host.platform !== "linux") return ["it exists on Linux only.", "Use Linux, or WSL 2 on Windows."];
  // The weakest tier adds the least of its own, so its failure is the fence's.
  const miss = misses.findLast(({ stack }) => stack.bwrap);
  if (!miss) return ["bwrap is not installed.", INSTALL_BUBBLEWRAP];
  const context = miss.stage === "probe" ? "the agent's own sandbox does not start inside it: " : "";
  return [context + sentence(miss.error.message), namespaceFix(situation.machine)];
};

/** What is weaker in this stack than it could be. */
export const explainChoice = (
  situation: Situation,
  stack: Stack,
  misses: ReadonlyArray<Miss>,
): ReadonlyArray<Warning> => {
  const weaker = (...parts: ReadonlyArray<string | null>): Warning => ({
    kind: "weaker-guard",
    message: parts.filter(Boolean).join(" "),
  });
  const stronger = misses.find((miss) => miss.stack.bwrap === stack.bwrap);
  const lostTier = (miss: Miss): Warning =>
    weaker(
      `Containment is ${stack.tier}, because ${miss.stack.tier} failed:`,
      sentence(miss.error.message),
      fixFor(situation, miss),
    );
  // Where the platform has no fence, an agent with a sandbox of its own has all that it can have.
  const isAsGoodAsItGets = situation.host.platform !== "linux" && situation.fence === "shared";
  return [
    ...(stack.bwrap || isAsGoodAsItGets ? [] : [weaker("There is no file fence:", ...whyNoFence(situation, misses))]),
    ...(stronger ? [lostTier(stronger)] : []),
    ...tierWarnings(stack.tier),
  ];
};

/** Why no stack works. */
export const explainRefusal = (situation: Situation, misses: ReadonlyArray<Miss>): RunError => {
  const { host, containment, fence, hasBwrap } = situation;
  const refuse = (message: string, ...fixes: ReadonlyArray<string | null>): RunError =>
    new RunError({ kind: "guard-unavailable", message, hint: fixes.filter(Boolean).join(" ") || null });
  const tiers = candidateTiers(host);
  if (containment !== "auto" && !tiers.includes(containment)) {
    return refuse(
      `The ${containment} tier does not exist on ${host.platform}.`,
      `Set --containment to auto, or to one of ${tiers.join(", ")}.`,
    );
  }
  const last = misses.at(-1);
  if (fence === "offline" || !last) {
    const [cause, fix] = whyNoFence(situation, misses);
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
  const isBlocked = misses.some(({ stack, stage }) => stage === "launch" && stack.bwrap);
  const machineFix = hasBwrap ? (isBlocked ? namespaceFix(situation.machine) : null) : INSTALL_BUBBLEWRAP;
  return refuse(last.error.message, last.error.hint, host.platform === "linux" ? machineFix : null, forced);
};
