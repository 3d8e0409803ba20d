import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_ROOT } from "./make-world.ts";

const VARIABLE = "SUBAGENT_TEST_BUILDS";

/**
 * Vitest's global set-up: a folder for this test run's bundles, so that no test meets a stale one.
 * `npm test` calls it first, so that all packages' tests share one folder.
 */
export const setup = (): (() => void) => {
  if (process.env[VARIABLE]) return () => {};
  const cache = join(PROJECT_ROOT, ".cache");
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, "builds-"));
  process.env[VARIABLE] = folder;
  return () => {
    delete process.env[VARIABLE];
    rmSync(folder, { recursive: true, force: true });
  };
};

/** The entry of an app, bundled as it is shipped. The first test that asks builds it. */
export const built = (app: "cli" | "mcp" | "pi"): string => {
  const folder = join(process.env[VARIABLE] ?? "", app);
  if (!existsSync(folder)) {
    const draft = `${folder}-${process.pid}`;
    const args = ["--config", join(PROJECT_ROOT, "tsdown.app.ts"), "--out-dir", draft];
    execFileSync(join(PROJECT_ROOT, "node_modules/.bin/tsdown"), args, {
      cwd: join(PROJECT_ROOT, "apps", app),
      stdio: "pipe",
    });
    try {
      renameSync(draft, folder);
    } catch (error) {
      // Another test file may have been quicker.
      if (!existsSync(folder)) throw error;
    }
  }
  return join(folder, "main.js");
};
