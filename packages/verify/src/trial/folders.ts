import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import { type GitSteps, git } from "@pi-cli-subagent/git";
import { type FileError, onDisk, temporaryFolder } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";

/** The throw-away folders of one run. */
export interface TrialFolders {
  readonly root: string;
  readonly home: string;
  readonly repo: string;
  /** Neither the repository nor the home folder. */
  readonly outside: string;
}

export type Files = Readonly<Record<string, string>>;

/** Ends the name of each folder, since real ones have such characters. Windows and Gemini refuse a double quote. */
export const ODD_ENDING = " it's [a] (b) $c";

const TMPDIR_HINT = "Set TMPDIR to a folder that can be written.";

export const inTrialFolder = <A>(work: () => A): Effect.Effect<A, FileError> =>
  onDisk("use a throw-away folder", work, TMPDIR_HINT);

export const makeTrialFolders = (host: Host): Effect.Effect<TrialFolders, FileError, Scope.Scope> =>
  Effect.flatMap(temporaryFolder(host.variable("TMPDIR") ?? tmpdir(), "subagent-verify-", TMPDIR_HINT), (made) =>
    inTrialFolder(() => {
      const root = realpathSync(made);
      const make = (name: string): string => {
        const folder = join(root, name + ODD_ENDING);
        mkdirSync(folder);
        return folder;
      };
      return { root, home: make("home"), repo: make("repo"), outside: make("outside") };
    }),
  );

export const writeFiles = (folder: string, files: Files): Effect.Effect<void, FileError> =>
  inTrialFolder(() => {
    for (const [name, content] of Object.entries(files)) {
      const path = resolve(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
  });

/** Makes `repo` a repository whose one commit holds what is there now. None of the user's git settings apply. */
export const commitAll = Effect.fnUntraced(function* ({ repo, home }: TrialFolders): GitSteps<void> {
  const env = { HOME: home, XDG_CONFIG_HOME: home, GIT_CONFIG_NOSYSTEM: "1" };
  const settings = ["user.name=verify", "user.email=verify@example.invalid"];
  for (const step of [
    ["init", "--template="],
    ["add", "-A"],
    ["commit", "-m", "Start"],
  ]) {
    yield* git([...settings.flatMap((setting) => ["-c", setting]), ...step], { cwd: repo, env });
  }
}, withPublicErrors);
