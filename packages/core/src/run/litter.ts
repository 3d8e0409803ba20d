import {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import * as Schema from "effect/Schema";
import type * as Scope from "effect/Scope";
import { attempt } from "../attempt.ts";
import type { RunError } from "../errors.ts";
import { cannot, FREE_STATE_SPACE } from "../file-work.ts";
import { lineage } from "../paths.ts";

/**
 * One run's stake in some paths. Runs in one tree share their litter, so the last to leave sweeps it.
 * Claims lie beside the private folders of runs, and so outlast a killed host: the next run sweeps for it.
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
export const sweepLitter = (
  privateDir: string,
  paths: ReadonlyArray<string>,
): Effect.Effect<void, RunError, Scope.Scope> => {
  const folder = dirname(privateDir);
  const file = privateDir + ENDING;
  const claim = (): Claim | undefined => {
    sweep(folder);
    if (paths.length === 0) return undefined;
    const uses = [...new Set(paths.flatMap((path) => lineage(path).slice(0, -1)))];
    // In this order, a run that ends meanwhile either sees us and leaves its litter to us, or has swept it.
    write(file, { owner: privateDir, uses, strays: [] });
    const inherited = new Set(readClaims(folder).flatMap(({ strays }) => strays));
    const whole = { owner: privateDir, uses, strays: uses.filter((path) => inherited.has(path) || isMissing(path)) };
    write(file, whole);
    return whole;
  };
  const release = (own: Claim | undefined): void => {
    if (!own) return;
    attempt(() => write(file, { ...own, owner: null }));
    sweep(folder, file);
  };
  const fail = cannot("note what the agent may leave behind", FREE_STATE_SPACE);
  return Effect.asVoid(
    Effect.acquireRelease(Effect.try({ try: claim, catch: fail }), (own) => Effect.sync(() => release(own))),
  );
};

const isMissing = (path: string): boolean =>
  attempt(() => lstatSync(path, { throwIfNoEntry: false }) === undefined) ?? false;

const write = (file: string, claim: Claim): void => {
  writeFileSync(`${file}.new`, JSON.stringify(claim), { mode: 0o600 });
  renameSync(`${file}.new`, file);
};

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
