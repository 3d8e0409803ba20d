import { claude } from "@pi-cli-subagent/adapter-claude";
import { codex } from "@pi-cli-subagent/adapter-codex";
import { chatAgent } from "@pi-cli-subagent/test-fixtures/chat-agent";
import { makeWorld } from "@pi-cli-subagent/test-fixtures/make-world";
import { afterAll, describe, expect, test } from "vitest";
import { conformance } from "../src/index.ts";
import { CHECK_IDS } from "../src/report.ts";

const { env, dispose } = makeWorld();
afterAll(dispose);

describe("the real CLIs, against a scripted model", () => {
  conformance(test, codex, { env });
  conformance(test, claude, { env });
});

/** The error of each test that the kit declares, or `undefined`. */
const errorsOf = async (subject: Parameters<typeof conformance>[1]): Promise<Map<string, string | undefined>> => {
  const declared: [string, () => Promise<void>][] = [];
  conformance((name, body) => declared.push([name, body]), subject, { env });
  const errors = new Map<string, string | undefined>();
  for (const [name, body] of declared) errors.set(name, await body().then(() => undefined, String));
  return errors;
};

test("a plain plugin fails the one test whose promise it breaks, and its admitted gaps pass", async () => {
  const plain = chatAgent();
  const overcounting: typeof plain = {
    ...plain,
    plan: async (run, host) => {
      const launch = await plain.plan(run, host);
      return {
        ...launch,
        async *talk(channel) {
          for await (const event of launch.talk(channel)) {
            yield event.type === "usage" ? { ...event, usage: { outputTokens: 1_000_000 } } : event;
          }
        },
      };
    },
  };
  const errors = await errorsOf({ apiVersion: 1, name: "mine", adapters: [overcounting] });
  expect(errors.size).toBe(CHECK_IDS.length);
  expect([...errors].filter(([, error]) => error)).toEqual([
    ["chat: The outcome is true: tokens are counted once", expect.stringContaining("outputTokens is 1000000")],
  ]);
});

test("a CLI that is not installed fails every test, and a plugin with no adapter fails one", async () => {
  const absent = await errorsOf({ ...codex, command: ["no-such-cli"] });
  expect([...absent.values()]).toEqual(CHECK_IDS.map(() => expect.stringContaining(codex.installHint)));
  expect([...(await errorsOf({ apiVersion: 1, name: "empty" })).values()]).toEqual([
    expect.stringContaining("no adapter"),
  ]);
});
