import { dirname, join } from "node:path";
import type { PlanHost, PluginFailure, PluginLaunch, Run } from "@pi-cli-subagent/plugin-host";
import { restoreCommandEnv } from "./command-env.ts";
import { statsOf } from "./decode.ts";
import { userFolder } from "./login.ts";
import { promptFor } from "./prompt.ts";
import { findSession, sessionRecord } from "./session.ts";
import { DOLLAR, makeHome } from "./settings.ts";
import { talk } from "./talk.ts";

const INSTRUCTIONS = "GEMINI.md";
const INSTRUCTED = {
  kind: "repository-instructions",
  message: `Gemini has no switch for ${INSTRUCTIONS}, and follows it as it is now: a change to it can steer this answer.`,
};
const REDUCED_TOOLS = {
  kind: "reduced-tools",
  message: "There is no fence here, so Gemini can read and search but has no shell.",
};

export const plan = async (run: Run, host: PlanHost): Promise<PluginLaunch> => {
  const { policy, fenced } = host;
  if (!fenced && policy.mode === "write") {
    throw {
      kind: "guard-unavailable",
      message: "Gemini has no sandbox that keeps its writes in the worktree, and there is no fence here.",
      hint: "The fence needs bubblewrap on Linux, or sandbox-runtime on macOS. Run `subagent doctor` for what is missing.",
    } satisfies PluginFailure;
  }
  const folderWarnings = checkFolder(host);
  // Nothing can mask the repository's `.gemini` without the fence, so Gemini then starts in an empty folder.
  // The empty file ends its search of the folders above.
  const cwd = fenced ? policy.cwd : dirname(dirname(await host.writeFile("start/.gemini/.env", "")));
  const images = await Promise.all(
    run.images.map(({ mediaType, bytes }, index) => host.writeFile(`images/${index + 1}.${mediaType.slice(6)}`, bytes)),
  );
  const folders = [...new Set([policy.cwd, policy.root, ...policy.addDirs, ...images.map((path) => dirname(path))])];
  const entries = (await Promise.all(folders.map((folder) => host.listDir(folder)))).flat();
  const isMasking = fenced && (await host.listDir(join(cwd, ".gemini"))).length > 0;
  // Gemini also loads the one beside any file that it opens. A review's task names every file of the change.
  const between = parentsOf(policy.cwd).filter((folder) => folder.length > policy.root.length);
  const above = await Promise.all(between.map((folder) => host.listDir(folder)));
  const isInstructed = [...entries, ...above.flat()].includes(INSTRUCTIONS) || run.prompt.includes(INSTRUCTIONS);
  const prompt = promptFor(run.prompt, { entries, images, isMasking });
  // Gemini loads the nearest of these whatever its settings say, and one can send the key to another server.
  const envFiles = parentsOf(cwd).map((folder) => join(folder, ".gemini", ".env"));
  // The login may have come from this one.
  const keyFile = join(userFolder(host), "../.env");
  const record = sessionRecord(run.sessionDir, host);
  return {
    args: [
      ...["--output-format", "stream-json", "--approval-mode", fenced ? "yolo" : "default"],
      // Unlike a saved trust or GEMINI_CLI_TRUST_WORKSPACE, this comes too late for the repository's settings to load.
      "--skip-trust",
      ...(run.model === undefined ? [] : ["--model", run.model]),
      ...(run.resume === undefined ? [] : ["--session-file", await sessionFile(run.sessionDir, run.resume, host)]),
    ],
    cwd,
    env: {
      ...(fenced ? await restoreCommandEnv(host) : {}),
      [DOLLAR]: "$",
      GEMINI_CLI_HOME: await makeHome(run, host, folders),
      GEMINI_CLI_NO_RELAUNCH: "true",
      // Each of these could come through `passEnv` or a preset.
      GEMINI_CLI_TRUST_WORKSPACE: "",
      GEMINI_SANDBOX: "false",
      // An expired login must fail, not open a browser.
      NO_BROWSER: "true",
      NO_COLOR: "1",
    },
    access: { masks: [join(cwd, ".gemini"), ...envFiles, keyFile].map((path) => ({ path })) },
    enforces: fenced ? {} : { writes: "tool-policy", network: "tool-policy" },
    allows: { web: policy.web === true },
    ignoresRepositoryConfig: true,
    warnings: [...(fenced ? [] : [REDUCED_TOOLS]), ...(isInstructed ? [INSTRUCTED] : []), ...folderWarnings],
    talk: (channel) => talk(channel, prompt, host, record),
    usageSoFar: async () => statsOf(await record.stats()).find((event) => event.type === "usage")?.usage,
  };
};

/** Every tool of Gemini's, the shell included, refuses a path with any of these. */
const REFUSED = /["\t\r\n]|\.{3}/;
/** Its file tools decode a path as if it were a URL, and then find no file. */
const DECODED = /%[0-7][\da-f]/i;

/** Throws where no tool would work, since Gemini would still answer, having read nothing. Warns where some would. */
const checkFolder = ({ policy: { cwd }, fenced }: PlanHost): NonNullable<PluginLaunch["warnings"]> => {
  const [refused, decoded] = [REFUSED.exec(cwd)?.[0], DECODED.exec(cwd)?.[0]];
  if (refused === undefined && decoded === undefined) return [];
  const problem = `cannot work in a folder whose path holds ${JSON.stringify(refused ?? decoded)}: ${cwd}`;
  if (refused === undefined && fenced) return [{ kind: "reduced-tools", message: `Gemini's file tools ${problem}` }];
  throw {
    kind: "agent-error",
    message: `Gemini's tools ${problem}`,
    hint: "Rename or move the folder, or choose another agent.",
  } satisfies PluginFailure;
};

/** `--resume` looks under one working folder and continues in place. Given a file, Gemini forks it from anywhere. */
const sessionFile = async (sessionDir: string, id: string, host: PlanHost): Promise<string> => {
  const file = await findSession(sessionDir, id, host);
  if (file) return file;
  throw {
    kind: "agent-error",
    message: `Gemini kept no record of the conversation ${id}.`,
    hint: "Start a new run with the whole task.",
  } satisfies PluginFailure;
};

const parentsOf = (folder: string): ReadonlyArray<string> =>
  dirname(folder) === folder ? [] : [dirname(folder), ...parentsOf(dirname(folder))];
