import { existsSync, mkdirSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { describe, expect, it } from "vitest";
import { answered, changes, plan, report } from "./helpers.ts";

describe("git-crypt", () => {
  const encrypted = () => {
    const world = testWorld();
    world.git("crypt", "init");
    world.commit({ ".gitattributes": "keys.txt filter=git-crypt diff=git-crypt\n", "keys.txt": "SECRET-1\n" });
    return world;
  };

  it("sees no change in a file that was only touched", async () => {
    const world = encrypted();
    utimesSync(join(world.repo, "keys.txt"), 1, 1);
    expect(await plan(world)).toMatchObject({ request: null, subject: { files: [], leftOut: [] } });
  });

  it("names an edited file as left out in every mode, and quotes no line of it", async () => {
    const world = encrypted();
    world.write({ "keys.txt": "SECRET-2\n", "a.js": "one\n" });
    const plans = [await plan(world)];
    world.git("add", "-A");
    plans.push(await plan(world), await plan(world, { staged: true }));
    world.commit({});
    plans.push(await plan(world, { commit: "HEAD" }));
    for (const { subject, request } of plans) {
      expect([changes(subject), subject.leftOut]).toEqual([["added a.js"], [{ path: "keys.txt", reason: "filtered" }]]);
      const result = await report(world, subject, [answered("codex", [{ file: "keys.txt", line: 1 }])]);
      expect(JSON.stringify([request, result])).not.toContain("SECRET");
    }
  });
});

describe("a filter that strips lines", () => {
  const stripped = () => {
    const world = testWorld();
    world.git("config", "filter.strip.clean", "sed /SECRET/d");
    world.commit({ ".gitattributes": "*.cfg filter=strip\n", "a.cfg": "one\nSECRET\n" });
    world.write({ "a.cfg": "two\nSECRET\n", "new.cfg": "new\nSECRET\n" });
    return world;
  };
  const failed = ["a.cfg", "new.cfg"].map((path) => ({ path, reason: "filter-failed" }));

  it("gives the diff that git would commit", async () => {
    const { subject, request } = await plan(stripped());
    expect([changes(subject), subject.leftOut]).toEqual([["modified a.cfg", "added new.cfg"], []]);
    expect(request?.task).toContain("-one\n+two\n");
    expect(request?.task).not.toContain("SECRET");
  });

  it("cannot write to the repository or read a hidden file, as it can under git itself", async () => {
    const world = stripped();
    world.write({ ".env": "SECRET\n" });
    world.git("config", "filter.strip.clean", "touch written; cat .env; sed /SECRET/d");
    const { request } = await plan(world);
    expect(request?.task).toContain("+two\n");
    expect([request?.task.includes("SECRET"), existsSync(join(world.repo, "written"))]).toEqual([false, false]);
    expect([world.git("diff").includes("SECRET"), existsSync(join(world.repo, "written"))]).toEqual([true, true]);
  });

  it("leaves the files out when it fails, where git would take them unfiltered", async () => {
    const world = stripped();
    world.git("config", "filter.strip.clean", "false");
    expect(await plan(world)).toMatchObject({ request: null, subject: { leftOut: failed } });
  });

  it("does not run without a fence, and is not needed for a staged file", async () => {
    const world = stripped();
    const bin = join(world.root, "bin");
    mkdirSync(bin);
    for (const name of ["git", "sed"]) symlinkSync(`/usr/bin/${name}`, join(bin, name));
    world.env.PATH = bin;
    expect((await plan(world)).subject).toMatchObject({ files: [], leftOut: failed });
    // An old file is one that git's index vouches for, without a look at its content.
    utimesSync(join(world.repo, "a.cfg"), 1, 1);
    world.git("add", "a.cfg");
    expect((await plan(world)).subject).toMatchObject({ files: [{ path: "a.cfg" }], leftOut: failed.slice(1) });
  });
});

it("names an LFS file as left out when agents would find only its pointer", async () => {
  const world = testWorld({ ".gitattributes": "*.csv filter=lfs\n" });
  world.git("lfs", "install", "--skip-repo");
  world.write({ "data.csv": "a,b\n" });
  expect((await plan(world)).subject.leftOut).toEqual([]);
  world.git("add", "-A");
  expect((await plan(world, { staged: true })).subject.leftOut).toEqual([{ path: "data.csv", reason: "filtered" }]);
});
