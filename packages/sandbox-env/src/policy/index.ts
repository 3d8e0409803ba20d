import { join } from "node:path";
import { type Host, InvalidRequest, type Policy, type PolicySpec, type Warning } from "@pi-cli-subagent/core";
import { findRepository } from "@pi-cli-subagent/git";
import { formatHostRule, isWithin, kindOf, parseHostRule, realPath, resolveUserPath } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { DEPTH_VARIABLE, depthOf } from "../allowlist.ts";
import { allowanceWarnings, resolveAllowed } from "./allow-read.ts";
import { callerSecrets } from "./caller-secrets.ts";
import { findHidden } from "./hidden.ts";
import { planHiddenHome } from "./hidden-home.ts";

const DEPTH_LIMIT = 2;

export const makePolicy = Effect.fnUntraced(function* (
  host: Host,
  spec: PolicySpec,
): Effect.fn.Return<Policy, InvalidRequest> {
  if (depthOf(host) >= DEPTH_LIMIT) {
    return yield* invalid(
      `Runs may nest ${DEPTH_LIMIT} deep, and this call comes from inside ${depthOf(host)} (${DEPTH_VARIABLE}).`,
      "Do the task here, without another agent.",
    );
  }
  const passEnv = [...new Set(spec.passEnv)];
  yield* Effect.forEach(passEnv, checkName);
  const allowHosts = [...new Set(yield* Effect.forEach(spec.allowHosts ?? [], checkHost))];
  if (spec.denyRead?.includes("")) return yield* invalid("A path to deny is empty.", "Name a file or a folder.");
  if (spec.allowRead?.includes("")) return yield* invalid("A path to allow is empty.", "Name a file or a folder.");

  const folder = (from: string, typed: string): Effect.Effect<string, InvalidRequest> => {
    const path = resolveUserPath(host.home, from, typed);
    const real = realPath(path);
    if (real && kindOf(real) === "directory") return Effect.succeed(real);
    return invalid(real ? `${path} is not a folder.` : `There is no folder ${path}.`, "Check the path.");
  };
  const cwd = yield* folder(".", spec.cwd);
  const addDirs = [...new Set(yield* Effect.forEach(spec.addDirs ?? [], (typed) => folder(cwd, typed)))];
  const worktree = spec.worktree && {
    path: yield* folder(cwd, spec.worktree.path),
    origin: yield* folder(cwd, spec.worktree.origin),
  };
  if (worktree && (!isWithin(worktree.path, cwd) || isWithin(worktree.path, worktree.origin))) {
    return yield* invalid(
      `The worktree ${worktree.path} must hold ${cwd}, and must not hold the user's own tree.`,
      null,
    );
  }

  const snapshotOf = spec.snapshotOf === undefined ? undefined : yield* folder(cwd, spec.snapshotOf);
  const origin = worktree?.origin ?? snapshotOf;

  const repository = findRepository(worktree?.path ?? cwd);
  const root = worktree?.path ?? repository?.root ?? cwd;
  const mode = worktree ? "write" : "read-only";
  const elsewhere = yield* Effect.forEach(spec.hideEnvFilesIn ?? [], (project) =>
    callerSecrets(host, resolveUserPath(host.home, cwd, project), origin ?? cwd),
  );
  const denied = [...(spec.denyRead ?? []), ...elsewhere.flat()];
  const others = [...(origin ? [origin] : []), ...addDirs];
  const allowed = (spec.allowRead ?? []).map((typed) =>
    resolveAllowed(resolveUserPath(host.home, cwd, typed), [root, ...others]),
  );
  const opened = allowed.flatMap(({ real }) => real ?? []);
  const secrets = yield* findHidden(host, { mode, cwd, root, origin, addDirs, repository }, denied, opened);
  for (const path of [cwd, ...addDirs]) {
    const cover = secrets.hidden.find((hidden) => isWithin(hidden.path, path));
    if (cover) {
      return yield* invalid(
        `An agent cannot work in ${path}, because ${cover.path} is hidden from it.`,
        "Choose another folder, or deny a narrower path.",
      );
    }
  }

  const gitDirs = repository?.gitDirs ?? [];
  const own = worktree ? [join(root, ".git")].filter(realPath) : [root];
  const neighbours = others.flatMap((path) => findRepository(path)?.gitDirs ?? []);
  const readOnly = [...new Set([...others, ...own, ...gitDirs, ...neighbours])];
  const shown = allowed.flatMap(({ typed, real }) => (real ? typed : []));
  const hiddenHome = spec.hideHome ? yield* planHiddenHome(host, { root, readOnly, gitDirs }, shown) : undefined;
  const { scratch = false, layered = false } = spec;
  return {
    mode,
    cwd,
    root,
    gitDirs,
    addDirs,
    readOnly,
    writable: worktree ? [worktree.path] : [],
    ...secrets,
    ...(hiddenHome && { hiddenHome }),
    passEnv,
    ...(allowHosts.length > 0 && { allowHosts }),
    ...(spec.web && { web: true }),
    containment: spec.containment ?? "auto",
    warnings: [
      ...secrets.warnings,
      ...allowed.flatMap((one) => allowanceWarnings(one, secrets.hidden)),
      ...passEnv.flatMap((name) => unsetWarning(host, name)),
    ],
    ...(layered || scratch || snapshotOf ? { layers: { origin: origin ?? root, scratch } } : {}),
  };
});

const invalid = (message: string, hint: string | null): InvalidRequest => new InvalidRequest({ message, hint });

const checkName = (typed: string): Effect.Effect<void, InvalidRequest> => {
  if (/^[A-Za-z_]\w*$/.test(typed)) return Effect.void;
  // What follows an equals sign is probably a secret.
  const shown = JSON.stringify(typed.replace(/=.*/s, "=…").slice(0, 80));
  return invalid(`${shown} is not the name of a variable.`, "Export the variable, and give --pass-env its name alone.");
};

const checkHost = (typed: string): Effect.Effect<string, InvalidRequest> =>
  Effect.mapBoth(Effect.fromResult(parseHostRule(typed)), {
    onSuccess: formatHostRule,
    // What comes before an at sign is probably a login.
    onFailure: (hint) =>
      invalid(`${JSON.stringify(typed.replace(/.*@/s, "…@").slice(0, 80))} is not a host to allow.`, hint),
  });

const unsetWarning = (host: Host, name: string): ReadonlyArray<Warning> =>
  host.variable(name) === undefined ? [{ kind: "pass-env", message: `${name} is not set, so it was not passed.` }] : [];
