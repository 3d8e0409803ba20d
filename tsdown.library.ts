import { existsSync } from "node:fs";
import type { UserConfig } from "tsdown";

/** A library is its own code and types. Its dependencies stay outside. */
export default {
  cwd: process.cwd(),
  // `runtime` starts its worker by path, from whichever chunk holds background.ts, so all chunks share one folder.
  entry: ["src/index.ts", "src/internal.ts", "src/worker.ts"].filter((file) => existsSync(file)),
  target: "node20.19",
  fixedExtension: false,
  // The API report holds the names of the chunks.
  hash: false,
  dts: { entry: ["src/index.ts", "src/internal.ts"] },
  // Fails the build where an import is missing from package.json.
  deps: { onlyBundle: [/^@effect\/platform-node/] },
} satisfies UserConfig;
