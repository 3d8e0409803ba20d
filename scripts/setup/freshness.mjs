import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./toolchain.mjs";

const STAMP = join(root, "node_modules/.built");

const filesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === "node_modules" || entry.name.startsWith(".")) return [];
    return entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)];
  });

/** Covers what a build reads, and what it wrote. */
const fingerprint = () => {
  const top = ["package.json", "pnpm-lock.yaml", "tsconfig.json", "tsdown.app.ts"].map((name) => join(root, name));
  const hash = createHash("sha256");
  for (const file of [...top, ...["packages", "apps", "scripts"].flatMap((name) => filesIn(join(root, name)))]) {
    const stats = statSync(file, { throwIfNoEntry: false });
    hash.update(`${file}\0${stats?.size}\0${stats?.mtimeMs}\0`);
  }
  return hash.digest("hex");
};

/** Even with nothing to do, pnpm and turbo take seconds, print, and rewrite bundles that a background run is using. */
export const isFresh = () => existsSync(STAMP) && readFileSync(STAMP, "utf8") === fingerprint();

export const markFresh = () => writeFileSync(STAMP, fingerprint());
