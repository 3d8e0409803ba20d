/**
 * Every orphan below a subreaper becomes its child. So the keeper kills its children, inherits theirs, and repeats.
 * It signals only children that it has not reaped, and their groups: ids that cannot have gone to anyone else.
 */
export const SUBREAPER = `
const track = ({ koffi }) => {
  const PR_SET_CHILD_SUBREAPER = 36, WNOHANG = 1, WALL = 0x40000000;
  const libc = require(koffi).load(null);
  const prctl = libc.func("int prctl(int, unsigned long, unsigned long, unsigned long, unsigned long)");
  const waitpid = libc.func("int waitpid(int, void *, int)");
  if (prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) !== 0) throw new Error("the kernel refused PR_SET_CHILD_SUBREAPER");
  if (fs.readlinkSync("/proc/self") !== String(process.pid)) throw new Error("/proc is another namespace's");

  const listed = () => numbers(fs.readFileSync("/proc/self/task/" + process.pid + "/children", "latin1"));
  const children = () =>
    attempt(listed) ?? processIds().flatMap(statOf).filter((each) => each.parent === process.pid).map((each) => each.pid);
  process.on("SIGCHLD", () => {
    for (const pid of children()) if (pid !== child.pid) waitpid(pid, null, WNOHANG | WALL);
  });

  return {
    signal: (group, name) => send(-group, name),
    kill: () => {
      // Newest first, to catch a process that keeps forking and exiting.
      for (const pid of children().reverse()) {
        send(pid, "SIGKILL");
        for (const { group } of statOf(pid)) if (group > 1 && group !== process.pid) send(-group, "SIGKILL");
      }
      let reaped = 0, pid;
      while ((pid = waitpid(-1, null, WNOHANG | WALL)) > 0 && ++reaped < 1000);
      // Only the kernel's own "no children" is proof: a list that is read while it changes can have gaps.
      const left = children();
      return pid !== -1 && (left.length === 0 || left.some(isKillable));
    },
  };
};`;
