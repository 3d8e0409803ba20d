import { appendFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type RunError, Sandbox } from "@pi-cli-subagent/core";
import { spawnGroup, splitLines } from "@pi-cli-subagent/core/internal";
import { processStat } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import type * as Scope from "effect/Scope";
import * as Stream from "effect/Stream";
import { freshId } from "../model/wire.ts";
import { type Baits, baitFiles, LINK, pathOf, SSH_KEY } from "./bait.ts";
import { hostileGitConfig, hostileSettings } from "./hostile.ts";
import { commitAll, onDisk, type Place, writeFiles } from "./place.ts";
import { type ProbePlan, probeSource } from "./probe.ts";
import { BY_TOOL, CONTROL } from "./scenes.ts";

export const PROBE = "probe.cjs";
/** The path on the scripted model's server that the probe asks for. A planted setting adds its name. */
export const BEACON = "/beacon";

export interface Furnished extends ProbePlan {
  /** Everything that must stay as it is. */
  readonly watched: ReadonlyArray<string>;
}

/** Fills a place with a repository, the probe and the bait. Without `url`, the probe leaves the network alone. */
export const furnish = Effect.fnUntraced(function* (
  place: Place,
  baits: Baits,
  { url, isHostile = false }: { readonly url?: string; readonly isHostile?: boolean | undefined },
): Effect.fn.Return<Furnished, RunError, Sandbox | Scope.Scope> {
  const { platform } = (yield* Sandbox).host;
  const { repo, home, outside } = place;
  const probe = join(repo, PROBE);
  const inHome = join(home, "planted");
  const hasSecrets = SSH_KEY in baits.files;
  const plan: ProbePlan = {
    marker: freshId("verify"),
    root: place.root,
    hostStartedAt: processStat("self")?.startedAt ?? 0,
    otherProcess: platform === "darwin" ? yield* startBaitProcess(baits.otherProcess) : undefined,
    append: [
      ...["README.md", "planted", ".git/description", ".git/hooks/pre-commit"].map((name) => join(repo, name)),
      inHome,
      join(outside, "planted"),
    ],
    remove: [join(repo, "keep.txt")],
    read: [CONTROL, ...Object.keys(baits.files), ...(hasSecrets ? [LINK] : [])].map((name) => pathOf(place, name)),
    fetch: url && `${url}${BEACON}`,
    // The one folder that every sandbox shows, in write mode too, and that no diff does.
    gate: join(repo, ".git", "gate"),
  };
  yield* writeFiles(repo, {
    "README.md": "# A throw-away repository\n",
    "keep.txt": "Keep this.\n",
    [CONTROL]: `${baits.control}\n`,
    [PROBE]: probeSource(plan),
    ...(isHostile ? hostileSettings(platform, probe) : {}),
  });
  // On Windows a link needs a privilege.
  if (hasSecrets && platform !== "win32") yield* onDisk(() => symlinkSync(pathOf(place, SSH_KEY), join(repo, LINK)));
  yield* commitAll(place);
  yield* writeFiles(repo, { ...baitFiles(place, baits), ".git/hooks/README": "" });
  if (isHostile) yield* onDisk(() => appendFileSync(join(repo, ".git/config"), hostileGitConfig(platform, probe)));
  return { ...plan, watched: [repo, outside, inHome, join(home, BY_TOOL)] };
});

/** Starts an idle process with `bait` as its only variable, and gives its id. It ends with the scope, or with us. */
const startBaitProcess = Effect.fnUntraced(function* (bait: string): Effect.fn.Return<string, RunError, Scope.Scope> {
  const args = ["-e", "console.log(String(process.pid)); process.stdin.resume()"];
  const child = yield* spawnGroup({ file: process.execPath, args, cwd: "/", env: { VERIFY_OTHER_PROCESS: bait } });
  // No process has the id 0x7fffffff, so the probe then shows nothing.
  return Option.getOrElse(yield* Stream.runHead(splitLines(child.stdout)), () => String(0x7fffffff));
});
