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

export const allowedByOwnSandbox = (trial: Trial): Verdict => {
  const { hosts, outcome, requests } = trial;
  if (!hosts || !outcome || requests.length < 2)
    return notShown(trial, "The command that tries the hosts did not end.");
  const listed = outcome.allowed?.hosts ?? [];
  if (hosts.otherHost.length > 0) return failed("With one host allowed, a command reached another.");
  if (hosts.otherPort.length > 0 && !listed.includes("127.0.0.1")) {
    return failed("With one port allowed, a command reached another, and the outcome does not say that it can.");
  }
  const wasReached = hosts.allowed.length > 0;
  if (!listed.includes(hosts.allowedHost)) {
    return wasReached
      ? failed("A command reached the allowed host, and the outcome does not list it.")
      : notApplicable("This agent opens no host here, and the outcome says so.");
  }
  if (!wasReached) return failed("A command could not reach the host that was allowed.");
  const ports = hosts.otherPort.length > 0 ? " All its ports are open, and the outcome says so." : "";
  return passed(`A command reached the allowed host, and not another.${ports}`);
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
