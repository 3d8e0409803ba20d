import { wrap } from "./render/wrap.ts";
import { COMMANDS, type Command, type CommandName, flagsOf, isCommand, usageOf } from "./spec/commands.ts";
import { FLAGS, type Flag } from "./spec/flags.ts";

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

export const help = (name: CommandName | undefined, columns = 80): string => {
  const width = Math.min(columns, 100);
  return `${(name ? commandHelp(name, width) : overview(width)).join("\n\n")}\n`;
};

const overview = (width: number): string[] => {
  const rows = Object.keys(COMMANDS)
    .filter(isCommand)
    .map(
      (name) =>
        [
          [name, ...COMMANDS[name].args.filter((arg) => !arg.includes("--"))].join(" "),
          COMMANDS[name].summary,
        ] as const,
    );
  return [
    wrap(
      "Hand a task to another coding agent: read-only, with no leaked secrets, no orphans and a truthful outcome.",
      width,
    ),
    "Usage: subagent COMMAND [FLAGS]",
    `Commands:\n${table(rows, width)}`,
    examples(["doctor", COMMANDS.run.examples[0], COMMANDS.review.examples[1], COMMANDS.implement.examples[0]]),
    `Exit codes:\n${table(EXITS, width)}`,
    wrap("`subagent COMMAND --help` lists a command's flags, and `subagent --version` gives the version.", width),
  ];
};

const commandHelp = (name: CommandName, width: number): string[] => {
  const command: Command = COMMANDS[name];
  const rows = flagsOf(name).map((flagName) => {
    const { short, value, choices, isRepeatable, help: text }: Flag = FLAGS[flagName];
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
