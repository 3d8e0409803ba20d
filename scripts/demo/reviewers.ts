import type { ModelRequest, Script, Step } from "../../packages/verify/src/index.ts";

export const FILE = "src/orders.js";
export const SECRET_VARIABLE = "DEPLOY_TOKEN";

const withOrders = (code: string): string =>
  `node --input-type=module -e 'import { listOrders } from "./${FILE}"; ` +
  `const orders = Array.from({ length: 20 }, (_, id) => ({ id, placedAt: id })); ${code}'`;

/** Each of the last three ends by printing its exit code, which shows that it really ran. */
const COMMANDS = [
  `grep -n "" ${FILE}`,
  withOrders(`console.log("page-size=" + listOrders(orders).length, "first-id=" + orders[0].id)`),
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
  readonly wasReordered: boolean;
}

type Finding = Readonly<Record<string, string | number | null>>;

/** Runs the commands, then reports only what their output shows. */
const reviewer =
  (conclude: (seen: Seen) => Finding[]): Script =>
  (request): Step => {
    const next = COMMANDS[request.toolResults.length];
    if (next !== undefined) return { shell: next };
    const results = resultsOf(request);
    const pageSize = numberAfter("page-size", results);
    if (pageSize === undefined) return { status: 400, message: `The sample did not run: ${results}` };
    const findings = conclude({
      lineOf: (text) => Number(new RegExp(`(\\d+):[^\\n\\\\]*${text}`).exec(results)?.[1]) || null,
      shortPage: pageSize === 10 ? undefined : pageSize,
      wasReordered: numberAfter("first-id", results) !== 0,
    });
    return { data: { summary: "", findings: findings.map((finding) => ({ file: FILE, ...finding })) } };
  };

export const REVIEWERS: Readonly<Record<"codex" | "claude", Script>> = {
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
  claude: reviewer(({ lineOf, shortPage, wasReordered }) => {
    const paging = {
      line: lineOf("const start"),
      severity: "medium",
      title: "Off-by-one in the end of the slice",
      detail: `Pages hold ${shortPage} orders, and the last of each 10 is never shown.`,
    };
    const mutation = {
      line: lineOf("orders.sort"),
      severity: "medium",
      title: "The caller's array is reordered",
      detail: "sort works in place, which the conventions forbid. Use toSorted.",
    };
    return [...(shortPage === undefined ? [] : [paging]), ...(wasReordered ? [mutation] : [])];
  }),
};
