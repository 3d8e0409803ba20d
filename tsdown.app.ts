import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { UserConfig } from "tsdown";
import { licenceNotices } from "./scripts/bundle/licence-notices.ts";
import { requiredBuiltins } from "./scripts/bundle/required-builtins.ts";

/** An app is a self-contained bundle, with the background worker beside it. The CLI also holds what the Action imports. */
export default {
  cwd: process.cwd(),
  entry: {
    main: "src/main.ts",
    worker: fileURLToPath(new URL("packages/runtime/src/worker.ts", import.meta.url)),
    ...(existsSync("src/action.ts") && { action: "src/action.ts" }),
  },
  target: "node20.19",
  minify: true,
  plugins: [licenceNotices(), requiredBuiltins()],
  dts: false,
  fixedExtension: false,
  // jsonc-parser's `main` loads its parts by computed paths, which a bundle cannot follow.
  inputOptions: { resolve: { mainFields: ["module", "main"] } },
  deps: { alwaysBundle: [/./], neverBundle: [/^@earendil-works\//, "koffi"] },
} satisfies UserConfig;
