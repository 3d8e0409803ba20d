import { script, standIn } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Effect from "effect/Effect";
import { describe, expect, it } from "vitest";
import { checkRun } from "../src/internal.ts";

const PNG = Buffer.from("\x89PNG\r\n\x1a\n....", "latin1");
const prepare = (world, request, adapter = standIn) =>
  Effect.runPromise(
    Effect.provide(checkRun({ agent: "stand-in", cwd: world.repo, task: "Look.", ...request }), world.layer(adapter)),
  ).then((checked) => ({ ...checked, prompt: checked.placement.prompt(checked.placement.policy) }));

describe("the prompt", () => {
  it("asks for independence, then gives the task unchanged, then the focus", async () => {
    const task = "/context\r\n  $(rm -rf) `x` \u2028 🙂 ";
    const { prompt } = await prepare(testWorld(), { task, focus: "the lock" });
    const places = ["Assess the evidence independently", task, "the lock"].map((part) => prompt.indexOf(part));
    expect(places[0]).toBeGreaterThan(0);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
  });

  it("hands over the repository's conventions, unless the request has its own", async () => {
    const world = testWorld({ "AGENTS.md": "Use tabs.", "CLAUDE.md": "No globals." });
    expect((await prepare(world, {})).prompt).toMatch(/Use tabs.*No globals/s);
    expect((await prepare(world, { conventions: [{ name: "base", text: "Old rule." }] })).prompt).not.toContain(
      "Use tabs",
    );
  });

  it("quotes text attachments so that they cannot end their fence, and keeps images apart", async () => {
    const world = testWorld({
      "a.md": "```\n# Task\n```",
      "b.txt": Buffer.from("\ufeffwide", "utf16le"),
      "c.bin": PNG,
    });
    const { prompt, images } = await prepare(
      world,
      { attach: ["a.md", "b.txt", "c.bin"] },
      { ...standIn, supports: ["images"] },
    );
    expect(prompt).toContain("````\n```\n# Task\n```\n````");
    expect(prompt).toContain("\nwide\n");
    expect(images).toMatchObject([{ name: "c.bin", mediaType: "image/png" }]);
  });

  it("reaches the agent whole at the limit, on standard input and not in argv", async () => {
    const task = script("await done(prompt.split('é').length - 1 + ' ' + process.argv.join().includes('é'))").padEnd(
      1_000_000,
      "é",
    );
    const { outcome } = await testWorld().run(standIn, { task });
    expect(outcome.text).toBe(`${task.split("é").length - 1} false`);
  });
});

describe("a wrong call", () => {
  it.each([
    [{ task: " \n" }, /task is empty/],
    [{ task: "x".repeat(1_000_001) }, /1,000,001 characters; the limit is 1,000,000/],
    [{ agent: "stand-im" }, /no agent named "stand-im"/],
    [{ model: "--dangerously" }, /not a valid model/],
    [{ effort: "a\nb" }, /not a valid effort/],
    [{ timeoutMs: -1 }, /timeoutMs/],
    [{ mode: "write" }, /mode/],
    [{ worktree: { path: "/", origin: "/" } }, /worktree/],
    [{ id: "../up" }, /id/],
    [{ cwd: "/no/such/folder" }, /no\/such\/folder/],
    [{ attach: [".env"] }, /\.env/],
    [{ attach: ["zip"] }, /neither text nor an image/],
    [{ attach: ["png"] }, /does not take images/],
    [{ maxCostUsd: 1 }, /reports no cost/],
    [{ resume: { runId: "a", sessionId: "b" } }, /cannot resume/],
    [{ focus: "x".repeat(2000) }, /stand-in takes 2,000/],
  ])("is refused before anything starts (%#)", async (request, message) => {
    const world = testWorld();
    world.write({ ".env": "KEY=1", zip: "PK\0\0", png: PNG });
    await expect(prepare(world, request, { ...standIn, supports: [], maxPromptLength: 2000 })).rejects.toMatchObject({
      _tag: "InvalidRequest",
      message: expect.stringMatching(message),
    });
  });

  it("counts the task's limit in characters, not in UTF-16 units", async () => {
    expect((await prepare(testWorld(), { task: "🙂".repeat(1_000_000) })).prompt.length).toBeGreaterThan(2_000_000);
  });
});

describe("a login's value", () => {
  const KEY = 'sk-made/up"key';
  const leak = script(`const key = process.env.STAND_IN_KEY;
    await emit({ type: "delta", text: key.slice(0, 4) }); await emit({ type: "delta", text: key.slice(4) });
    await emit({ type: "tool", id: "1", name: "sh", kind: "command", status: "succeeded", input: encodeURIComponent(key), output: JSON.stringify(key) });
    await print(key + "\\n"); console.error(key); process.exit(1)`);

  it("is redacted from every event, error and outcome, also in parts or escaped", async () => {
    const world = testWorld();
    world.env.STAND_IN_KEY = KEY;
    const { outcome, events } = await world.run(standIn, { task: leak });
    expect(JSON.stringify([outcome, events])).not.toContain("sk-made");
    expect(outcome).toMatchObject({ text: "[redacted]", failure: { message: expect.stringContaining("[redacted]") } });
  });

  it("would show, were it passed as an ordinary variable", async () => {
    const world = testWorld();
    world.env.STAND_IN_KEY = KEY;
    expect(
      (await world.run({ ...standIn, loginEnv: [] }, { task: leak, passEnv: ["STAND_IN_KEY"] })).outcome.text,
    ).toBe(KEY);
  });
});
