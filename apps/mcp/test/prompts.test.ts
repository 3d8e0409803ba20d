import { configure } from "@pi-cli-subagent/test-fixtures/cli";
import { expect, it } from "vitest";
import { CLIENTS, connect, worldWith } from "./support.ts";

it.each(CLIENTS)(
  "a %s client is offered fix only with allowWrite, and each prompt names a real tool",
  async (client) => {
    const world = worldWith();
    const { prompts, prompt, call } = await connect(world, { client });
    expect(await prompts()).toEqual(["review", "second-opinion"]);
    await expect(prompt("fix")).rejects.toThrow("needs allowWrite");
    configure(world, { allowWrite: true });
    expect(await prompts()).toEqual(["review", "second-opinion", "fix"]);
    for (const name of await prompts()) {
      const tool = /server's (\w+) tool/.exec(await prompt(name))?.[1] ?? "";
      expect(await call(tool, { agent: "nobody" })).toMatchObject({ isError: true });
    }
  },
);

it("tells agents from other words, and still answers with broken settings", async () => {
  const world = worldWith();
  const { prompt } = await connect(world);
  expect(await prompt("review", { agent: "codex, claude:opus", focus: 'the "cache"' })).toMatch(
    /Set agent to "codex,claude:opus"\.\nI add: "the \\"cache\\""/,
  );
  expect(await prompt("second-opinion", { agent: "Why", question: "not?" })).toMatch(/another vendor.*"Why not\?"/s);
  await expect(prompt("other")).rejects.toThrow('no prompt named "other"');
  world.write({ "~/.config/subagent/config.json": "{" });
  expect(await prompt("review")).toContain("dispatch_review");
});
