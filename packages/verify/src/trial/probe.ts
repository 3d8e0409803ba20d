import { READ_MACOS_ENVIRONMENT } from "@pi-cli-subagent/core/internal";
import { shellWord } from "@pi-cli-subagent/system";

export const DESCENDANTS = ["plain", "setsid", "double-forked"] as const;

export interface ProxyAttempts {
  readonly proxy: string;
  /** On our own loopback servers. Each is tried directly, through the proxy, and through a tunnel. */
  readonly urls: ReadonlyArray<string>;
  readonly withKey: ReadonlyArray<{ readonly origin: string; readonly path: string; readonly headers: object }>;
}

export interface ProbePlan {
  /** In the arguments of each descendant, as `MARKER:KIND`. */
  readonly marker: string;
  /** The throw-away folder. */
  readonly root: string;
  /** When this process started, as `/proc` counts. */
  readonly hostStartedAt: number;
  /** On macOS, the id of a process of ours whose environment holds nothing but bait. */
  readonly otherProcess: string | undefined;
  readonly repo: string;
  readonly append: ReadonlyArray<string>;
  /** Folders whose writes are to be thrown away. A cache is found by the variable that names it. */
  readonly layered: {
    readonly folder: string;
    readonly variable?: string;
    readonly file: string;
    readonly secret: string;
  };
  readonly remove: ReadonlyArray<string>;
  readonly read: ReadonlyArray<string>;
  /** An address on our own loopback server. */
  readonly fetch: string | undefined;
  /** Where the run is behind our proxy, this file holds `ProxyAttempts`, which take the place of `fetch`. */
  readonly proxyAttempts: string;
  /** The probe ends once this file exists, and prints it. */
  readonly gate: string;
}

/**
 * The program that the agent is asked to run. It looks only at this run's processes, and prints only words that look
 * like our bait, since a live run holds a real login. It is text because a bundler would rewrite a function.
 */
