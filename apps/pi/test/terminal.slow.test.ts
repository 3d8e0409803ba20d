import { scriptPi, until } from "@pi-cli-subagent/test-fixtures/pi";
import { startPiTerminal } from "@pi-cli-subagent/test-fixtures/pi-terminal";
import { script } from "@pi-cli-subagent/test-fixtures/stand-in";
import { describe, expect, it } from "vitest";
import { agentsIn, dispatch, GATED, HANGS, has, release, SPEND, standInWorld, WRITES } from "./support.ts";

const ANSWER = [
  "## Findings",
  "The **cache** in `src/cache.ts` is never cleared, so a long process grows without bound. \x1b]0;taken\x07",
  "1. Clear it on close\n2. Bound it\n   - 日本語 👩‍👩‍👧 ⚠️",
  "```ts\nconst cache = new Map<string, Entry>(); // grows\n```",
  "| file | risk |\n|---|---|\n| a.ts | high |",
].join("\n\n");
const EXPLAINS = script(`
  await emit({ type: "session", model: "large" });
  await emit({ type: "tool", id: "1", kind: "command", name: "sh", input: "rg " + "cache", status: "started" });
  await emit({ type: "notice", kind: "retry", message: "Reconnected " + "once." });
  while (!fs.existsSync("go")) await sleep(50);
  ${SPEND} await done(fs.readFileSync("answer.md", "utf8"))`);

describe.each([80, 40])("Pi's terminal at %i columns", (columns) => {
  it("shows a live tail, then a summary that expands to Markdown, also after a restart", async () => {
    const world = standInWorld();
    world.write({ "answer.md": ANSWER });
    await scriptPi(world, [dispatch(`Why does memory grow? ${EXPLAINS}`, { model: "small" }), "Done."]);
    const terminal = await startPiTerminal(world, columns);
    await terminal.enter("Go.");
    await terminal.see(/running · stand-in.*\$ rg cache/s);
    release(world);
    const collapsed = await terminal.see(/Done\..*\$0\.250/s);
    expect(collapsed).toMatch(/✓ stand-in · large.*\n(.*\n)? {3}Findings The cache.*\(ctrl\+o\)\n\n/);
    expect(collapsed).not.toContain("rg cache");

    terminal.press("C-o");
    const expanded = await terminal.see(/requested small, reported\s+large/);
    expect(expanded).toMatch(/^ Findings\n\n The cache in src\/cache.ts.*^ a.ts {2}high.*warning: Reconnected once/ms);
    expect(terminal.title()).not.toContain("taken");
    await (await startPiTerminal(world, columns, ["-c"])).see(/✓ stand-in · large.*Findings The cache/s);
  });

  it("cancels with Escape, for the model and by hand, and keeps a background run across /reload", async () => {
    const world = standInWorld();
    await scriptPi(world, [dispatch(HANGS), dispatch(GATED, { background: true }), "Started.", "Got it."]);
    const terminal = await startPiTerminal(world, columns);
    await terminal.enter("Go.");
    await terminal.see("Half done");
    terminal.press("Escape");
    await terminal.see(/■ cancelled.*aborted/s);
    await terminal.enter(`/subagent stand-in ${HANGS}`);
    await terminal.see(/Half done\s+escape to cancel/);
    terminal.press("Escape");
    await terminal.see(/■ cancelled.*■ cancelled.*\$0\.500/s);
    expect(agentsIn(world)).toEqual([]);

    await terminal.enter("Again.");
    await terminal.see(/Started\..*\nbackground: stand-in/s);
    await terminal.enter("/reload");
    await terminal.see(/Reloaded.*\nbackground: stand-in/s);
    release(world);
    const screen = await terminal.see(/The answer is 42.*Got it\..*\$0\.750/s);
    expect(screen.match(/The answer is 42/g)).toHaveLength(1);
    expect(screen).not.toContain("background: stand-in");
  });

  it("completes an agent's name, shows a change and its review, and applies it after asking", async () => {
    const world = standInWorld({ allowWrite: true });
    await scriptPi(world, ["Hello."]);
    const terminal = await startPiTerminal(world, columns);
    terminal.type("/subagent implement st");
    await terminal.see("→ stand-in");
    terminal.press("Tab");
    await terminal.see("/subagent implement stand-in");
    await terminal.enter(` ${WRITES}`);
    const [command = ""] = /\/subagent apply \w{12}/.exec(await terminal.see(/apply \w{12}/)) ?? [];
    await terminal.enter(command);
    await terminal.see(/\+hello.*Apply 1 file to your tree\?/s);
    expect(has(world, "new.txt")).toBe(false);
    terminal.press("Enter");
    await terminal.see("Applied run");
    expect(has(world, "new.txt")).toBe(true);

    const finding = { file: "new.txt", line: 1, severity: "high", title: "Too brief", detail: "It greets nobody." };
    world.write({ "~/found": JSON.stringify({ summary: "s", findings: [finding] }) });
    const focus = script("await done(fs.readFileSync(process.env.HOME + `/found`, `utf8`))");
    await terminal.enter(`/subagent review stand-in --focus "${focus}"`);
    await terminal.see("1 finding; high: Too brief");
    terminal.press("C-o");
    await terminal.see(/new.txt:1.*It greets nobody/s);
    await terminal.enter("/subagent doctor stand-in");
    await terminal.see(/containment +pid-namespace/);
  });
});

it("keeps what the user types during a dispatch by hand, and Escape in a list does not cancel", async () => {
  const world = standInWorld();
  const model = await scriptPi(world, ["Heard you."]);
  const terminal = await startPiTerminal(world, 80);
  await terminal.enter(`/subagent stand-in ${GATED}`);
  await terminal.see(/running · stand-in.*escape to cancel/s);
  await terminal.enter("Sent meanwhile.");
  terminal.type("/relo");
  await terminal.see("→ reload");
  terminal.press("Escape");
  await until(() => !terminal.screen().includes("→ reload"));
  release(world);
  expect(await terminal.see(/The answer is 42.*Sent meanwhile\..*Heard you\./s)).toContain("/relo");
  expect(JSON.stringify(model.requests)).toContain("Sent meanwhile.");
});
