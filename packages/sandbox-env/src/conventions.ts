import { basename, join, posix, relative, sep } from "node:path";
import type { Document, Policy } from "@pi-cli-subagent/core";
import { attempt, decodeText, entriesOf, isWithin, pathAndParents, realPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { type ConventionFile, gatherConventions } from "./convention-files.ts";
import { isEnvFile } from "./policy/secret-names.ts";
import { isHidden, readStart } from "./read.ts";

const FILE_BYTES = 32 * 1024;
const TOTAL_BYTES = 96 * 1024;

/** The conventions on disk, from the root down to the run's folder. */
export const readConventions = (policy: Policy): Effect.Effect<ReadonlyArray<Document>> =>
  Effect.suspend(() => {
    const nameOf = (path: string): string => relative(policy.root, path).replaceAll(sep, "/");
    const locate = (name: string): string | undefined => {
      const real = realPath(join(policy.root, name));
      return real && mayShow(policy, real) ? real : undefined;
    };
    const seen = new Set<string>();
    let room = TOTAL_BYTES;

    const read = (name: string): ConventionFile[] => {
      const real = locate(name);
      const start = real && attempt(() => readStart(real, FILE_BYTES));
      const text = start && decodeStart(start.bytes)?.trim();
      if (!start || !text) return [];
      if (seen.has(text)) return [{ name, text, shown: undefined }];
      seen.add(text);
      const bytes = start.bytes.subarray(0, room);
      room -= bytes.length;
      const marker = `\n[Cut after ${bytes.length} of ${start.size} bytes. Read ${name} for the rest.]`;
      return [{ name, text, shown: `${decodeStart(bytes)}${bytes.length < start.size ? marker : ""}` }];
    };
    const filesBelow = (folder: string): string[] =>
      entriesOf(join(policy.root, folder)).flatMap((entry) =>
        entry.isDirectory() ? filesBelow(posix.join(folder, entry.name)) : posix.join(folder, entry.name),
      );

    const folders = pathAndParents(policy.cwd).filter((folder) => isWithin(policy.root, folder));
    return gatherConventions(folders.toReversed().map(nameOf), {
      read: (names) => Effect.sync(() => names.flatMap(read)),
      list: (names) => Effect.sync(() => names.filter(locate).flatMap(filesBelow)),
    });
  });

/** These files are read outside every sandbox, and a repository can link to, or import, anything. */
const mayShow = (policy: Policy, real: string): boolean =>
  // The search for .env files passes over some folders, so the policy may not list this one.
  !isEnvFile(basename(real)) &&
  isWithin(policy.root, real) &&
  !relative(policy.root, real).split(sep).includes(".git") &&
  !isHidden(policy, real);

/** A cut may fall inside a character. */
const decodeStart = (bytes: Buffer): string | undefined =>
  [0, 1, 2, 3].map((less) => decodeText(bytes.subarray(0, bytes.length - less))).find((text) => text !== undefined);
