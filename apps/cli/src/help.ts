import { flagsOf, usageOf, VERBS, type Verb, type VerbName } from "@pi-cli-subagent/presentation/verbs";

/** For our own plain text only. Loading wrap-ansi would nearly double the time that `--help` takes. */
const wrap = (text: string, width: number, indent = 0): string => {
  const line = new RegExp(`\\S.{0,${Math.max(0, width - indent - 1)}}(?= |$)|\\S+`, "g");
  return (text.trim().match(line) ?? []).map((part) => " ".repeat(indent) + part).join("\n");
};

const EXITS: ReadonlyArray<readonly [string, string]> = [
  ["0", "every run succeeded"],
  ["1", "a run failed, a verify check did, or apply met a conflict"],
  ["2", "the call was wrong; no agent started"],
  ["3", "the runs succeeded, but --fail-on or --check tripped"],
  ["124", "a deadline passed"],
  ["128+N", "stopped by signal N, after cleanup"],
];

const table = (rows: ReadonlyArray<readonly [string, string]>, width: number): string => {
  const left = Math.max(...rows.map(([name]) => name.length)) + 4;
  const row = ([name, text]: readonly [string, string]): string =>
    width - left < 30
      ? `  ${name}\n${wrap(text, width, 6)}`
      : `  ${name}`.padEnd(left) + wrap(text, width, left).trimStart();
  return rows.map(row).join("\n");
};

const examples = (lines: ReadonlyArray<string>): string =>
  `Examples:\n${lines.map((line) => `  subagent ${line}`).join("\n")}`;

export const help = (name: VerbName | undefined, columns = 80): string => {
  const width = Math.min(columns, 100);
  return `${(name ? commandHelp(name, width) : overview(width)).join("\n\n")}\n`;
};

const overview = (width: number): string[] => {
  const rows = Object.entries<Verb>(VERBS).map(
    ([name, { args, summary }]) => [[name, ...args.filter((arg) => !arg.includes("--"))].join(" "), summary] as const,
  );
  return [
    wrap(
      "Hand a task to another coding agent: read-only, with no leaked secrets, no orphans and a truthful outcome.",
      width,
    ),
    "Usage: subagent COMMAND [FLAGS]",
    `Commands:\n${table(rows, width)}`,
    examples(["doctor", VERBS.run.examples[0], VERBS.review.examples[1], VERBS.implement.examples[0]]),
    `Exit codes:\n${table(EXITS, width)}`,
    wrap("`subagent COMMAND --help` lists a command's flags, and `subagent --version` gives the version.", width),
  ];
};

const commandHelp = (name: VerbName, width: number): string[] => {
  const command: Verb = VERBS[name];
  const rows = [...flagsOf(name)].map(([flagName, { short, value, choices, isRepeatable, help: text }]) => {
    const spelling = `${short ? `-${short}, ` : ""}--${flagName}${value ? ` ${value}` : ""}`;
    return [
      spelling,
      `${text}${choices ? `: ${choices.join(", ")}` : ""}${isRepeatable ? "; repeatable" : ""}`,
    ] as const;
  });
  return [
    `Usage: ${usageOf(name)}`,
    wrap(`${command.summary.replace(/^./, (first) => first.toUpperCase())}. ${command.details ?? ""}`, width),
    `Flags:\n${table(rows, width)}`,
    examples(command.examples),
  ];
};
