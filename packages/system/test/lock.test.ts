import { mkdirSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { acquireLock, currentOwner, removeTree } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import { expect, onTestFinished, test } from "vitest";

const makeFolder = () => {
  const folder = mkdtempSync(join(tmpdir(), "lock-"));
  onTestFinished(() => removeTree(folder));
  return folder;
};
const scoped = (work) => Effect.runPromise(Effect.scoped(work));

test("a lock that is held for a run is refused, and leaves nothing when its scope closes", async () => {
  const folder = makeFolder();
  const path = join(folder, "lock");
  expect(await scoped(Effect.all([acquireLock(path, "run"), acquireLock(path, "brief")]))).toEqual(["taken", "held"]);
  expect(readdirSync(folder)).toEqual([]);
  expect(await scoped(acquireLock(join(folder, "missing", "lock"), "brief"))).toBe("gone");
});

test("a claim that release 0.1 wrote into a file holds while its owner lives", async () => {
  const path = join(makeFolder(), "lock");
  mkdirSync(path);
  writeFileSync(join(path, "claim"), JSON.stringify({ owner: currentOwner(), use: "run" }));
  expect(await scoped(acquireLock(path, "brief"))).toBe("held");
  writeFileSync(join(path, "claim"), JSON.stringify({ owner: { pid: process.pid, start: "earlier:1" }, use: "run" }));
  expect(await scoped(acquireLock(path, "brief"))).toBe("taken");
});
