import { codex } from "@pi-cli-subagent/adapter-codex";
import { replay } from "@pi-cli-subagent/test-fixtures/replay";
import { expect, test } from "vitest";

const failureOf = async (message: string) => {
  const [event] = await replay(codex, { lines: [JSON.stringify({ type: "turn.failed", error: { message } })] });
  return event?.type === "finished" ? event.failure : undefined;
};
const status = (code: string, body: string) => `unexpected status ${code}: ${body}, url: https://example.invalid/v1`;

test.each([
  [status("403 Forbidden", "Country, region, or territory not supported"), "agent-error", /region/],
  ['{"error":{"code":"unsupported_country_region_territory","message":"No."}}', "agent-error", /region/],
  [
    "Access blocked by Cloudflare. This usually happens when connecting from a restricted region (status 403 Forbidden)",
    "agent-error",
    /region/,
  ],
  [status("403 Forbidden", "Project `proj_1` does not have access to model `gpt-5.5`"), "agent-error", /--model/],
  [status("403 Forbidden", "Unknown error"), "agent-error", /proxy/],
  [status("401 Unauthorized", "Your IP is not authorized to access this organization."), "agent-error", /IP address/],
  [status("402 Payment Required", "Insufficient credits"), "rate-limited", /credit/],
  ["Quota exceeded. Check your plan and billing details.", "rate-limited", /credit/],
])("%j is %s, and its hint has the real cause and no word of logging in", async (message, kind, hint) => {
  const failure = await failureOf(message);
  expect(failure).toMatchObject({ kind, hint: expect.stringMatching(hint) });
  expect(failure?.hint).not.toMatch(/log ?in/i);
});

test.each([
  status("401 Unauthorized", "Incorrect API key provided"),
  status("403 Forbidden", "The security token included in the request is expired"),
  status("403 Forbidden", "Authentication failed: Please make sure your API Key is valid."),
])("%j is auth", async (message) => expect((await failureOf(message))?.kind).toBe("auth"));
