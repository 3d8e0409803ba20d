import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { PROJECT_ROOT } from "@pi-cli-subagent/test-fixtures/make-world";
import { build } from "tsdown";

/** Bundles and minifies `host.ts` as the apps are, which the source text of the wrappers must survive. */
export const bundleHost = async (outDir: string): Promise<string> => {
  await build({
    config: false,
    cwd: outDir,
    entry: fileURLToPath(new URL("host.ts", import.meta.url)),
    outDir,
    alias: {
      "@pi-cli-subagent/sandbox-env": join(PROJECT_ROOT, "packages/sandbox-env/src/index.ts"),
      "@pi-cli-subagent/test-fixtures/stand-in": join(PROJECT_ROOT, "test-fixtures/src/stand-in.ts"),
    },
    target: "node20",
    minify: true,
    clean: false,
    dts: false,
    logLevel: "error",
  });
  return join(outDir, "host.mjs");
};
