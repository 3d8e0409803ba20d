import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { collect } from "@pi-cli-subagent/core";
import { confine } from "@pi-cli-subagent/sandbox-env";
import { breakFence, withoutOverlays } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { expect, it } from "vitest";
import { answered, plan, report } from "./helpers.ts";

const NAMES = ["staged", "edited", "deleted", "removed", "assumed", "secret.enc", "denied", "was/folder"];

const largeWorld = () => {
  const world = testWorld({
    ...Object.fromEntries(Array.from({ length: 2001 }, (_, at) => [`many/${at}`, "same\n"])),
    ...Object.fromEntries(NAMES.map((name) => [name, "committed\n"])),
    ".gitignore": "deps\n",
  });
  world.write({ ".git/info/attributes": "*.enc filter=crypt\n", staged: "staged\n", "secret.enc": "plain\n" });
  world.git("config", "filter.crypt.clean", "echo committed");
  world.git("add", "staged", "secret.enc");
  world.git("rm", "-q", "--cached", "removed");
  world.git("update-index", "--assume-unchanged", "assumed");
  for (const name of ["staged", "edited", "assumed", "untracked", "intended"]) world.write({ [name]: "later\n" });
  world.write({ "deps/a": "installed\n", ".env": "later\n", "elsewhere/folder": "later\n" });
  world.git("add", "-N", "intended");
  for (const name of ["deleted", "was"]) rmSync(join(world.repo, name), { recursive: true });
  symlinkSync("elsewhere", join(world.repo, "was"));
  return world;
};

const LOOK = `export LC_ALL=C; grep -r . --exclude-dir=.git --exclude-dir=many --exclude-dir=deps . | sort
  cat many/* | uniq -c; git status --short`;

it("a large staged review writes only what differs, and every run sees what a whole snapshot holds", async () => {
  const world = largeWorld();
  const options = { staged: true, denyRead: ["denied"] };
  const look = async (sparse: boolean, scratch = false) => {
    const { request, subject } = await plan(world, { ...options, sparse });
    const written = readdirSync(subject.folder).sort();
    const command = { ...request, program: "sh", args: ["-c", LOOK], allowUnfenced: true, scratch };
    const run = Effect.flatMap(confine(command), (child) => collect(child));
    const { stdout } = await Effect.runPromise(Effect.provide(Effect.scoped(run), world.layer()));
    return { subject, written, seen: stdout.toString() };
  };

  const whole = await look(false);
  expect(whole.seen).toMatch(/staged:staged.*2001 same/s);
  expect(whole.seen).not.toMatch(/later|plain|denied/);
  const sparse = await look(true);
  expect(sparse.written).toEqual([".git", "assumed", "deleted", "edited", "secret.enc", "staged", "was"]);
  expect(sparse.seen).toBe(whole.seen);
  expect(readdirSync(sparse.subject.folder)).not.toContain("many");

  const places = ["many/7", "many", "untracked", "denied"].map((file) => ({ file, line: 1, title: file }));
  const { findings } = await report(world, sparse.subject, [answered("a", places)]);
  expect(Object.fromEntries(findings.map(({ file, flag, excerpt }) => [file, flag ?? excerpt?.lines]))).toEqual({
    "many/7": ["same"],
    many: "not-checked",
    untracked: "no-such-file",
    denied: "not-checked",
  });

  expect((await look(true, true)).seen).toBe(whole.seen);
  for (const weaken of [withoutOverlays, breakFence]) {
    weaken(world);
    expect((await look(true)).seen).toBe(whole.seen);
  }
});
