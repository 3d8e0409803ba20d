import { chmodSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { killLeftovers, namesIn, until } from "@pi-cli-subagent/test-fixtures/descendants";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { describe, expect, test } from "vitest";
import { SETUPS } from "./support.ts";

const STAY = "setsid -f sleep 602\n(trap '' TERM INT; exec sleep 605) &\nsleep 601\n";

/** It refuses our fence, and serves the vendors' own sandboxes. */
const NO_FENCE = '#!/bin/sh\n[ "$1" = --dev-bind ] && exit 1\nexec /usr/bin/bwrap "$@"\n';

describe.each([claude, codex])("the real $name, with a scripted model", (adapter) => {
  test.each(SETUPS.filter(({ platform }) => platform === "linux"))(
    "cancelled inside a command, leaves no process and no file: $name",
    async ({ tier, fenced }) => {
      const world = testWorld({ "stay.sh": STAY });
      killLeftovers(world.repo);
      if (!fenced) {
        world.write({ "../bin/bwrap": NO_FENCE });
        chmodSync(join(world.root, "bin/bwrap"), 0o755);
        world.env.PATH = `${join(world.root, "bin")}:${world.env.PATH}`;
      }
      const { model } = await scriptAgent(world, adapter, [{ actions: [{ shell: "sh stay.sh" }] }, "Done."]);
      const allRun = () => ["plain", "setsid", "deaf to TERM"].every((kind) => namesIn(world.repo).includes(kind));
      const cancel = Effect.asVoid(Effect.promise(() => until(allRun)));

      const { outcome } = await world.run(adapter, { model, containment: tier }, { cancel });
      expect(namesIn(world.repo)).toEqual([]);
      expect(outcome).toMatchObject({ status: "cancelled", containment: tier });
      expect(outcome.guards.writes.includes("fence")).toBe(fenced);
      expect(world.git("clean", "-ndx")).toBe("");
    },
  );
});
