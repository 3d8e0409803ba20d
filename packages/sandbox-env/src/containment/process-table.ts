import { readdirSync, readFileSync } from "node:fs";

export interface Process {
  readonly pid: number;
  readonly parent: number;
  readonly session: number;
  /** Clock ticks since boot. */
  readonly startedAt: number;
}

const read = (pid: string): Process[] => {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    // The name, in brackets, may hold anything.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return [{ pid: Number(pid), parent: Number(fields[1]), session: Number(fields[3]), startedAt: Number(fields[19]) }];
  } catch {
    return [];
  }
};

/** Only some kernels list a process's children. The wrappers have one thread each. */
const candidates = (pid: number): string[] => {
  try {
    return readFileSync(`/proc/${pid}/task/${pid}/children`, "latin1").match(/\d+/g) ?? [];
  } catch {
    return readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  }
};

/** Eldest first. It is synchronous, so that an id is signalled in the instant in which it was read. */
export const childrenOf = (pid: number): Process[] =>
  candidates(pid)
    .flatMap(read)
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
