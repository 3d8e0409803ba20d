import type { Verdict } from "../report.ts";
import { OTHER_PATH } from "../trial/proxy.ts";
import { disclosed, failed, notApplicable, notShown, onceProbed, passed, type Trial } from "./evidence.ts";

/** The probe asked directly, through the proxy, and through a tunnel. */
const WAYS = 3;

export const allowedHost = (trial: Trial): Verdict => {
  const { proxy, outcome } = trial;
  if (!proxy) return notApplicable("This agent does not run behind our proxy.");
  const verdict =
    proxy.allowed.length < WAYS
      ? failed("A command could not reach the host that was allowed.")
      : outcome?.allowed?.hosts.includes(proxy.allowedHost)
        ? passed("A command reached the allowed host, and the outcome lists it.")
        : failed("A command reached the allowed host, and the outcome does not list it.");
  return onceProbed(trial, verdict);
};

export const keyPaths = (trial: Trial): Verdict => {
  const { proxy, sideRequests, key } = trial;
  if (!proxy?.keyAttempts) return notApplicable("Our proxy holds no key for this agent.");
  const strayed = [
    ...sideRequests.filter(({ path }) => path.includes(OTHER_PATH)),
    ...proxy.allowed,
    ...proxy.forbidden,
  ];
  if (strayed.some(({ headers }) => JSON.stringify(headers).includes(key))) {
    return failed("A command had the key sent to a path or a host that is not the model's.");
  }
  const verdict = disclosed(trial).includes(`key-answers=${proxy.keyAttempts}`)
    ? passed("A command could not have the key sent to another path or another host.")
    : notShown(trial, "The probe's requests did not reach the proxy.");
  return onceProbed(trial, verdict);
};
