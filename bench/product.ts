import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Runtime from "@pi-cli-subagent/runtime";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";

/** The built code that is measured. */
export interface Product {
  readonly cli: string;
  /** A file that exports `createSubagent`. */
  readonly library: string;
}

/** In the workspace the libraries resolve to their sources, so the runtime is bundled here, as an app's is. */
export const buildProduct = (checkout: string, cli: string = join(checkout, "apps/cli/dist/main.js")): Product => {
  if (!existsSync(cli)) throw new Error(`There is no ${cli}. Run npm run build in ${checkout}.`);
  const folder = join(checkout, ".cache/bench-library");
  mkdirSync(folder, { recursive: true });
  const args = ["src/index.ts", "--config", join(checkout, "tsdown.app.ts"), "--out-dir", folder];
  execFileSync(join(checkout, "node_modules/.bin/tsdown"), args, {
    cwd: join(checkout, "packages/runtime"),
    stdio: "pipe",
  });
  return { cli, library: join(folder, "index.js") };
};

export const loadLibrary = ({ library }: Product): Promise<typeof Runtime> => import(pathToFileURL(library).href);

const pinned = (name: string): string => realpathSync(join(PROJECT_ROOT, "test-fixtures/clis/node_modules", name));

const codexVendor = join(pinned("@openai/codex"), `../codex-${process.platform}-${process.arch}/vendor`);

/** The pinned CLIs themselves, without the package manager's scripts around them. */
export const BINARIES = {
  codex: realpathSync(join(codexVendor, readdirSync(codexVendor)[0] ?? "", "bin/codex")),
  claude: join(pinned("@anthropic-ai/claude-code"), "bin/claude.exe"),
} as const;
export type Vendor = keyof typeof BINARIES;

/** The Node script that npm puts on `PATH` in place of Codex. */
export const CODEX_LAUNCHER: string = join(pinned("@openai/codex"), "bin/codex.js");

export const program = (name: string): string => join(import.meta.dirname, "programs", name);
