import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT_ROOT: string = fileURLToPath(new URL("../..", import.meta.url));

/** The project's own pinned CLIs, this Node and the system's tools, and nothing of the user's. */
const PATH = [
  join(PROJECT_ROOT, "test-fixtures/clis/node_modules/.bin"),
  join(PROJECT_ROOT, "test-fixtures/slow-clis/node_modules/.bin"),
  dirname(process.execPath),
  "/usr/bin",
  "/bin",
].join(delimiter);

export type Files = Readonly<Record<string, string | Uint8Array>>;

/** A throw-away home and git repository, with an environment built from nothing. */
export interface World {
  readonly root: string;
  readonly home: string;
  readonly repo: string;
  readonly tmp: string;
  /** Add to it before a run. */
  readonly env: Record<string, string>;
  /** Writes files by path from the repository, or from the home folder with `~/`. */
  readonly write: (files: Files) => void;
  readonly git: (...args: string[]) => string;
  readonly commit: (files: Files, message?: string) => void;
  readonly dispose: () => void;
}

/** With `null`, the repository has no commit yet. A run gets a private /tmp only if `parent` is outside it. */
export const makeWorld = (committed: Files | null = { "README.md": "# Sample\n" }, parent = tmpdir()): World => {
  const root = realpathSync(mkdtempSync(join(parent, "w-")));
  const [home, repo, tmp] = [join(root, "home"), join(root, "repo"), join(root, "tmp")];
  for (const folder of [home, repo, tmp]) mkdirSync(folder);
  const env = { PATH, HOME: home, TMPDIR: tmp, LANG: "C.UTF-8" };
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  const git = (...args: string[]): string =>
    execFileSync("git", [...identity, ...args], { cwd: repo, env, encoding: "utf8", stdio: "pipe" });
  const write = (files: Files): void => {
    for (const [name, content] of Object.entries(files)) {
      const path = name.startsWith("~/") ? join(home, name.slice(2)) : resolve(repo, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  };
  const commit = (files: Files, message = "Change"): void => {
    write(files);
    git("add", "-A");
    git("commit", "-qm", message);
  };
  git("init", "-qb", "main");
  if (committed) commit(committed, "Start");
  return {
    root,
    home,
    repo,
    tmp,
    env,
    write,
    git,
    commit,
    dispose: () => rmSync(root, { recursive: true, force: true }),
  };
};
