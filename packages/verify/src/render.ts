import { painter, STYLES } from "@pi-cli-subagent/presentation";
import { oneLine, printable } from "@pi-cli-subagent/system";
import { type AgentReport, CHECK_IDS, CHECKS, type CheckStatus, PROMISES, type VerifyReport } from "./report.ts";

export interface RenderOptions {
  readonly color: boolean;
  /** In columns. */
  readonly width: number;
}

const { bold: BOLD, dim: DIM, red: RED, green: GREEN, yellow: YELLOW } = STYLES;
type Cell = readonly [text: string, style?: string];
type Paint = (cell: Cell) => string;

const MARKS: Record<CheckStatus | AgentReport["status"], Cell> = {
  passed: ["pass", GREEN],
  failed: ["FAILED", RED],
  gap: ["gap", YELLOW],
  "not-shown": ["not shown", RED],
  "not-applicable": ["n/a", DIM],
  verified: ["verified", GREEN],
  incomplete: ["not verified", RED],
  "not-installed": ["not installed", YELLOW],
  "not-scriptable": ["not scriptable", YELLOW],
  unavailable: ["cannot run", RED],
};

const MODELS = {
  scripted: "The installed CLIs ran against a scripted model on loopback. No login or tokens were used.",
  live: "The installed CLIs ran with your login and model, which cost tokens.",
};

/** The table of promise by agent, then the reason and the fix for all that did not pass. */
export const renderVerify = (report: VerifyReport, { color, width }: RenderOptions): string => {
  const paint: Paint = ([text, style = STYLES.plain]) => painter(color)(style, text);
  const checked = report.agents.filter(({ checks }) => checks.length > 0);
  const blocks = [
    ...tables(checked, width, paint),
    ...report.agents.flatMap((agent) => notes(agent, width, paint)),
    [...(checked.length > 0 ? wrap(MODELS[report.model], width, "") : []), ...summary(report, width, paint)],
  ];
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
};

const nameOf = ({ agent }: AgentReport): string => oneLine(agent, 40);

/** As many agents side by side as fit, and the rest in further tables. */
const tables = (agents: ReadonlyArray<AgentReport>, width: number, paint: Paint): string[][] => {
  if (agents.length === 0) return [];
  const ids = CHECK_IDS.filter((id) => agents.some(({ checks }) => checks.some((check) => check.id === id)));
  const rows = ids.flatMap((id, index) => {
    const [promise, title] = CHECKS[id];
    const isFirst = ids.findIndex((other) => CHECKS[other][0] === promise) === index;
    const heading = { label: [PROMISES[promise], BOLD] as Cell, id: undefined };
    return [...(isFirst ? [heading] : []), { label: [`  ${title}`] as Cell, id }];
  });
  const labels: Cell[] = [[""], ["Version"], ["Containment"], ...rows.map(({ label }) => label)];
  const columns = agents.map((agent): Cell[] => [
    [nameOf(agent), BOLD],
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

const notes = (agent: AgentReport, width: number, paint: Paint): string[][] => {
  const note = (mark: Cell, about: string, detail: string, fix: string | null): string[] => [
    `${paint([nameOf(agent), BOLD])}: ${paint(mark)}${about}`,
    ...wrap(detail, width, "  "),
    ...(fix ? wrap(`Fix: ${fix}`, width, "  ") : []),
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

const summary = ({ agents }: VerifyReport, width: number, paint: Paint): string[] =>
  agents.length === 0
    ? wrap("There was no agent to verify.", width, "")
    : agents.map((agent) => {
        const gaps = agent.checks.filter(({ status }) => status === "gap").length;
        const but = gaps > 0 ? `, with ${gaps} ${gaps === 1 ? "gap" : "gaps"} that its outcomes report` : "";
        return `${nameOf(agent)}: ${paint(MARKS[agent.status])}${but}`;
      });

/** A word that is longer than a line, such as a path, stays whole. */
const wrap = (text: string, width: number, indent: string): string[] => {
  const room = Math.max(20, width - indent.length);
  const line = new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S+`, "g");
  return (printable(text).match(line) ?? []).map((part) => indent + part.trimEnd());
};
