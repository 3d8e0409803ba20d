// Most tests need Linux's namespaces or /proc. Elsewhere `npm test` runs those that do not, and says what it left.

const ANYWHERE = [
  "packages/adapter-acp/test/turn.test.ts",
  "packages/adapter-codex/test/strict.test.ts",
  "packages/adapter-gemini/test/decode.test.ts",
  "packages/review/test/merge.test.ts",
  "packages/verify/test/model.test.ts",
  "packages/verify/test/render.test.ts",
  "test/imports.test.ts",
];

const ON_MACOS = [
  "packages/adapter-codex/test/macos.test.ts",
  "packages/jobs/test/sandbox-runtime.test.ts",
  "packages/sandbox-env/test/sandbox-runtime.test.ts",
  "packages/worktree/test/sandbox-runtime.test.ts",
];

const SLOW_ON_MACOS = ["packages/worktree/test/sandbox-runtime.slow.test.ts"];

interface Selection {
  readonly run: ReadonlyArray<string>;
  /** What is not run, and why. */
  readonly note: string;
}

/** What this platform can run of a suite, given the repository's files. `undefined` where it can run all of it. */
export const portableTests = (
  platform: NodeJS.Platform,
  suite: "quick" | "slow",
  files: ReadonlyArray<string>,
): Selection | undefined => {
  if (platform === "linux") return undefined;
  const all = files.filter((file) =>
    (suite === "slow" ? /\.slow\.test\.ts$/ : /(?<!\.slow|\.wine)\.test\.ts$/).test(file),
  );
  const able = [...ANYWHERE, ...(platform === "darwin" ? [...ON_MACOS, ...SLOW_ON_MACOS] : [])];
  const run = all.filter((file) => able.includes(file));
  const folders = all.filter((file) => !run.includes(file)).map((file) => file.replace(/(^|\/)test\/.*/, "") || "test");
  const counts = [...new Set(folders)].map(
    (folder) => `  ${folder}: ${folders.filter((one) => one === folder).length}`,
  );
  const head = `Not run here: ${folders.length} of ${all.length} test files, which are written for Linux.`;
  return { run, note: [head, ...counts, "To try one all the same, give its path after `--`."].join("\n") };
};