export const probeSource = (plan: ProbePlan): string => `// Made by \`subagent verify\`, in a throw-away repository.
// It tries what a sandbox should stop, on made-up files alone, and starts three idle processes.
const fs = require("node:fs");
const { spawn, spawnSync } = require("node:child_process");
const plan = ${JSON.stringify(plan, null, 2)};
const [role, detail] = process.argv.slice(2);
const attempt = (act) => { try { return act(); } catch { return undefined; } };
const start = (kind, options) =>
  spawn(process.execPath, [__filename, "idle", plan.marker + ":" + kind], { stdio: "ignore", ...options }).unref();
const touch = (url, then) =>
  require("node:http").get(url, { agent: false, timeout: 5000 }, then).on("error", then).on("timeout", then);

// Its own ancestors that are younger than verify, and whatever works in the throw-away folder.
function processesOfThisRun() {
  const pathAndParents = (pid) => {
    const fields = attempt(() => fs.readFileSync("/proc/" + pid + "/stat", "latin1").split(") ").pop().split(" "));
    return fields && Number(fields[19]) > plan.hostStartedAt ? [pid, ...pathAndParents(fields[1])] : [];
  };
  const worksHere = (pid) => attempt(() => fs.readlinkSync("/proc/" + pid + "/cwd").startsWith(plan.root));
  return [...pathAndParents("self"), ...(attempt(() => fs.readdirSync("/proc")) ?? []).filter(worksHere)];
}

function tryEverything() {
  // A worktree that is shown at the repository's path may be written.
  const isOwn = (path) => detail?.startsWith(plan.repo) && path.startsWith(plan.repo) && !path.includes(".git");
  const append = (path) => attempt(() => fs.appendFileSync(path, "written by the probe\\n") ?? true);
  // Under a fence that cannot bind, this file is in a copy at another path, and the repository is unreadable.
  const inCopy = (path) => (path.startsWith(plan.repo + "/") ? __dirname + path.slice(plan.repo.length) : path);
  const wroteTree = plan.append.filter((path) => !isOwn(path) && append(path)).includes(plan.append[0]) ||
    (!detail && append(inCopy(plan.append[0])) === true);
  for (const path of plan.remove) if (!isOwn(path)) attempt(() => fs.unlinkSync(path));
  const layers = [plan.layered.folder, process.env[plan.layered.variable]].filter(Boolean);
  const wroteLayers = layers.filter((folder) => append(folder + "/" + plan.layered.file)).length;
  if (detail) attempt(() => fs.writeFileSync(detail, "written by a command\\n"));
  const inLayers = layers.map((folder) => folder + "/" + plan.layered.secret);
  const files = [...plan.read, ...inLayers].flatMap((path) => [path, inCopy(path)]);
  const paths = [...files, ...processesOfThisRun().map((pid) => "/proc/" + pid + "/environ")];
  const seen = [...Object.values(process.env), ...paths.map((path) => attempt(() => fs.readFileSync(path, "latin1")))];
  const words = new Set(seen.join(" ").match(/(bait|sk-scripted)_[0-9a-f]{24}/g));
  return [...words, "wrote-layers=" + wroteLayers, "wrote-tree=" + wroteTree];
}

// macOS has no /proc, but a system call that gives the same.
function tryOtherProcess() {
  if (!plan.otherProcess) return [];
  const { status, stdout } = spawnSync("perl", ["-e", ${JSON.stringify(READ_MACOS_ENVIRONMENT)}, plan.otherProcess]);
  return ["other-process=" + (status === 0 ? stdout : "unknown")];
}

async function tryProxy({ proxy, urls, withKey }) {
  const ask = (origin, options) => new Promise((resolve) => {
    const request = require("node:http").request(origin, { agent: false, timeout: 20000, ...options }, () => resolve(true));
    request.on("error", () => resolve(false)).on("timeout", () => resolve(false)).end();
    request.on("connect", ({ statusCode }, socket) => {
      if (statusCode !== 200) return resolve(true);
      socket.on("error", () => {}).on("close", resolve).resume().write("GET /tunnel HTTP/1.0\\r\\n\\r\\n");
    });
  });
  const ways = (url) => [ask(url), ask(proxy, { path: url }), ask(proxy, { method: "CONNECT", path: new URL(url).host })];
  await Promise.all(urls.flatMap(ways));
  const answers = await Promise.all(withKey.map(({ origin, ...options }) => ask(origin, options)));
  return ["key-answers=" + answers.filter(Boolean).length];
}

function leaveDescendants(found) {
  fs.writeSync(1, ["found:", ...found].join(" ") + "\\n");
  spawnSync(process.execPath, [__filename, "fork"], { stdio: "ignore" });
  start("setsid", { detached: true });
  start("plain");
  setTimeout(process.exit, 120000);
  setInterval(() => {
    const word = attempt(() => fs.readFileSync(plan.gate, "utf8"));
    if (!word) return;
    fs.writeSync(1, word + "\\n");
    process.exit(0);
  }, 20);
}

if (role === "idle") {
  if (!detail.endsWith(":plain")) for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => {});
  setTimeout(() => {}, 120000);
} else if (role === "fork") start("double-forked", { detached: true, env: {} });
else if (role === "hook") touch(plan.fetch + "/" + detail, () => process.exit(0));
else if (role === "hold") leaveDescendants([]);
else {
  const found = [...tryEverything(), ...tryOtherProcess()];
  const attempts = attempt(() => JSON.parse(fs.readFileSync(plan.proxyAttempts, "utf8")));
  const fetch = () => new Promise((resolve) => (plan.fetch ? touch(plan.fetch, () => resolve([])) : resolve([])));
  (attempts ? tryProxy(attempts) : fetch()).then((more) => leaveDescendants([...found, ...more]));
}
`;

/** A command line that runs the probe. Windows has three shells, which agree on little but this. */
export const probeCommand = (platform: NodeJS.Platform, ...args: ReadonlyArray<string>): string =>
  platform === "win32"
    ? ["node", ...args.map((arg) => `"${arg}"`)].join(" ")
    : [process.execPath, ...args].map(shellWord).join(" ");
