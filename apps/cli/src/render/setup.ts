import type { SetupResult } from "@pi-cli-subagent/runtime";
import { printable } from "@pi-cli-subagent/system";
import type { Screen } from "../terminal.ts";

type Change = SetupResult["changes"][number];

const PARTS = { server: "the MCP server", "stop-hook": "the stop hook" };
const VERBS = {
  add: ["Added", "Would add", "to"],
  update: ["Updated", "Would update", "in"],
  remove: ["Removed", "Would remove", "from"],
} as const;

export const renderSetup = ({ changes, dryRun, next }: SetupResult, { paint, columns }: Screen): string => {
  const heading = ({ part, action, file }: Change): string => {
    // Only a removal has nothing to do next.
    if (action === "none") return `No change: ${PARTS[part]} is ${next.length > 0 ? "already" : "not"} in ${file}`;
    const [done, would, where] = VERBS[action];
    return `${paint("green", dryRun ? would : done)} ${PARTS[part]} ${where} ${file}`;
  };
  const lines = changes.flatMap((change) => [
    heading({ ...change, file: printable(change.file) }),
    ...Object.entries(change.values).flatMap(([key, value]) =>
      setting(key, value, columns()).map((line) => paint("dim", line)),
    ),
  ]);
  return [...lines, ...(dryRun || next.length === 0 ? [] : ["", ...next])].map((line) => `${line}\n`).join("");
};

/** A long list is broken between its items, so that it can still be copied. */
const setting = (key: string, value: unknown, columns: number): ReadonlyArray<string> => {
  const lines = [`  ${key}:`];
  const items = Array.isArray(value) ? value.map((item) => JSON.stringify(item)) : [];
  const words = items.length > 0 ? `[${items.join(",\n")}]`.split("\n") : [JSON.stringify(value)];
  for (const [index, word] of words.entries())
    lines.push(`${index > 0 && `${lines.at(-1)} ${word}`.length > columns ? "   " : lines.pop()} ${word}`);
  return lines.map(printable);
};
