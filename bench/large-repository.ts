import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import type { World } from "@pi-cli-subagent/test-fixtures/make-world";

const FILES_PER_FOLDER = 20;
const FOLDERS_PER_PACKAGE = 50;
const LINES = 40;

export const pathOf = (file: number): string => {
  const folder = Math.floor(file / FILES_PER_FOLDER);
  return `packages/part-${Math.floor(folder / FOLDERS_PER_PACKAGE)}/folder-${folder}/file-${file}.js`;
};

/** About 2 kB that no other file has, and that compresses about as well as source code. */
export const contentOf = (file: number): string => {
  const noise = createHash("shake256", { outputLength: LINES * 8 })
    .update(String(file))
    .digest("hex");
  const line = (at: number): string => `export const value${at} = compute("${noise.slice(at * 16, at * 16 + 16)}");\n`;
  return Array.from({ length: LINES }, (_, at) => line(at)).join("");
};

/** Commits this many more files, packed and checked out as after a clone. */
export const addFiles = (world: World, files: number): void => {
  const blobs = Array.from({ length: files }, (_, file) => {
    const content = contentOf(file);
    return Buffer.from(`M 644 inline ${pathOf(file)}\ndata ${content.length}\n${content}\n`);
  });
  const commit =
    "commit refs/heads/main\ncommitter Test <test@example.invalid> 0 +0000\ndata 0\nfrom refs/heads/main^0\n";
  const input = Buffer.concat([Buffer.from(commit), ...blobs]);
  // Without the threshold, git takes new memory from the system for each file, which is most of its time.
  const env = { ...world.env, MALLOC_TRIM_THRESHOLD_: String(2 ** 26) };
  execFileSync("git", ["fast-import", "--quiet", "--depth=0"], { cwd: world.repo, env, input });
  world.git("reset", "--quiet", "--hard");
};
