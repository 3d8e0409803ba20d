import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import * as Option from "effect/Option";
import { expect, it } from "vitest";
import { makeHost } from "../src/host.ts";

const host = makeHost({}, process.platform);

it("reads a file as it is, and nothing where there is none", async () => {
  const { repo } = testWorld({ "marked.txt": "\uFEFFtext\n" });
  expect(await Effect.runPromise(host.readFile(join(repo, "marked.txt")))).toBe("\uFEFFtext\n");
  expect(await Effect.runPromise(host.readFile(repo))).toBeUndefined();
  expect(await Effect.runPromise(host.listDir(join(repo, "missing")))).toEqual([]);
});

it("can be interrupted while it reads a pipe that nobody writes", async () => {
  const pipe = join(testWorld().tmp, "pipe");
  execFileSync("mkfifo", [pipe]);
  expect(await Effect.runPromise(Effect.timeoutOption(host.readFile(pipe), 500))).toEqual(Option.none());
  // Frees the thread that still waits to open it.
  await writeFile(pipe, "");
});
