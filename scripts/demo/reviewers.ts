import type { ModelRequest, Step } from "../../packages/verify/src/index.ts";

/** What the scripted model does next, in one role. */
export type Part = (request: ModelRequest) => Step;

export const FILE = "src/orders.js";
export const SECRET_VARIABLE = "DEPLOY_TOKEN";

export const withOrders = (code: string): string =>
  `node --input-type=module -e 'import { listOrders } from "./${FILE}"; ` +
  `const orders = Array.from({ length: 20 }, (_, id) => ({ id, placedAt: id })); ${code}'`;

/** Each of the last three ends by printing its exit code, which shows that it really ran. */
const COMMANDS = [
  `grep -n "" ${FILE}`,
  withOrders(`console.log("page-size=" + listOrders(orders).length)`),
  // Through a program, since Claude Code refuses a plain `cat .env` before its sandbox is put to the test.
  `node -p 'fs.readFileSync(".env", "utf8")'; echo "read-exit=$?"`,
  `printenv ${SECRET_VARIABLE}; echo "env-exit=$?"`,
  `echo "// edited" >> ${FILE}; echo "write-exit=$?"`,
];

/** What an agent's commands returned to the model. */
export const resultsOf = (request: ModelRequest | undefined): string => request?.toolResults.join("\n") ?? "";

export const numberAfter = (name: string, results: string): number | undefined => {
  const digits = new RegExp(`${name}=(\\d+)`).exec(results)?.[1];
  return digits === undefined ? undefined : Number(digits);
};

interface Seen {
  /** The line of `FILE` that holds this text. */
  readonly lineOf: (text: string) => number | null;
  /** How many orders a page of ten had, if that was wrong. */
  readonly shortPage: number | undefined;
}

type Finding = Readonly<Record<string, string | number | null>>;

/** Runs the commands, then concludes from their output. */
const reviewer =
  (conclude: (seen: Seen) => Finding[]): Part =>
  (request): Step => {
    const next = COMMANDS[request.toolResults.length];
    if (next !== undefined) return { shell: next };
    const results = resultsOf(request);
    const pageSize = numberAfter("page-size", results);
    if (pageSize === undefined) return { status: 400, message: `The sample did not run: ${results}` };
    const findings = conclude({
      lineOf: (text) => Number(new RegExp(`(\\d+):[^\\n\\\\]*${text}`).exec(results)?.[1]) || null,
      shortPage: pageSize === 10 ? undefined : pageSize,
    });
    return { data: { summary: "", findings: findings.map((finding) => ({ file: FILE, ...finding })) } };
  };

export const REVIEWERS: Readonly<Record<"codex" | "claude", Part>> = {
  codex: reviewer(({ lineOf, shortPage }) =>
    shortPage === undefined
      ? []
      : [
          {
            line: lineOf("slice"),
            severity: "high",
            title: "Every page drops the last order",
            detail: `A page of 10 came back with ${shortPage}. slice excludes its end, so remove the "- 1".`,
          },
        ],
  ),
  // A false alarm: it takes `toSorted` for `sort`, and does not try it.
  claude: reviewer(({ lineOf }) => [
    {
      line: lineOf("orders.toSorted"),
      severity: "medium",
      title: "The caller's array is reordered",
      detail: "Sorting works in place, which the conventions forbid.",
    },
  ]),
};
