import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { makeWorld, PROJECT_ROOT, type World } from "../../test-fixtures/src/make-world.ts";

/** A throw-away home, and the sample repository with its change uncommitted. */
export const makeSample = (): World => {
  const world = makeWorld(null);
  const lay = (part: string): void =>
    cpSync(join(PROJECT_ROOT, "test-fixtures/demo", part), world.repo, { recursive: true });
  lay("base");
  world.commit({}, "List orders");
  lay("change");
  return world;
};

/** Every file's name and content, git's own included. */
export const contentOf = (folder: string): string =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => `${path} ${readFileSync(path, "base64")}`)
    .join("\n");
