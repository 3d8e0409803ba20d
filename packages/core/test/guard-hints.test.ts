import { expect, it } from "vitest";
import { type GuardFacts, guardHints } from "../src/run/guard-hints.ts";

const root = "/home/ada/my shop";
const READING: GuardFacts = {
  policy: { mode: "read-only", root, writable: [], hidden: [{ path: `${root}/.env`, kind: "file" }] },
  isCheck: false,
  isOffline: true,
  isWithheld: (name) => ["DATABASE_URL", "LD_LIBRARY_PATH"].includes(name),
};
const SCRATCH = { ...READING, policy: { ...READING.policy, writable: [root] } };
const WRITING: GuardFacts = { ...READING, policy: { ...SCRATCH.policy, mode: "write" } };
const hiddenHome = { path: "/home/ada", shown: [], links: [] };
const NO_HOME = { ...READING, policy: { ...READING.policy, hiddenHome } };
const CHECKING = { ...WRITING, isCheck: true };

const hintsFor = (facts: GuardFacts, input: string, output: string) => guardHints([{ input, output }], facts);
const EROFS = `Error: EROFS: read-only file system, open '${root}/src/generated.ts'`;
const OFFLINE = "npm error request to https://registry.example.test/a failed, reason: getaddrinfo EAI_AGAIN";

it.each([
  [READING, "npm test", EROFS, "--scratch"],
  [READING, "npm test", "sh: 1: cannot create report.tap: Read-only file system", "--scratch"],
  [READING, "make", "mkdir: cannot create directory 'out': Read-only file system", "--scratch"],
  [READING, "pytest", "E   OSError: [Errno 30] Read-only file system: 'out.csv'", "--scratch"],
  [READING, "pytest", "E   KeyError: 'DATABASE_URL'\r\n", "--pass-env DATABASE_URL"],
  [CHECKING, "make", "error: Environment variable not found: DATABASE_URL.", "--pass-env DATABASE_URL"],
  [WRITING, "./app", "./app: libshop.so: cannot open shared object file", "--pass-env LD_LIBRARY_PATH"],
  [READING, "npm test", "node: .env: not found", `--allow-read '${root}/.env'`],
  [NO_HOME, "make", "sh: 1: /home/ada/tools/lint: not found", "--allow-read"],
  [WRITING, "npm install", OFFLINE, "--setup"],
  [READING, "/bin/bash -lc 'npm ci'", OFFLINE, "in your own tree first"],
  [READING, "pytest", "socket.gaierror: [Errno -3] Temporary failure in name resolution", "--allow-host"],
  [CHECKING, "pytest", "OSError: [Errno 101] Network is unreachable", "never has the network"],
  [CHECKING, "make test", OFFLINE, "--setup"],
  [CHECKING, "npm test", "> vitest\n\nsh: 1: vitest: not found", "--setup"],
])("names what helps in case %#", (facts, input, output, advice) => {
  expect(hintsFor(facts, input, output).map(({ message }) => message)).toEqual([expect.stringContaining(advice)]);
});

it.each([
  ["the agent's own attempt to write", READING, "touch a", "touch: cannot touch 'a': Read-only file system"],
  ["its own attempt to read a secret", READING, "cat .env", "cat: .env: No such file or directory"],
  [
    "its own attempt to commit",
    READING,
    "git add .",
    `fatal: Unable to create '${root}/.git/x': Read-only file system`,
  ],
  ["a write that --scratch would refuse too", READING, "tool", "EROFS: read-only file system, open '/home/ada/.x'"],
  ["its own attempt beside the tests", READING, "cat .env; npm test", "cat: .env: No such file or directory"],
  ["its own look at home beside the tests", NO_HOME, "cat ~/a; make", "cat: /home/ada/a: No such file or directory"],
  ["a tree that is writable", SCRATCH, "npm test", EROFS],
  ["a variable that the user lacks too", READING, "pytest", "KeyError: 'API_URL'"],
  ["a variable that is only mentioned", READING, "rg URL", "db.py:3: url = env.DATABASE_URL"],
  ["its own attempt to fetch", WRITING, "curl example.test", "curl: (6) Could not resolve host: example.test"],
  ["a network that is open", { ...WRITING, isOffline: false }, "npm install", OFFLINE],
  ["a program that the agent guessed at", WRITING, "python x.py", "bash: line 1: python: command not found"],
  ["an ordinary red test", CHECKING, "npm test", "AssertionError: expected undefined to be 5"],
])("says nothing of %s", (_, facts, input, output) => {
  expect(hintsFor(facts, input, output)).toEqual([]);
});

it("gives one warning of each kind, with the first line that shows it, as plain text", () => {
  const output = `\u001b[31m${EROFS}\u001b[0m\n${EROFS} again\nKeyError: 'DATABASE_URL'`;
  const hints = guardHints(Array(3).fill({ input: "npm test", output }), READING);
  expect(hints.map(({ kind }) => kind)).toEqual(["needs-scratch", "needs-variable"]);
  expect(hints[0]?.message).toContain(`A command printed "${EROFS}".`);
});
