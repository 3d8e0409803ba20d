import { existsSync, readFileSync } from "node:fs";
import type { UserConfig } from "tsdown";
import { libraryBoundary } from "./scripts/bundle/library-boundary.ts";
import { licenceNotices } from "./scripts/bundle/licence-notices.ts";

/**
 * A library's dependencies stay outside it. Everything else is bundled: our private packages, what they use,
 * and `@effect/platform-node`, whose manifest asks for Node 22.
 */
export default {
  cwd: process.cwd(),
  // `runtime` starts its worker by path, from whichever chunk holds background.ts, so all chunks share one folder.
  entry: ["src/index.ts", "src/internal.ts", "src/worker.ts"].filter((file) => existsSync(file)),
  target: "node20.19",
  fixedExtension: false,
  hash: false,
  dts: { entry: ["src/index.ts", "src/internal.ts"] },
  plugins: [libraryBoundary(JSON.parse(readFileSync("package.json", "utf8"))), licenceNotices()],
  // jsonc-parser's `main` loads its parts by computed paths, which a bundle cannot follow.
  inputOptions: { resolve: { mainFields: ["module", "main"] } },
  deps: { onlyBundle: false },
} satisfies UserConfig;
