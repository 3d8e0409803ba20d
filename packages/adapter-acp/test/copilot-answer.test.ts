import { expect, test } from "vitest";
import { separateStatus } from "../src/copilot/answer.ts";

const said = (content: string) => ({ type: "assistant.message", data: { content } });
const RETRY = "Info: Request failed due to a transient API error. Retrying...";

test.each([
  { parts: [RETRY, "Fine."], record: [said("Fine.")], ends: { failure: null, text: "Fine." } },
  {
    parts: ["Ha", "Info: Response was interrupted due to a server error. Retrying...", "Whole."],
    record: [said("Whole.")],
    ends: { failure: null, text: "Whole." },
  },
  {
    parts: ["It says ", "Error: 401"],
    record: [said("It says Error: 401")],
    ends: { failure: null, text: "It says Error: 401" },
  },
  // An earlier turn's answer quoted the same error.
  {
    parts: ["Error: 401"],
    record: [said("Error: 401"), { type: "session.error" }],
    ends: { failure: { kind: "auth" } },
  },
  { parts: ["Half", "Error: 429", RETRY], record: [], ends: { failure: { kind: "rate-limited" }, text: "Half" } },
  { parts: [RETRY], record: [], ends: { failure: { kind: "missing-result" } } },
])("a turn of $parts ends as $ends", async ({ parts, record, ends }) => {
  async function* events() {
    yield* parts.map((text) => ({ type: "delta", text }));
    yield { type: "finished", failure: null };
  }
  const host = { login: {}, readFile: async () => record.map((line) => JSON.stringify(line)).join("\n") };
  const seen = [];
  for await (const event of separateStatus(events(), "session", host)) seen.push(event);
  expect(seen.at(-1)).toMatchObject(ends);
});
