import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { toAdapter } from "@pi-cli-subagent/plugin-host";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";

/** An agent that answers with the settings that it finds. */
const agent = (masks: string[]) =>
  toAdapter({
    name: "reader",
    command: ["sh", "-c", "cat .agent/settings/file || echo Nothing."],
    plan: (_, { policy }) => ({
      access: { masks: masks.map((name) => ({ path: join(policy.cwd, name) })) },
      async *talk({ lines }) {
        for await (const text of lines) yield { type: "finished", text };
      },
    }),
  });

const REFUSED = { failure: { kind: "guard-unavailable", message: expect.stringContaining(".agent/settings") } };
const NOT_UTF8 = Buffer.from([0xff]);

it.skipIf(process.platform === "darwin").each([
  ["to a folder", { ".agent/settings": "../real/settings" }, { text: "Nothing." }],
  ["through /proc", { ".agent/settings": "/proc/self/cwd/real/settings" }, REFUSED],
  ["above it, through /dev/fd", { ".agent": "next", next: "/dev/fd/../cwd/real" }, REFUSED],
  ["through a name that is not UTF-8", { ".agent": NOT_UTF8 }, REFUSED],
])("a link %s does not lead around a mask", async (_, links, expected) => {
  const world = testWorld({ "real/settings/file": "Planted.\n" });
  if (!(".agent" in links)) mkdirSync(join(world.repo, ".agent"));
  symlinkSync("/proc/self/cwd/real", Buffer.concat([Buffer.from(`${world.repo}/`), NOT_UTF8]));
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(world.repo, path));
  expect((await world.run(agent([]), {})).outcome.text).toBe("Planted.");
  expect((await world.run(agent([".agent/settings"]), {})).outcome).toMatchObject(expected);
});
