import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it } from "vitest";
import { currentOwner, isAlive } from "../src/process/owner.ts";
import { decodeText } from "../src/text/decode.ts";
import { didYouMean } from "../src/text/did-you-mean.ts";
import { formatCost, formatCount, formatDuration, oneLine, printable } from "../src/text/format.ts";
import { compareVersions } from "../src/text/version.ts";

it("leaves a terminal nothing to obey", () => {
  expect(printable("a\x1b[2J\x1b]52;c;eA==\x07b\r\x9b\x08\u202e\tc\n🙂")).toBe("ab\tc\n🙂");
});

it("shortens text to one line without cutting a character in two", () => {
  expect([oneLine(" a\n b ", 9), oneLine("🙂".repeat(9), 3)]).toEqual(["a b", "🙂🙂…"]);
  expect(oneLine("a\rb\r\nc\fd \x07 e", 20)).toBe("a b c d e");
});

it("suggests a near spelling, and nothing for a far one", () => {
  expect([didYouMean("Cluade", ["codex", "claude"]), didYouMean("zzz", ["codex"])]).toEqual([
    'Did you mean "claude"? ',
    "",
  ]);
});

it("formats durations", () => {
  expect([850, 12_340, 59_990, 245_000, 7_200_000].map(formatDuration)).toEqual([
    "850ms",
    "12.3s",
    "1m00s",
    "4m05s",
    "2h00m",
  ]);
});

it("decodes text as editors save it, and nothing else", () => {
  const saved = [Buffer.from("\ufeffé"), Buffer.from("\ufeffé", "utf16le"), Buffer.from("\ufeffé", "utf16le").swap16()];
  expect([...saved, Buffer.from("é", "latin1"), Buffer.from("a\0")].map(decodeText)).toEqual([
    "é",
    "é",
    "é",
    undefined,
    undefined,
  ]);
});

it("tells a live owner from a reused pid and from one of an earlier boot", async () => {
  const { pid, start } = currentOwner();
  const [boot, tick] = start.split(":");
  expect(
    [start, `${boot}:${Number(tick) - 1}`, `other-boot:${tick}`].map((other) => isAlive({ pid, start: other })),
  ).toEqual([true, false, false]);

  // As on a system without /proc, where the start is a time.
  const child = spawn("sleep", ["100"]);
  const owner = { pid: child.pid, start: String(Date.now()) };
  expect([isAlive(owner), isAlive({ ...owner, start: String(Date.now() - 3_600_000) })]).toEqual([true, false]);
  child.kill();
  await once(child, "exit");
  expect(isAlive(owner)).toBe(false);
});

it.each([
  [0, "$0.00"],
  [0.04, "$0.04"],
  [0.0437, "$0.0437"],
  [0.005, "$0.005"],
  [0.1 + 0.2, "$0.30"],
  [12.345678, "$12.35"],
])("prints a cost of %d as %s", (usd, text) => {
  expect(formatCost(usd)).toBe(text);
});

it("writes counts and orders versions as Intl does", () => {
  for (const count of [0, 999, 1000, 53_140, 100_000, 1_234_567_890])
    expect(formatCount(count)).toBe(count.toLocaleString("en-US"));
  const versions = [
    "0.9.0",
    "0.10.0",
    "0.162.0",
    "0.162.0-alpha.2",
    "0.162.0-alpha.10",
    "2.1.99",
    "2.1.299",
    "v9",
    "v22",
  ];
  for (const a of versions)
    for (const b of versions) expect(compareVersions(a, b)).toBe(a.localeCompare(b, "en", { numeric: true }));
});
