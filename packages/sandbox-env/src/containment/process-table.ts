import { readdirSync, readFileSync } from "node:fs";
import { attempt, type ProcessStat, processStat } from "@pi-cli-subagent/system";

/** Only some kernels list a process's children. The wrappers have one thread each. */
const candidates = (pid: number): string[] => {
  const listed = attempt(() => readFileSync(`/proc/${pid}/task/${pid}/children`, "latin1"));
  return listed === undefined
    ? readdirSync("/proc").filter((name) => /^\d+$/.test(name))
    : (listed.match(/\d+/g) ?? []);
};

/** Eldest first. It is synchronous, so that an id is signalled in the instant in which it was read. */
export const childrenOf = (pid: number): ProcessStat[] =>
  candidates(pid)
    .flatMap((id) => processStat(Number(id)) ?? [])
    .filter(({ parent }) => parent === pid)
    .sort((a, b) => a.startedAt - b.startedAt);

/** The eldest descendant that leads a session. */
export const sessionLeaderBelow = (pid: number): number | undefined => {
  for (const child of childrenOf(pid)) {
    const found = child.session === child.pid ? child.pid : sessionLeaderBelow(child.pid);
    if (found !== undefined) return found;
  }
  return undefined;
};
