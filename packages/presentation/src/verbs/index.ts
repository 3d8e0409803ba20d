// Nothing here loads Effect or any library, since `--help` and Pi's start-up wait for it.
import { COMMON, type Flag, type Flags } from "./flags.ts";
import type { ToolName, Verb } from "./verb.ts";
import { VERBS } from "./verbs.ts";

export { type Flag, type ToolName, VERBS, type Verb };

export type VerbName = keyof typeof VERBS;

type FlagGroup = (typeof VERBS)[VerbName]["flags"] | typeof COMMON;
type KeysOf<Group> = Group extends unknown ? keyof Group : never;
export type FlagName = KeysOf<FlagGroup>;

type ValueOf<F> = F extends { isRepeatable: true }
  ? string[]
  : F extends { choices: ReadonlyArray<infer Choice> }
    ? Choice
    : F extends { value: string }
      ? string
      : true;

export type FlagValues = { readonly [Name in FlagName]?: ValueOf<Extract<FlagGroup, Record<Name, Flag>>[Name]> };

/** The flags of all verbs. A name means the same on each verb that takes it. */
export const FLAGS: Flags = Object.assign({}, ...Object.values(VERBS).map(({ flags }) => flags), COMMON);

export const isVerb = (name: string | undefined): name is VerbName => name !== undefined && Object.hasOwn(VERBS, name);

export const flagsOf = (verb: VerbName): Map<string, Flag> =>
  new Map(Object.entries({ ...VERBS[verb].flags, ...COMMON }));

export const usageOf = (verb: VerbName): string => ["subagent", verb, ...VERBS[verb].args].join(" ");

const TOOL_VERBS: Record<ToolName, Flags> = {
  dispatch: VERBS.run.flags,
  dispatch_review: VERBS.review.flags,
  dispatch_implement: VERBS.implement.flags,
  dispatch_fix: VERBS.fix.flags,
  dispatch_runs: {},
};
const NOT_IN_TOOL: Partial<Record<ToolName, ReadonlyArray<string>>> = {
  dispatch_review: ["model", "effort", "attach"],
  dispatch_fix: ["model", "effort", "attach"],
};
const LISTED_LAST = ["focus", "cwd", "background", "check", "retries"];

/** The flags that a tool takes as parameters. */
export const toolFlagsOf = (tool: ToolName): Array<[string, Flag]> =>
  Object.entries(TOOL_VERBS[tool])
    .filter(([name, flag]) => flag.tool && !NOT_IN_TOOL[tool]?.includes(name))
    .sort(([a], [b]) => LISTED_LAST.indexOf(a) - LISTED_LAST.indexOf(b));
