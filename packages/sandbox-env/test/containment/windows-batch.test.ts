import * as Effect from "effect/Effect";
import { expect, test } from "vitest";
import { withoutBatch } from "../../src/containment/windows-batch.ts";
import { makeHost } from "../../src/host.ts";
import { SHIMS } from "./shims.ts";

const NODE = "C:\\node\\node.exe";
const CMD = "C:\\Windows\\System32\\cmd.exe";

const resolve = (text: string, args: string[], node: string | null = NODE) => {
  const host = { ...makeHost({}, "win32"), readFile: () => Effect.succeed(text) };
  const which = () => Effect.succeed(node ?? undefined);
  return withoutBatch({ file: "C:\\my bin\\agent.CMD", args }, { host, which });
};

test.each([
  ["npm's shim", SHIMS.npm("lib\\cli.js"), NODE, ["C:\\my bin\\lib\\cli.js"]],
  ["pnpm's shim", SHIMS.pnpm("..\\lib\\cli.js"), NODE, ["C:\\lib\\cli.js"]],
  ["npm's shim of an executable", SHIMS.npmNative("lib\\agent.exe"), "C:\\my bin\\lib\\agent.exe", []],
])("%s is replaced by its target", (_, text, file, before) => {
  expect(Effect.runSync(resolve(text, ["a\n&b"]))).toEqual({ file, args: [...before, "a\n&b"] });
});

test.each([
  ["sets a variable first", `@SET MODE=fast\r\n${SHIMS.pnpm("cli.js")}`],
  ["has another interpreter", SHIMS.npm("cli.js", "bun")],
  ["adds an argument", '@node "%~dp0\\cli.js" --fast %*'],
])("a batch file that %s is left to cmd.exe, with every argument quoted", async (_, text) => {
  const { file, args } = await Effect.runPromise(resolve(text, ['a"&b']));
  expect([file, args.at(-1)]).toEqual([CMD, '""C:\\my bin\\agent.CMD" "a""&b""']);
});

test.each(["a\necho b", "%KEY%", "100%"])("%j, which cmd.exe would not keep as text, is refused", async (arg) => {
  const error = await Effect.runPromise(Effect.flip(resolve("@agent.exe %*", [arg])));
  expect(error).toMatchObject({ kind: "spawn-failed", message: expect.stringContaining("line break") });
});

test("a shim with no Node to run it says so", () => {
  expect(Effect.runSync(Effect.flip(resolve(SHIMS.npm("cli.js"), [], null))).message).toContain("node.exe");
});
