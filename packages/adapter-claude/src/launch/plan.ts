import { join } from "node:path";
import type { Launch, Run, RunError, RunHost, Variables, Warning } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { readUserSettings } from "../login/user-settings.ts";
import { SELECTORS } from "../login/variables.ts";
import { talk } from "../stream/talk.ts";
import { argsOf, inputOf, PERMISSION_MODE } from "./args.ts";
import { leftoverFiles, placeholders } from "./leftover-files.ts";
import { checkManaged } from "./managed.ts";
import { settingsOf } from "./settings.ts";
import { writeShell } from "./shell.ts";
import { checkVersionForPaths } from "./version.ts";

/** CLAUDE_CODE_SUBPROCESS_ENV_SCRUB is not among them: it forces the permission mode and leaves files in the tree. */
const SWITCHES: Variables = {
  // A background command would keep the CLI alive after its result, and start a second turn.
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  // Otherwise `@path` in the task is replaced by that file.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  // Otherwise it leaves files in every folder that a command changes to.
  CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
};

/** Only the model can start a command in this sandbox, so no probe can show that the way is closed. */
const ENVIRONMENT_VISIBLE: Warning = {
  kind: "environment-visible",
  message:
    "On macOS, Claude Code's commands may be able to read the variables of your other processes. `subagent verify claude` tries it.",
};

const wildcardWarning = (name: string): Warning => ({
  kind: "weaker-guard",
  message: `Claude Code is not known to keep a name under ${name} from leading to your private network.`,
});

export const plan = Effect.fnUntraced(function* (run: Run, host: RunHost): Effect.fn.Return<Launch, RunError> {
  const { policy, login, commandEnv } = host;
  yield* checkVersionForPaths(host);
  const user = yield* readUserSettings(host);
  const managed = yield* checkManaged(host, user.configDir);
  const shell = yield* writeShell(host, host.platform === "linux" ? placeholders(policy) : []);
  // The CLI adds a line to the user's global ignore file, wherever git says that is.
  const gitConfig = `[core]\nexcludesFile = ${JSON.stringify(`${host.privateDir}/gitignore`)}\n`;
  const gitConfigFile = yield* host.writeFile("gitconfig", gitConfig);
  const settingsFile = yield* host.writeFile(
    "settings.json",
    JSON.stringify(settingsOf(host, user, shell, managed.hosts)),
  );
  // A passed variable reaches the CLI too, where one of these would change who is billed.
  const overruled = SELECTORS.filter(
    (name) => commandEnv[name] && !(login.credentials[name] ?? login.settings?.[name]),
  );
  const withheld = [...overruled, ...policy.passEnv.filter((name) => name in login.credentials)];
  const input = inputOf(run);
  return {
    args: argsOf(run, policy, settingsFile, input.format),
    env: {
      ...SWITCHES,
      ...Object.fromEntries(overruled.map((name) => [name, ""])),
      // The variable beats the flag.
      ...(run.effort ? { CLAUDE_CODE_EFFORT_LEVEL: "" } : {}),
      CLAUDE_CODE_TMPDIR: host.tmpDir,
      CLAUDE_CODE_SHELL: shell.path,
      GIT_CONFIG_GLOBAL: gitConfigFile,
    },
    // Those of the user's own sessions hold what their start-up files define.
    access: { masks: [{ path: join(user.configDir, "shell-snapshots") }] },
    litter: leftoverFiles(policy, host.fenced),
    enforces: { writes: "agent-sandbox", secretFiles: "agent-sandbox", network: "agent-sandbox" },
    allows: { hosts: managed.hosts, web: policy.web === true },
    warnings: [
      ...managed.warnings,
      ...managed.hosts.filter((name) => name.startsWith("*.")).map(wildcardWarning),
      ...shell.warnings,
      ...(host.platform === "darwin" ? [ENVIRONMENT_VISIBLE] : []),
      ...withheld.map((name) => ({
        kind: "pass-env",
        message: `${name} belongs to Claude Code's login, so its commands do not get it.`,
      })),
    ],
    talk: talk(
      input.text,
      {
        model: run.model,
        effort: run.effort,
        isResumed: run.resume !== undefined,
        permissionMode: PERMISSION_MODE[policy.mode],
        maySearch: policy.web === true,
        loginHint: login.hint ?? null,
        variables: login.settings ?? {},
      },
      shell.countStarts,
    ),
  };
});
