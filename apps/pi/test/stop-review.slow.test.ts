import { PICKY_REVIEWER } from "@pi-cli-subagent/test-fixtures/hooks";
import { scriptPi, until } from "@pi-cli-subagent/test-fixtures/pi";
import { startPiTerminal } from "@pi-cli-subagent/test-fixtures/pi-terminal";
import { expect, it } from "vitest";
import { agentsIn, notices, piWith, standInWorld } from "./support.ts";

const ON = { ...PICKY_REVIEWER, stopReview: true };
const writes = (text) => ({ write: { path: "a.js", content: `${text}\n` } });

it("sends Pi's model back twice for each prompt, and lets go when the review fails", async () => {
  const steps = ["bad 1", "bad 2", "bad 3", "bad 4", "crash"].flatMap((text) => [writes(text), "Done."]);
  const { pi, model } = await piWith(steps, ON);
  await pi.prompt();
  expect(model.requests).toHaveLength(6);
  expect(JSON.stringify(model.requests[2].body)).toMatch(/material to judge.*It says bad 1/);
  expect(notices(pi)).toMatch(/sent back twice/);
  await pi.prompt();
  expect(model.requests).toHaveLength(10);
  expect(JSON.stringify(model.requests[9].body).match(/(?<=It says )bad \d/g)).toEqual(["bad 1", "bad 2", "bad 4"]);
  expect(notices(pi)).toMatch(/not fully reviewed.*Out of quota/s);
});

it("reviews nothing without the setting", async () => {
  const { pi, model } = await piWith([writes("bad"), "Done."], PICKY_REVIEWER);
  await pi.prompt();
  expect([model.requests.length, notices(pi)]).toEqual([2, ""]);
});

it("shows the findings in the terminal, where Escape ends a review", async () => {
  const world = standInWorld(ON);
  const model = await scriptPi(world, [writes("bad"), "Done.", writes("hang"), "Mended."]);
  const terminal = await startPiTerminal(world, 80);
  await terminal.enter("Go.");
  await terminal.see(/It says bad.*Mended.*reviewing: stand-in/s);
  await until(() => agentsIn(world).length > 0);
  terminal.press("Escape");
  await terminal.see(/not fully reviewed/);
  await until(() => agentsIn(world).length === 0);
  expect(model.requests).toHaveLength(4);
});
