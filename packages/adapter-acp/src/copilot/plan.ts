import { mkdir, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { PlanHost, PluginLaunch, Run } from "@pi-cli-subagent/plugin-host";
import { requireFence } from "../fence.ts";
import { cacheFolder } from "../folders.ts";
import { launch } from "../launch.ts";
import { separateStatus } from "./answer.ts";
import { instructionWarnings, masksFor } from "./repository.ts";

const ARGS = [
  ...["--acp", "--no-auto-update", "--no-ask-user", "--no-remote-export", "--disable-client-telemetry"],
  ...["--no-custom-instructions", "--disable-builtin-mcps"],
  // These would offer a repository's skills, commands and language servers.
  "--excluded-tools=skill,lsp",
  // The fence stops writes, hides secrets and closes the network. Unlike COPILOT_ALLOW_ALL, this trusts no folder.
  "--allow-all",
];

export const plan = async (run: Run, host: PlanHost): Promise<PluginLaunch> => {
  requireFence(host);
  const { policy, login } = host;
  // Copilot trusts the skills and agents of a folder that it is given, and can read everywhere without that.
  const session = launch(
    { ...run, model: undefined, effort: undefined },
    { ...host, policy: { ...policy, addDirs: [] } },
    login.hint,
  );
  return {
    ...session,
    args: [
      ...ARGS,
      ...(run.model === undefined ? [] : [`--model=${run.model}`]),
      ...(run.effort === undefined ? [] : [`--reasoning-effort=${run.effort}`]),
    ],
    env: {
      COPILOT_HOME: await makeHome(run, host),
      COPILOT_CACHE_HOME: join(cacheFolder(host), "copilot"),
      // It could come through `passEnv` or a preset.
      COPILOT_ALLOW_ALL: "false",
    },
    access: { masks: masksFor(host) },
    ignoresRepositoryConfig: true,
    warnings: await instructionWarnings(host),
    talk: (channel) => separateStatus(session.talk(channel), run.sessionDir, host),
  };
};

/** A home for one run, which trusts no folder. Commands can write it, so only the conversation is kept. */
const makeHome = async ({ sessionDir }: Run, { tmpDir }: PlanHost): Promise<string> => {
  const home = join(tmpDir, "copilot");
  await mkdir(home, { recursive: true, mode: 0o700 });
  await symlink(sessionDir, join(home, "session-state"), "junction");
  await writeFile(join(home, "settings.json"), JSON.stringify({ memory: false, ide: { autoConnect: false } }));
  return home;
};
