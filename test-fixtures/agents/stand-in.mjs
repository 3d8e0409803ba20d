// An agent whose behaviour is the JavaScript in its task, between <script> tags. It prints our own events.
import { execSync } from "node:child_process";
import * as fs from "node:fs";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const prompt = await text(process.stdin);
const print = (data) => new Promise((resolve) => process.stdout.write(data, resolve));
const emit = (event) => print(`${JSON.stringify(event)}\n`);
const none = { inputTokens: null, cacheReadTokens: null, cacheWriteTokens: null, outputTokens: null, costUsd: null };
const tools = {
  prompt,
  fs,
  sleep,
  print,
  emit,
  say: (text) => emit({ type: "message", text }),
  usage: (counts) => emit({ type: "usage", usage: { ...none, ...counts } }),
  done: (text) => emit({ type: "finished", failure: null, text }),
  fail: (kind, message) => emit({ type: "finished", failure: { kind, message, hint: null } }),
  sh: (command) => execSync(`(${command}) 2>&1 || true`, { encoding: "utf8" }),
  hang: () => sleep(2 ** 31 - 1),
};
const script = /<script>(.*)<\/script>/s.exec(prompt)?.[1] ?? "await done('ok')";
await new (async () => {}).constructor(...Object.keys(tools), script)(...Object.values(tools));
