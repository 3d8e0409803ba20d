import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { FINDINGS_SCHEMA } from "@pi-cli-subagent/review";
import { cli } from "@pi-cli-subagent/test-fixtures/cli";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { describe, expect, it } from "vitest";
import { runsWorld } from "./runs-support.ts";

const SLOPPY = {
  findings: [
    { file: "a.js", line: 3, severity: "low", title: "Clean", detail: "Fine." },
    { file: "a.js", line: "1-2", severity: "Major", title: "Range", confidence: 0.9 },
  ],
};
const FENCED = `So:\n\n  \`\`\`json\n${JSON.stringify(SLOPPY).replace("}]", "},]")}\n  \`\`\`\nWith none I would say:\n\`\`\`\n{"findings":[]}\n\`\`\``;

describe.each([codex, claude])("$name, with a scripted model", (adapter) => {
  const answering = async (steps) => {
    const world = runsWorld();
    world.write({ "a.js": "one\ntwo\nthree\n", "~/schema.json": JSON.stringify(FINDINGS_SCHEMA) });
    await scriptAgent(world, adapter, steps);
    return world;
  };
  const review = async (steps) => {
    const { code, stdout } = await cli(await answering(steps), ["review", adapter.name, "--json", "--fail-on", "high"]);
    return { code, ...JSON.parse(stdout) };
  };

  it.each([
    ["a structured answer", [{ data: SLOPPY }]],
    ["fenced text with a trailing comma", [FENCED]],
  ])("keeps both findings when one is sloppy, in %s", async (_, steps) => {
    expect(await review(steps)).toMatchObject({
      code: 3,
      status: "complete",
      findings: [
        { title: "Range", line: 1, severity: "high", flag: null },
        { title: "Clean", line: 3, severity: "low" },
      ],
    });
  });

  it("keeps them when the model follows its structured answer with prose", async () => {
    const steps = adapter === claude ? [{ data: SLOPPY }, "That is all."] : [`${JSON.stringify(SLOPPY)}\nThat is all.`];
    expect(await review(steps)).toMatchObject({ code: 3, findings: [{ title: "Range" }, { title: "Clean" }] });
  });

  it("does not take an apology for a clean review", async () => {
    expect(await review(["I could not read the change, so I have []."])).toMatchObject({
      code: 1,
      status: "incomplete",
    });
  });

  it("holds the same answer strictly to a user's own schema", async () => {
    const world = await answering([{ data: SLOPPY }]);
    const { stdout } = await cli(world, [
      "run",
      adapter.name,
      "Go.",
      "--json",
      "--schema",
      `${world.home}/schema.json`,
    ]);
    expect(JSON.parse(stdout)).toMatchObject({ data: null, failure: { kind: "invalid-output" } });
  });
});
