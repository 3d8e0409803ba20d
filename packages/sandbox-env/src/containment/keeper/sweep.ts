/** Set to a random value for the agent in the process-group tier, so that what inherits it can be found. */
export const MARKER = "SUBAGENT_TREE";

const LOOK_EVERY_MS = 1000;

/**
 * With no help from the kernel, the keeper looks through the process table. A process is ours if it was seen before
 * (by id and start time), carries the marker, or has a parent or a group in common with one that is ours.
 */
export const SWEEP = `
const born = Number(statOf(process.pid)[0]?.since);
const fromProc = (marker) => processIds().flatMap(statOf).filter((each) => !(each.since < born)).map((each) => ({
  ...each,
  marked: marker && attempt(() => fs.readFileSync("/proc/" + each.pid + "/environ", "latin1").includes(marker)),
}));

// The BSD form, which macOS and procps share. "e" adds the environment to the command.
const fromPs = (ps, marker, seen) => {
  const rows = (options, ...extra) => {
    const columns = ["pid", "ppid", "pgid", "stat", "lstart", ...extra].flatMap((name) => ["-o", name + "="]);
    const text = execFileSync(ps, [options, ...columns], { encoding: "latin1", maxBuffer: Infinity, stdio: "pipe" });
    return [...text.matchAll(/^ *(\\d+) +(\\d+) +(\\d+) +(\\S+) +(\\w+ +\\w+ +\\d+ [\\d:]+ \\d+)(.*)$/gm)].map((row) => ({
      pid: Number(row[1]),
      parent: Number(row[2]),
      group: Number(row[3]),
      dead: row[4].startsWith("Z"),
      since: row[5],
      mentions: marker ? row[6].split(marker).length - 1 : 0,
    }));
  };
  const table = marker ? rows("axeww", "command") : rows("axww");
  if (!table.some((each) => each.mentions > 0 && !seen.has(each.pid))) return table;
  // A bystander may have the marker among its arguments, as a search for it does.
  const inArguments = new Map(rows("axww", "command").map((each) => [each.pid, each.mentions]));
  return table.map((each) => ({ ...each, marked: each.mentions > (inArguments.get(each.pid) ?? 0) }));
};

const track = ({ ps, marker }) => {
  let seen = new Map();
  const look = (knownGroups, marker) => {
    const table = attempt(() => (ps ? fromPs(ps, marker, seen) : fromProc(marker)));
    if (!table) return [];
    const ours = new Map();
    const groups = new Set(knownGroups);
    for (let size = -1; size !== ours.size; ) {
      size = ours.size;
      for (const each of table) {
        if (each.marked || seen.get(each.pid)?.since === each.since || ours.has(each.parent) || groups.has(each.group)) {
          ours.set(each.pid, each);
          if (each.group > 1) groups.add(each.group);
        }
      }
    }
    seen = ours;
    return [...ours.values()].filter((each) => !each.dead);
  };
  const toAll = (found, name) => {
    for (const { pid, group } of found) for (const id of group > 1 ? [pid, -group] : [pid]) send(id, name);
  };
  setInterval(() => look([child.pid]), ${LOOK_EVERY_MS});

  return {
    signal: (group, name) => {
      // Once the agent is gone, nothing leads to its children.
      look([child.pid]);
      send(-group, name);
    },
    // Stopped first: a stopped process starts no other, keeps its id, and still leads to its children.
    kill: (groups) => {
      const held = groups.filter((group) => send(-group, "SIGSTOP"));
      const found = look(held, marker);
      toAll(found, "SIGSTOP");
      const late = found.length > 0 ? look(held) : [];
      for (const group of held) send(-group, "SIGKILL");
      toAll(late.length > 0 ? late : found, "SIGKILL");
      return [...found, ...late].some(({ pid }) => isKillable(pid));
    },
  };
};`;
