import { basename } from "node:path";
import type { Host } from "@pi-cli-subagent/core";
import { kindOf, realPaths } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { isEnvFile, secretIn } from "./secret-names.ts";
import { newFiles } from "./tracked.ts";

/** A file that was found by its name. */
export interface Candidate {
  readonly path: string;
  readonly real: string;
}

export const withRealPaths = (paths: ReadonlyArray<string>): ReadonlyArray<Candidate> =>
  paths.flatMap((path) => realPaths([path]).map((real) => ({ path, real })));

/** The secrets among the candidates, by real path, each with what may be shown of it. */
export const projectSecrets = Effect.fnUntraced(function* (
  host: Host,
  candidates: ReadonlyArray<Candidate>,
  tracked: ReadonlySet<string>,
): Effect.fn.Return<ReadonlyMap<string, string | undefined>> {
  const found = candidates
    // A committed link must not choose what is masked, unless it leads to a `.env` file.
    .filter(({ path, real }) => !tracked.has(path) || basename(real).includes(".env"))
    .filter(({ real }) => !tracked.has(real) && kindOf(real) === "file")
    .flatMap(({ path, real }) => {
      const isEnv = isEnvFile(basename(path));
      const secret = isEnv ? {} : secretIn(path);
      return secret ? [{ path, real, isEnv, content: secret.content }] : [];
    });
  const underWay = yield* newFiles(
    host,
    found.flatMap(({ path, isEnv }) => (isEnv ? [] : path)),
  );
  return new Map(found.filter(({ path }) => !underWay.has(path)).map(({ real, content }) => [real, content]));
});
