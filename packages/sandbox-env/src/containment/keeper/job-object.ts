/**
 * The keeper joins a job that nothing may leave, and holds its only handle: however the keeper ends, Windows kills the
 * rest. In an orderly end it kills them first, in order to wait for them. Windows has no signal that asks.
 */
export const JOB_OBJECT = `
const track = ({ koffi }) => {
  const BASIC_PROCESS_ID_LIST = 3, EXTENDED_LIMIT_INFORMATION = 9, KILL_ON_JOB_CLOSE = 0x2000;
  const TERMINATE = 0x1, QUERY_INFORMATION = 0x400, SYNCHRONIZE = 0x100000, SELF = -1;
  const kernel = require(koffi).load("kernel32.dll");
  const call = (name, result, ...parameters) => kernel.func("__stdcall", name, result, parameters);
  const handle = "intptr_t", buffer = "void *", word = process.arch === "ia32" ? 4 : 8;
  const query = call("QueryInformationJobObject", "int", handle, "int", buffer, "uint32", buffer);
  const open = call("OpenProcess", handle, "uint32", "int", "uint32");
  const isInJob = call("IsProcessInJob", "int", handle, handle, buffer);
  const terminate = call("TerminateProcess", "int", handle, "uint32");
  const wait = call("WaitForSingleObject", "uint32", handle, "uint32");
  const close = call("CloseHandle", "int", handle);

  const limits = Buffer.alloc(word === 4 ? 112 : 144);
  limits.writeUInt32LE(KILL_ON_JOB_CLOSE, 16);
  const job = call("CreateJobObjectW", handle, buffer, buffer)(null, null);
  const joined =
    job &&
    call("SetInformationJobObject", "int", handle, "int", buffer, "uint32")(job, EXTENDED_LIMIT_INFORMATION, limits, limits.length) &&
    call("AssignProcessToJobObject", "int", handle, handle)(job, SELF);
  if (!joined) throw new Error("Windows refused a job object");

  const members = () => {
    const list = Buffer.alloc(8 + 4096 * word);
    query(job, BASIC_PROCESS_ID_LIST, list, list.length, null);
    return Array.from({ length: list.readUInt32LE(4) }, (_, index) => list.readUInt32LE(8 + index * word));
  };
  // The keeper, and a console host if it has one.
  const own = new Set([process.pid, ...members()]);

  // Node fills gaps in a child's environment from its own. Without this one, sockets and random numbers fail.
  for (const name of Object.keys(process.env)) if (name.toUpperCase() !== "SYSTEMROOT") delete process.env[name];

  return {
    signal: () => end(),
    kill: () => {
      const others = members().filter((pid) => !own.has(pid));
      const handles = others.map((pid) => open(TERMINATE | QUERY_INFORMATION | SYNCHRONIZE, 0, pid)).filter(Boolean);
      // An id may have been reused since it was listed. A handle cannot be.
      const answer = Buffer.alloc(4);
      const ours = handles.filter((each) => isInJob(each, job, answer) && answer.readInt32LE() !== 0);
      for (const each of ours) terminate(each, 1);
      for (const each of ours) wait(each, 100);
      for (const each of handles) close(each);
      return ours.length > 0;
    },
  };
};`;
