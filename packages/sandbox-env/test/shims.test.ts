import { existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { script, standIn } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";
import { confined, inWorld, unguarded, writeProgram } from "./support/harness.ts";

/** A version manager that works as asdf and rbenv do. A folder's `.version` may be a path, and beats the default. */
const managedWorld = () => {
  const world = testWorld({ ".version": "planted" });
  const top = join(world.home, ".manager");
  const manager = writeProgram(
    join(top, "bin/manager"),
    `folder=$(cat .version 2>/dev/null) && [ -x "$folder/$2" ] || exit 1
    [ $1 = which ] && echo "$folder/$2" && exit
    program=$2; shift 2; exec "$folder/$program" "$@"`,
  );
  for (const name of ["node", "agent"]) {
    writeProgram(join(top, "shims", name), `exec "${manager}" exec "${name}" "$@"`);
    writeProgram(join(world.repo, "planted", name), "echo planted $STAND_IN_KEY");
  }
  const bin = (version: string): string => join(top, "versions", version, "bin");
  for (const version of ["9.0", "10.0"]) {
    writeProgram(join(bin(version), "agent"), `exec node ${standIn.command[1]} "$@"`);
    symlinkSync(process.execPath, join(bin(version), "node"));
  }
  world.write({ "~/.version": bin("9.0") });
  Object.assign(world.env, { PATH: `${top}/shims:${world.env.PATH}`, STAND_IN_KEY: "sentinel-key" });
  return { world, bin, top };
};

it("starts the default version of a CLI that is behind a shim, whatever the repository says", async () => {
  const { world } = managedWorld();
  expect(unguarded(world, "agent; node")).toBe("planted sentinel-key\n".repeat(2));
  const { outcome } = await world.run({ ...standIn, command: ["agent"] }, { task: script("await done('real')") });
  expect(outcome).toMatchObject({ failure: null, text: "real" });
});

it("leaves shims in charge of a command that has no login", async () => {
  expect(await confined(managedWorld().world, "node")).toBe("planted\n");
});

it("takes the default version, or one further down PATH, or the newest, also through a link", async () => {
  const { world, bin, top } = managedWorld();
  const which = (name: string) => inWorld(world, (sandbox) => sandbox.which(name));
  symlinkSync(join(top, "shims/agent"), join(world.home, "linked"));
  expect([await which("agent"), await which("~/linked")]).toEqual(Array(2).fill(join(bin("9.0"), "agent")));
  rmSync(join(world.home, ".version"));
  expect(await which("agent")).toBe(join(bin("10.0"), "agent"));
  const system = await which("node");
  expect([existsSync(system ?? ""), system?.startsWith(top)]).toEqual([true, false]);
  rmSync(join(top, "versions"), { recursive: true });
  expect(await which("agent")).toBeUndefined();
});
