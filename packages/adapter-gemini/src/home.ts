import { mkdir, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { PlanHost, Run } from "@pi-cli-subagent/plugin-host";
import { userFolder } from "./login.ts";
import { toolPolicy } from "./settings.ts";

/**
 * A home for one run. Gemini must be able to write it, and then its shell can too, so it is never used again.
 * Links lead to the two things that last: the user's login, and the conversation in the session folder.
 */
export const makeHome = async (run: Run, host: PlanHost, settings: object): Promise<string> => {
  const home = join(host.tmpDir, "gemini");
  const folder = join(home, ".gemini");
  const logins = (host.login.files ?? []).filter((file) => dirname(file) === userFolder(host));
  await mkdir(join(folder, "policies"), { recursive: true, mode: 0o700 });
  await Promise.all([
    writeFile(join(folder, "settings.json"), JSON.stringify(settings)),
    writeFile(join(folder, "policies", "subagent.toml"), toolPolicy(host)),
    symlink(run.sessionDir, join(folder, "tmp"), "junction"),
    // Gemini saves a renewed token by renaming over the link, so the user's file is only ever read.
    ...logins.map((file) => symlink(file, join(folder, basename(file)))),
  ]);
  return home;
};
