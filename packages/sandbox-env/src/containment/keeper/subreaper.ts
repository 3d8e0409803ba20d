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
      const killed = children().reverse().filter((pid) => {
        const isOurs = send(pid, "SIGKILL");
        for (const { group } of statOf(pid)) if (group > 1 && group !== process.pid) send(-group, "SIGKILL");
        return isOurs;
      });
      for (let reaped = 0; reaped < 1000; reaped++) {
        const pid = waitpid(-1, null, WNOHANG | WALL);
        if (pid === -1) return false;
        // What runs as another user cannot be killed, and is not waited for.
        if (pid === 0) return killed.length > 0 || reaped > 0 || children().some((each) => send(each, 0));
      }
      return true;
    },
  };
};`;
