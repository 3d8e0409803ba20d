import { createHash } from "node:crypto";
import { rmSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import type { SandboxShape } from "@pi-cli-subagent/core";
import { attempt, entriesOf, type FileError, parseJson, textOf, withFiles, writeAtomic } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Semaphore from "effect/Semaphore";

const KEEP_MS = 30 * 24 * 60 * 60 * 1000;

const digest = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");

/** Changes when the file is edited, replaced, made or removed. npm resets `mtime`, so `ctime` counts too. */
export const stampOf = (file: string): string => {
  const stats = isAbsolute(file) ? attempt(() => statSync(file, { bigint: true, throwIfNoEntry: false })) : undefined;
  return stats ? [stats.dev, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join() : "";
};

/** Keeps each answer in a file of its own. Where `folder` cannot be written, answers last as long as this process. */
export const makeRemember = (folder: string): SandboxShape["remember"] => {
  const slots = new Map<string, { readonly turn: Semaphore.Semaphore; entry?: string | undefined }>();
  return (key, files, compute, options) =>
    Effect.suspend(() => {
      const path = join(folder, digest([key, files]));
      const slot = slots.get(path) ?? { turn: Semaphore.makeUnsafe(1) };
      slots.set(path, slot);
      const recall = Effect.suspend(() => {
        if (options?.refresh) {
          slot.entry = undefined;
          attempt(() => rmSync(path));
        }
        const stamp = digest(files.map(stampOf));
        const known = parse(slot.entry, stamp) ?? parse(textOf(path), stamp);
        if (known !== undefined) return Effect.succeed(known);
        return Effect.tap(compute, (value) => {
          slot.entry = JSON.stringify([stamp, value]);
          return Effect.ignore(store(path, slot.entry));
        });
      });
      return slot.turn.withPermit(recall);
    });
};

const parse = (entry: string | undefined, stamp: string): string | undefined => {
  const pair = parseJson(entry);
  return Array.isArray(pair) && pair[0] === stamp && typeof pair[1] === "string" ? pair[1] : undefined;
};

/** Also removes the answers that have expired. */
const store = (path: string, entry: string): Effect.Effect<void, FileError> =>
  withFiles(`write ${path}`, (files) =>
    Effect.gen(function* () {
      const folder = dirname(path);
      yield* files.makeDirectory(folder, { recursive: true, mode: 0o700 });
      yield* writeAtomic(path, entry);
      const others = entriesOf(folder).map(({ name }) => join(folder, name));
      for (const old of others.filter(isExpired)) yield* files.remove(old, { force: true });
    }),
  );

const isExpired = (path: string): boolean => attempt(() => statSync(path).mtimeMs < Date.now() - KEEP_MS) ?? false;
