import { mkdirSync, readlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { basename, join } from "node:path";
import type { Enclosure } from "@pi-cli-subagent/core";
import {
  attempt,
  currentOwner,
  entriesOf,
  isAlive,
  lstatOf,
  Owner,
  removeFolder,
  textOf,
} from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import * as Schedule from "effect/Schedule";
import * as Schema from "effect/Schema";

/** A run's folders. A file beside the private one, written first and removed last, says whose they are. */
export type Lease = Pick<Enclosure, "tmpDir" | "privateDir">;

const ENDING = ".json";
const LEASE_NAME = /^[\da-f]{12}\.json$/;

const decode = Schema.decodeUnknownOption(
  Schema.fromJsonString(Schema.Struct({ realm: Schema.String, owner: Owner, tmpDir: Schema.String })),
);

/** A process id means something only on one machine and in one PID namespace. */
const realm = (): string => `${hostname()} ${attempt(() => readlinkSync("/proc/self/ns/pid"))}`;

/** The private folders of this process's own runs. Otherwise each of many runs would look up the owner of every other. */
const held = new Set<string>();

/** Writes the lease's file, and then makes its folders. It throws. */
export const createLease = ({ tmpDir, privateDir }: Lease): void => {
  const text = JSON.stringify({ realm: realm(), owner: currentOwner(), tmpDir });
  writeFileSync(privateDir + ENDING, text, { mode: 0o600, flag: "wx" });
  held.add(privateDir);
  for (const folder of [privateDir, tmpDir]) mkdirSync(folder, { mode: 0o700 });
};

export const release = ({ tmpDir, privateDir }: Lease): Effect.Effect<void> =>
  Effect.forEach([tmpDir, privateDir], remove, { concurrency: 2 }).pipe(
    Effect.andThen(remove(privateDir + ENDING)),
    Effect.ensuring(Effect.sync(() => held.delete(privateDir))),
  );

/** A lease whose owner cannot be checked is released once it is this old. */
const UNKNOWN_OWNER_MS = 30 * 24 * 60 * 60 * 1000;

/** Releases each lease in `parent` whose host has gone. */
export const releaseAbandoned = (parent: string): Effect.Effect<void> =>
  Effect.forEach(
    entriesOf(parent).filter(({ name }) => LEASE_NAME.test(name)),
    ({ name }) => {
      const id = basename(name, ENDING);
      const privateDir = join(parent, id);
      if (held.has(privateDir)) return Effect.void;
      const file = join(parent, name);
      const record = Option.getOrUndefined(decode(textOf(file)));
      const isHeld =
        record?.realm === realm()
          ? isAlive(record.owner)
          : (lstatOf(file)?.mtimeMs ?? 0) > Date.now() - UNKNOWN_OWNER_MS;
      const tmpDir = record && basename(record.tmpDir) === `subagent-${id}` ? record.tmpDir : privateDir;
      return isHeld ? Effect.void : release({ privateDir, tmpDir });
    },
    { discard: true },
  );

const remove = (path: string): Effect.Effect<void> =>
  Effect.suspend(() => {
    // After a restart, another user can have made a folder of this name.
    const stats = lstatOf(path);
    if (!stats || stats.uid !== (process.getuid?.() ?? stats.uid)) return Effect.void;
    // On Windows, a file can stay locked for a moment after its process has ended.
    return Effect.ignore(Effect.retry(removeFolder(path), { times: 2, schedule: Schedule.spaced(150) }));
  });
