import { mkdir, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import type { PlanHost, Run } from "@pi-cli-subagent/plugin-host";
import { METHOD, userFolder } from "./login.ts";

export const READ_TOOLS = ["read_file", "read_many_files", "list_directory", "glob", "grep_search"];
export const EDIT_TOOLS = ["write_file", "replace"];
// A headless session approves its own way out of plan mode, and then has every tool.
const NEVER = ["enter_plan_mode", "exit_plan_mode", "web_fetch"];
/** It is one more request to the model, and reaches no other host. */
const SEARCH = "google_web_search";

const unfencedTools = ({ web }: PlanHost["policy"]): ReadonlyArray<string> => [...READ_TOOLS, ...(web ? [SEARCH] : [])];

/** Gemini expands `$NAME` in its settings and has no escape for it, so a path's own `$` comes from this variable. */
export const DOLLAR = "GEMINI_CLI_DOLLAR";

/**
 * A home for one run. Gemini must be able to write it, and then its shell can too, so it is never used again.
 * Links lead to the two things that last: the user's login, and the conversation in the session folder.
 */
export const makeHome = async (run: Run, host: PlanHost, folders: ReadonlyArray<string>): Promise<string> => {
  const home = join(host.tmpDir, "gemini");
  const folder = join(home, ".gemini");
  const logins = (host.login.files ?? []).filter((file) => dirname(file) === userFolder(host));
  await mkdir(join(folder, "policies"), { recursive: true, mode: 0o700 });
  await Promise.all([
    writeFile(join(folder, "settings.json"), JSON.stringify(settingsFor(run, host, folders))),
    writeFile(join(folder, "policies", "subagent.toml"), toolPolicy(host)),
    symlink(run.sessionDir, join(folder, "tmp"), "junction"),
    // Gemini saves a renewed token by renaming over the link, so the user's file is only ever read.
    ...logins.map((file) => symlink(file, join(folder, basename(file)))),
  ]);
  return home;
};

const rule = (decision: string, priority: number, tools: string | ReadonlyArray<string>): string =>
  `[[rule]]\ntoolName = ${JSON.stringify(tools)}\ndecision = "${decision}"\npriority = ${priority}\n`;

/** Without the fence this is the only guard, so it lists what is allowed: a new tool starts out denied. */
const toolPolicy = ({ fenced, policy }: PlanHost): string =>
  fenced
    ? rule("deny", 999, [...NEVER, ...(policy.web ? [] : [SEARCH]), ...(policy.mode === "write" ? [] : EDIT_TOOLS)])
    : [rule("deny", 997, "*"), rule("allow", 998, unfencedTools(policy)), ...secretRules(policy)].join("");

/** Stops a call that names a secret. A search of its folder, or a link to it, still gets through: this is no guard. */
const secretRules = ({ hidden, root, addDirs }: PlanHost["policy"]): ReadonlyArray<string> =>
  hidden
    .filter(({ path }) => [root, ...addDirs].some((folder) => path.startsWith(join(folder, sep))))
    .map(({ path }) => {
      // The pattern meets the arguments as JSON.
      const name = JSON.stringify(basename(path)).slice(1, -1);
      const pattern = `["/\\\\]${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}["/\\\\]`;
      return `${rule("deny", 999, READ_TOOLS)}argsPattern = ${JSON.stringify(pattern)}\n`;
    });

/** These stand in for the user's own, so that none of their hooks, extensions or MCP servers starts. */
const settingsFor = (run: Run, host: PlanHost, folders: ReadonlyArray<string>): object => ({
  general: { enableAutoUpdate: false, plan: { enabled: false }, sessionRetention: { enabled: false } },
  security: {
    auth: { selectedType: host.login.settings?.[METHOD] },
    environmentVariableRedaction: {
      enabled: true,
      // `restoreCommandEnv` needs these. With GITHUB_SHA set, Gemini drops whatever is not listed.
      allowed: ["BASH_ENV", "GEMINI_CLI"],
      // Commands get the proxies back without their passwords.
      blocked: [...Object.keys(host.login.credentials), "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"],
    },
  },
  context: {
    includeDirectories: folders.map((folder) => folder.replaceAll("$", () => `\${${DOLLAR}}`)),
    // Otherwise any `@word` in the task becomes the first file whose name holds that word.
    fileFiltering: { enableRecursiveFileSearch: false },
  },
  // An earlier, fenced turn could have left a program named rg in the session folder.
  tools: host.fenced ? {} : { core: unfencedTools(host.policy), useRipgrep: false },
  hooksConfig: { enabled: false },
  skills: { enabled: false },
  advanced: { ignoreLocalEnv: true },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  modelConfigs: { customOverrides: run.effort === undefined ? [] : [thinking(run.effort)] },
});

/** Gemini 2.5 takes a number of tokens, and later models take a level. */
const thinking = (effort: string): object => ({
  match: { model: "chat-base" },
  modelConfig: {
    generateContentConfig: {
      thinkingConfig: /^\d+$/.test(effort)
        ? { thinkingBudget: Number(effort) }
        : { thinkingLevel: effort.toUpperCase() },
    },
  },
});
