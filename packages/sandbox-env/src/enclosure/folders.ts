import { createHash } from "node:crypto";
import { chmodSync, lstatSync, mkdirSync, mkdtempSync, readlinkSync, rmdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import { type Host, RunError } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import { pathVariable } from "../host.ts";
import { attempt, entriesOf, realPath } from "../paths.ts";
import { productDirs } from "../product-dirs.ts";

export interface RunFolders {
  /** Holds the folders of every run of this user. */
  readonly base: string;
  readonly tmpDir: string;
  readonly privateDir: string;
}

/** Claude Code's sandbox does not start under a `TMPDIR` of over 72 bytes, and a run's own part takes 23. */
const BASE_BYTES = 48;

const candidateBases = (host: Host): ReadonlyArray<string> => {
  const isWindows = host.platform === "win32";
  const named = (isWindows ? ["TEMP", "TMP"] : ["TMPDIR"]).flatMap((name) => pathVariable(host, name) ?? []);
  const shared = [...named, ...(isWindows ? [] : ["/tmp", "/var/tmp"])]
    .flatMap((folder) => realPath(folder) ?? [])
    .map((folder) => join(folder, `subagent-${process.getuid?.() ?? "runs"}`));
  const fits = (base: string): boolean => isWindows || Buffer.byteLength(base) <= BASE_BYTES;
  return [...new Set([...shared.filter(fits), ...shared, join(productDirs(host).cache, "tmp")])];
};

/** The name is known in advance, so another user may have taken it first, or made it a link. */
const isOurs = (path: string): boolean => {
  const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
  const uid = process.getuid?.();
  return stats?.isDirectory() === true && (uid === undefined || (stats.uid === uid && (stats.mode & 0o077) === 0));
};

const claim = (base: string): boolean =>
  attempt(() => {
    mkdirSync(base, { recursive: true, mode: 0o700 });
    if (!isOurs(base)) return false;
    for (const part of ["p", "t"]) mkdirSync(join(base, part), { recursive: true, mode: 0o700 });
    return true;
  }) ?? false;

/** The bases in use: this host's, made now so that it can be masked, and those of hosts with another `TMPDIR`. */
export const knownBases = (host: Host): ReadonlyArray<string> => {
  const bases = candidateBases(host);
  bases.find(claim);
  return bases.filter(isOurs);
};

export const privateParents = (host: Host): ReadonlyArray<string> => knownBases(host).map((base) => join(base, "p"));

/** A process id means something only on one machine and in one PID namespace. */
const realm = (): string =>
  createHash("sha256")
    .update(`${hostname()} ${attempt(() => readlinkSync("/proc/self/ns/pid"))}`)
    .digest("base64url")
    .slice(0, 5)
    .replace(/\W/g, "_");

/** Makes a run's two folders, which end with the scope, and removes those of hosts that were killed. */
export const runFolders = (host: Host): Effect.Effect<RunFolders, RunError, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.suspend(() => {
      const bases = candidateBases(host);
      for (const base of bases) {
        const folders = claim(base) ? attempt(() => make(realPath(base) ?? base)) : undefined;
        if (folders) return Effect.as(Effect.forEach(abandoned(folders.base), remove), folders);
      }
      return Effect.fail(
        new RunError({
          kind: "spawn-failed",
          message: `Cannot make a private temporary folder in any of ${bases.join(", ")}.`,
          hint: "Set TMPDIR to a folder that you can write.",
        }),
      );
    }),
    ({ tmpDir, privateDir }) => Effect.all([remove(tmpDir), remove(privateDir)], { concurrency: 2 }),
  );

const make = (base: string): RunFolders => {
  const privateDir = mkdtempSync(join(base, "p", `${realm()}-${process.pid.toString(36)}-`));
  const tmpDir = join(base, "t", basename(privateDir));
  mkdirSync(tmpDir, { mode: 0o700 });
  return { base, tmpDir, privateDir };
};

/** In another realm nothing shows whether the owner lives, so only great age counts. */
const FOREIGN_MS = 30 * 24 * 60 * 60 * 1000;

const abandoned = (base: string): ReadonlyArray<string> => {
  const here = realm();
  const paths = ["p", "t"].flatMap((part) => entriesOf(join(base, part)).map(({ name }) => join(base, part, name)));
  return paths.filter((path) => {
    const [owner, pid = ""] = basename(path).split("-");
    if (owner === here) return !isRunning(Number.parseInt(pid, 36));
    return (attempt(() => lstatSync(path).mtimeMs) ?? Date.now()) < Date.now() - FOREIGN_MS;
  });
};

/** A process that we may not signal is another user's, so the id was reused. */
const isRunning = (pid: number): boolean => pid > 0 && attempt(() => process.kill(pid, 0)) === true;

const remove = (path: string): Effect.Effect<void> =>
  Effect.suspend(() => {
    const isGone = attempt(() => {
      rmdirSync(path);
      return true;
    });
    const clear = (): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 2 });
    const unlockAndClear = (): Promise<void> => {
      unlock(path);
      return clear();
    };
    return isGone ? Effect.void : Effect.ignore(Effect.tryPromise(() => clear().catch(unlockAndClear)));
  });

/** Tools such as Go's module cache leave folders that their owner cannot write. */
const unlock = (folder: string): void => {
  if (!attempt(() => lstatSync(folder).isDirectory())) return;
  attempt(() => chmodSync(folder, 0o700));
  for (const entry of entriesOf(folder)) if (entry.isDirectory()) unlock(join(folder, entry.name));
};
