import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, rmdirSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt, type FileError, FREE_STATE_SPACE, pathAndParents, writeAtomic } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";

/**
 * The paths where one run's CLI may leave empty files. Runs in one tree share them, so the last to end removes them.
 * These claims lie beside the runs' private folders, and so outlast a killed host: the next run cleans up for it.
 */
const Claim = Schema.Struct({
  /** The run goes on for as long as this folder exists. `null` once its processes are gone. */
  owner: Schema.NullOr(Schema.String),
  uses: Schema.Array(Schema.String),
  /** Those of `uses` that were missing before any run had made them. */
  strays: Schema.Array(Schema.String),
});
type Claim = typeof Claim.Type;

const ENDING = ".litter";
const parseClaim = Schema.decodeUnknownSync(Schema.fromJsonString(Claim));

/** When the scope closes, removes those of `paths`, and of the folders above them, that are new and empty. */
export const removeLeftoversAtEnd = (
  privateDir: string,
  paths: ReadonlyArray<string>,
): Effect.Effect<void, FileError, Scope.Scope> => {
  const folder = dirname(privateDir);
  const file = privateDir + ENDING;
  const write = (claim: Claim): Effect.Effect<void, FileError> =>
    writeAtomic(file, JSON.stringify(claim), FREE_STATE_SPACE);
  const claim = Effect.gen(function* () {
    const uses = [...new Set(paths.flatMap((path) => pathAndParents(path).slice(0, -1)))];
    // In this order, a run that ends meanwhile either sees us and leaves its files to us, or has removed them.
    yield* write({ owner: privateDir, uses, strays: [] });
    const inherited = new Set(readClaims(folder).flatMap(({ strays }) => strays));
    const whole = { owner: privateDir, uses, strays: uses.filter((path) => inherited.has(path) || isMissing(path)) };
    return yield* Effect.as(write(whole), whole);
  });
  const release = (own: Claim): Effect.Effect<void> =>
    Effect.map(Effect.ignore(write({ ...own, owner: null })), () => sweep(folder, file));
  return Effect.suspend(() => {
    sweep(folder);
    return paths.length === 0 ? Effect.void : Effect.asVoid(Effect.acquireRelease(claim, release));
  });
};

const isMissing = (path: string): boolean =>
  attempt(() => lstatSync(path, { throwIfNoEntry: false }) === undefined) ?? false;

const readClaims = (folder: string): ReadonlyArray<Claim & { readonly file: string }> =>
  (attempt(() => readdirSync(folder)) ?? [])
    .filter((name) => name.endsWith(ENDING))
    .map((name) => join(folder, name))
    .flatMap((file) => attempt(() => ({ ...parseClaim(readFileSync(file, "utf8")), file })) ?? []);

const sweep = (folder: string, own?: string): void => {
  const claims = readClaims(folder);
  const live = claims.filter(({ owner, file }) => file !== own && owner !== null && existsSync(owner));
  const inUse = new Set(live.flatMap(({ uses }) => uses));
  const ended = claims.filter((claim) => !live.includes(claim));
  const strays = new Set(ended.flatMap((claim) => claim.strays.filter((path) => !inUse.has(path))));
  for (const path of [...strays].sort((a, b) => b.length - a.length)) attempt(() => removeIfEmpty(path));
  for (const { file, strays } of ended) if (!strays.some((path) => inUse.has(path))) attempt(() => unlinkSync(file));
};

const removeIfEmpty = (path: string): void => {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  // An agent that can write may have turned a folder on the way into a link to one of the user's.
  if (!stats || realpathSync(path) !== path) return;
  if (stats.isDirectory()) rmdirSync(path);
  else if (stats.isFile() && stats.size === 0) unlinkSync(path);
};
