import { count, painter, type Style } from "@pi-cli-subagent/presentation";
import { wrapWords } from "@pi-cli-subagent/presentation/wrap";
import { oneLine, printable } from "@pi-cli-subagent/system";
import { type AgentReport, CHECK_IDS, CHECKS, type CheckStatus, PROMISES, type VerifyReport } from "./report.ts";

export interface RenderOptions {
  readonly color: boolean;
  /** In columns. */
  readonly width: number;
}

type Cell = readonly [text: string, style?: Style];
type PaintCell = (cell: Cell) => string;

const MARKS: Record<CheckStatus | AgentReport["status"], Cell> = {
  passed: ["pass", "green"],
  failed: ["FAILED", "red"],
  gap: ["gap", "yellow"],
  "not-shown": ["not shown", "red"],
  "not-applicable": ["n/a", "dim"],
  verified: ["verified", "green"],
  incomplete: ["not verified", "red"],
  "not-installed": ["not installed", "yellow"],
  "not-scriptable": ["not scriptable", "yellow"],
  unavailable: ["cannot run", "red"],
};

const MODELS = {
  scripted: "The installed CLIs ran against a scripted model on loopback. No login or tokens were used.",
  live: "The installed CLIs ran with your login and model, which cost tokens.",
};

/** The table of promise by agent, then the reason and the fix for all that did not pass. */
export const renderVerify = (report: VerifyReport, { color, width }: RenderOptions): string => {
  const paint: PaintCell = ([text, style]) => painter(color)(style ?? [], text);
  const checked = report.agents.filter(({ checks }) => checks.length > 0);
  const blocks = [
    ...tables(checked, width, paint),
    ...report.agents.flatMap((agent) => notes(agent, width, paint)),
    [...(checked.length > 0 ? wrap(MODELS[report.model], width) : []), ...summary(report, width, paint)],
  ];
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
};

const nameOf = ({ agent }: AgentReport): string => oneLine(agent, 40);

/** As many agents side by side as fit, and the rest in further tables. */
const tables = (agents: ReadonlyArray<AgentReport>, width: number, paint: PaintCell): string[][] => {
  if (agents.length === 0) return [];
  const ids = CHECK_IDS.filter((id) => agents.some(({ checks }) => checks.some((check) => check.id === id)));
  const rows = ids.flatMap((id, index) => {
    const [promise, title] = CHECKS[id];
    const isFirst = ids.findIndex((other) => CHECKS[other][0] === promise) === index;
    const heading = { label: [PROMISES[promise], "bold"] as Cell, id: undefined };
    return [...(isFirst ? [heading] : []), { label: [`  ${title}`] as Cell, id }];
  });
  const labels: Cell[] = [[""], ["Version"], ["Containment"], ...rows.map(({ label }) => label)];
  const columns = agents.map((agent): Cell[] => [
    [nameOf(agent), "bold"],
    [oneLine(agent.version ?? "unknown", 24)],
    [agent.containment ?? "none"],
    ...rows.map(({ id }): Cell => {
      const check = agent.checks.find((one) => one.id === id);
      return check ? MARKS[check.status] : [""];
    }),
  ]);
  const widthOf = (column: ReadonlyArray<Cell>): number => Math.max(...column.map(([text]) => text.length)) + 2;
  const groups: Cell[][][] = [];
  for (const column of columns) {
    const last = groups.at(-1);
    if (last && [...last, column].reduce((sum, one) => sum + widthOf(one), -2) <= width) last.push(column);
    else groups.push([labels, column]);
  }
  return groups.map((group) =>
    labels.map((_, row) =>
      group
        .map((column) => {
          const cell = column[row] ?? [""];
          return paint(cell) + " ".repeat(widthOf(column) - cell[0].length);
        })
        .join("")
        .trimEnd(),
    ),
  );
};

const notes = (agent: AgentReport, width: number, paint: PaintCell): string[][] => {
  const note = (mark: Cell, about: string, detail: string, fix: string | null): string[] => [
    `${paint([nameOf(agent), "bold"])}: ${paint(mark)}${about}`,
    ...wrap(detail, width, 2),
    ...(fix ? wrap(`Fix: ${fix}`, width, 2) : []),
  ];
  if (agent.problem) return [note(MARKS[agent.status], "", agent.problem.message, agent.problem.hint)];
  // One cause often lies behind many checks.
  const open = agent.checks.filter(({ status }) => status !== "passed");
  return open.flatMap((check) => {
    const alike = open.filter(({ status, detail }) => status === check.status && detail === check.detail);
    const more = alike.length > 1 ? `, and ${alike.length - 1} more` : "";
    return alike[0] === check ? [note(MARKS[check.status], ` (${check.id}${more})`, check.detail, check.fix)] : [];
  });
};

const summary = ({ agents }: VerifyReport, width: number, paint: PaintCell): string[] =>
  agents.length === 0
    ? wrap("There was no agent to verify.", width)
    : agents.map((agent) => {
        const gaps = agent.checks.filter(({ status }) => status === "gap").length;
        const but = gaps > 0 ? `, with ${count(gaps, "gap")} that its outcomes report` : "";
        return `${nameOf(agent)}: ${paint(MARKS[agent.status])}${but}`;
      });

const wrap = (text: string, width: number, indent = 0): string[] =>
  wrapWords(printable(text), Math.max(20 + indent, width), indent);
