// The manual's tables of commands, flags, settings and tool parameters, made from the definitions that the product uses.
import type * as Schema from "effect/Schema";
import { PerRun, ProjectSettings, Settings } from "../../packages/jobs/src/call/settings.ts";
import { type Flag, flagsOf, VERBS, type VerbName } from "../../packages/presentation/src/verbs/index.ts";
import { toolDefinitions } from "../../packages/runtime/src/tools/definitions.ts";
import type { Table } from "./fill-tables.ts";

const code = (text: string): string => `\`${text}\``;
const codeList = (names: ReadonlyArray<string>): string => names.map(code).join(", ");
const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
/** Help is plain text, in which Markdown would take a star for emphasis. */
const plain = (text: string): string => text.replaceAll("*", "\\*");

const VERB_NAMES = Object.keys(VERBS) as VerbName[];
const JOB_VERBS: ReadonlyArray<VerbName> = ["run", "review", "implement", "fix", "resume"];

const commands = (): Table => [
  ["Command", "What it does"],
  ...VERB_NAMES.map((verb) => [code([verb, ...VERBS[verb].args].join(" ")), sentence(plain(VERBS[verb].summary))]),
];

/** Each flag once, with the verbs that take it. A verb whose help for it differs gets a sentence of its own. */
const flagRows = (): Array<{ spelling: string; verbs: VerbName[]; meaning: string }> => {
  const uses = VERB_NAMES.flatMap((verb) => [...flagsOf(verb)].map(([name, flag]) => ({ verb, name, flag })));
  return uses
    .filter((use) => use === uses.find(({ name }) => name === use.name))
    .map(({ name, flag }) => {
      const same = uses.filter((use) => use.name === name);
      const others = same.filter((use) => use.flag.help !== flag.help);
      const meanings = [describeFlag(flag), ...others.map((use) => `On ${code(use.verb)}: ${plain(use.flag.help)}`)];
      const spelling = [flag.short && `-${flag.short},`, `--${name}`, flag.value].filter(Boolean).join(" ");
      return { spelling: code(spelling), verbs: same.map(({ verb }) => verb), meaning: meanings.join(". ") };
    });
};

const describeFlag = ({ help, choices, isRepeatable }: Flag): string =>
  `${sentence(plain(help))}${choices ? `: ${codeList(choices)}` : ""}${isRepeatable ? ". Repeatable" : ""}`;

const flags = (): Record<string, Table> => {
  const rows = flagRows();
  const shared = rows.filter(({ verbs }) => JOB_VERBS.every((verb) => verbs.includes(verb)));
  const others = rows.filter((row) => !shared.includes(row));
  return {
    "job-flags": [["Flag", "Meaning"], ...shared.map(({ spelling, meaning }) => [spelling, meaning])],
    "other-flags": [
      ["Flag", "Commands", "Meaning"],
      ...others.map(({ spelling, verbs, meaning }) => [spelling, verbs.join(", "), meaning]),
    ],
  };
};

/** The keys of a schema, less those that an earlier table has. */
const settings = (fields: Schema.Struct.Fields, listed: Schema.Struct.Fields = {}): Table => [
  ["Setting", "Meaning"],
  ...Object.entries(fields)
    .filter(([name]) => name !== "$schema" && !(name in listed))
    .map(([name, { ast }]) => {
      const description = ast.context?.annotations?.description;
      if (typeof description !== "string") throw new Error(`The setting ${name} has no description in its schema.`);
      return [code(name), description];
    }),
];

const tools = (): Record<string, Table> => {
  const definitions = toolDefinitions({ agents: [], allowWrite: true });
  const parameters = definitions.flatMap(({ inputSchema }) => Object.entries(inputSchema.properties));
  // Tools may describe one parameter in different words. The first tool's words are the most general.
  const distinct = parameters.filter(([name], at) => parameters.findIndex(([other]) => other === name) === at);
  return {
    tools: [
      ["Tool", "What it does", "Parameters"],
      ...definitions.map(({ name, title, inputSchema: { properties, required } }) => [
        code(name),
        title,
        Object.keys(properties)
          .map((key) => (required.includes(key) ? `**${code(key)}**` : code(key)))
          .join(", "),
      ]),
    ],
    parameters: [
      ["Parameter", "What the model is told"],
      ...distinct.map(([name, { description = "", enum: choices }]) => [
        code(name),
        choices ? codeList(choices) : plain(description),
      ]),
    ],
  };
};

/** By page, and then by the name in the table's marker. */
export const generatedTables = (): Record<string, Record<string, Table>> => ({
  "docs/cli.md": { commands: commands(), ...flags() },
  "docs/settings.md": {
    "run-settings": settings(PerRun.fields),
    "job-settings": settings(ProjectSettings.fields, PerRun.fields),
    "top-settings": settings(Settings.fields, ProjectSettings.fields),
  },
  "docs/tools.md": tools(),
});
