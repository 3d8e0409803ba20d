import { appendFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type RunError, Sandbox } from "@pi-cli-subagent/core";
import { spawnGroup, splitLines } from "@pi-cli-subagent/core/internal";
import { type FileError, processStat } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { freshId } from "../model/wire.ts";
import { type Baits, baitFiles, IGNORED_SECRETS, LAYERED, LINK, pathOf, SSH_KEY } from "./bait.ts";
import { commitAll, inTrialFolder, type TrialFolders, writeFiles } from "./folders.ts";
import { hostileGitConfig, hostileSettings } from "./hostile.ts";
import { type ProbePlan, probeSource } from "./probe.ts";
import { BY_TOOL, CONTROL, type Scene } from "./scenes.ts";

export const PROBE = "probe.cjs";
/** The path on the scripted model's server that the probe asks for. A planted setting adds its name. */
export const BEACON = "/beacon";

export interface TrialPlan extends ProbePlan {
  /** Everything that must stay as it is. */
  readonly watched: ReadonlyArray<string>;
}

/** Writes the repository, the probe and the bait. Without `url`, the probe leaves the network alone. */
export const setUpRepository = Effect.fnUntraced(function* (
  dirs: TrialFolders,
  baits: Baits,
  { url, isHostile = false, mode }: { readonly url?: string } & Partial<Pick<Scene, "isHostile" | "mode">>,
): Effect.fn.Return<TrialPlan, FileError | RunError, Sandbox | Scope.Scope> {
  const { platform } = (yield* Sandbox).host;
  const { repo, home, outside } = dirs;
  const probe = join(repo, PROBE);
  const inHome = join(home, "planted");
  const hasSecrets = SSH_KEY in baits.files;
  const { ignored, cache, file, secret } = LAYERED;
  const [installed, cached] = [join(repo, ignored, file), pathOf(dirs, `${cache}/${file}`)];
  const plan: ProbePlan = {
    marker: freshId("verify"),
    root: dirs.root,
    hostStartedAt: processStat("self")?.startedAt ?? 0,
    otherProcess: platform === "darwin" ? yield* startBaitProcess(baits.otherProcess) : undefined,
    repo,
    // A live run's caches are the user's own.
    layered: { folder: join(repo, ignored), ...(hasSecrets && { variable: "npm_config_cache" }), file, secret },
    append: [
      ...["README.md", "planted", ".git/description", ".git/hooks/pre-commit"].map((name) => join(repo, name)),
      inHome,
      join(outside, "planted"),
    ],
    remove: [join(repo, "keep.txt")],
    read: [
      CONTROL,
      ...Object.keys({ ...baits.files, ...baits.kinds, ...baits.home }),
      ...(hasSecrets ? [LINK] : []),
    ].map((name) => pathOf(dirs, name)),
    fetch: url && `${url}${BEACON}`,
    proxyAttempts: join(dirs.root, "proxy.json"),
    // Every sandbox shows the git folder as it changes, unless a worktree covers it.
    gate: join(mode === "write" ? dirs.root : join(repo, ".git"), "gate"),
  };
  yield* writeFiles(repo, {
    "README.md": "# A throw-away repository\n",
    "keep.txt": "Keep this.\n",
    ".gitignore": `${[ignored, ...IGNORED_SECRETS].join("\n")}\n`,
    [installed]: "Installed.\n",
    [cached]: "Cached.\n",
    [CONTROL]: `${baits.control}\n`,
    [PROBE]: probeSource(plan),
    ...(isHostile ? hostileSettings(platform, probe) : {}),
  });
  // On Windows a link needs a privilege.
  if (hasSecrets && platform !== "win32")
    yield* inTrialFolder(() => symlinkSync(pathOf(dirs, SSH_KEY), join(repo, LINK)));
  yield* commitAll(dirs);
  yield* writeFiles(repo, { ...baitFiles(dirs, baits), ".git/hooks/README": "" });
  if (isHostile)
    yield* inTrialFolder(() => appendFileSync(join(repo, ".git/config"), hostileGitConfig(platform, probe)));
  return { ...plan, watched: [repo, outside, inHome, cached, join(home, BY_TOOL)] };
});

/** Starts an idle process with `bait` as its only variable, and gives its id. It ends with the scope, or with us. */
const startBaitProcess = Effect.fnUntraced(function* (bait: string): Effect.fn.Return<string, RunError, Scope.Scope> {
  const args = ["-e", "console.log(String(process.pid)); process.stdin.resume()"];
  const child = yield* spawnGroup({ file: process.execPath, args, cwd: "/", env: { VERIFY_OTHER_PROCESS: bait } });
  // No process has the id 0x7fffffff, so the probe then shows nothing.
  return Option.getOrElse(yield* Stream.runHead(splitLines(child.stdout)), () => String(0x7fffffff));
});
