import type { Outcome } from "@pi-cli-subagent/core";
import type { DoctorReport } from "@pi-cli-subagent/runtime";
import { doctorText } from "@pi-cli-subagent/runtime/apps";
import { oneLine } from "@pi-cli-subagent/system";
import { VERBS } from "../command/parse.ts";
import { type Change, drawFiles, drawPatch } from "./change.ts";
import { clip, hang, type Look, pad, paragraph, wrap } from "./lines.ts";
import { spaced } from "./run.ts";
import { MARKS } from "./summary.ts";

type Row = Pick<Outcome, "id" | "agent" | "status" | "failure" | "title">;

/** A command's output, kept as data so that it follows the terminal's width and theme. */
export type Notice =
  | { readonly kind: "help" }
  | { readonly kind: "doctor"; readonly report: DoctorReport }
  | { readonly kind: "list"; readonly rows: Row[]; readonly total: number; readonly problems: string[] }
  | (Omit<Change, "patch"> & {
      readonly kind: "diff";
      readonly id?: string;
      readonly patch: string;
      readonly cut: string | null;
    });

const NARROW = 60;
const COLORS = { dim: "muted", red: "error", green: "success", yellow: "warning" } as const;

export const drawNotice = (notice: Notice, look: Look, margin = 1): string[] =>
  hang(" ".repeat(margin), look.width, (width) => body(notice, { ...look, width }));

const body = (notice: Notice, look: Look): string[] => {
  switch (notice.kind) {
    case "help":
      return help(look);
    case "doctor":
      return doctor(notice.report, look);
    case "list":
      return [
        ...notice.rows.flatMap((one) => row(one, notice.rows, look)),
        ...(notice.total === 0 ? paragraph(look, "muted", "No runs yet.") : []),
        ...(notice.total > notice.rows.length ? paragraph(look, "dim", `${notice.total} runs in all.`) : []),
        ...notice.problems.flatMap((problem) => paragraph(look, "warning", problem)),
      ];
    case "diff":
      return spaced([
        drawFiles(notice, notice.id ?? "RUN", look),
        drawPatch(notice.patch, look),
        notice.cut ? paragraph(look, "warning", notice.cut) : [],
      ]);
  }
};

const help = (look: Look): string[] => {
  const { theme, width } = look;
  const verbs = Object.entries(VERBS).flatMap(([verb, [form, meaning]]) => {
    const usage = `${theme.fg("accent", verb)} ${form}`;
    return width < NARROW
      ? [...wrap(usage, width), ...hang("  ", width, (room) => paragraph({ ...look, width: room }, "muted", meaning))]
      : [pad(usage, 24) + theme.fg("muted", meaning)];
  });
  const notes = 'The word "run" may be left out. Flags such as --background and --model go before the task.';
  return spaced([[...wrap(theme.bold("/subagent"), width), ...verbs], paragraph(look, "muted", notes)]);
};

/** Its rows have a label of 15 columns, under which a long value must not run. */
const doctor = (report: DoctorReport, { theme, width }: Look): string[] => {
  const text = doctorText(report, (style, part) =>
    style === "bold" ? theme.bold(part) : theme.fg(COLORS[style], part),
  );
  return text
    .trimEnd()
    .split("\n")
    .flatMap((line) => {
      // biome-ignore lint/suspicious/noControlCharactersInRegex: the label may be painted
      const [, label, value] = /^( {2}(?:\x1b\[[\d;]*m)*[ a-z]{13}(?:\x1b\[[\d;]*m)*)(.*)$/.exec(line) ?? [];
      return label ? hang(label, width, (room) => wrap(value?.replaceAll("\t", " ") ?? "", room)) : wrap(line, width);
    });
};

const row = (one: Row, rows: ReadonlyArray<Row>, { theme, width }: Look): string[] => {
  const column = (cell: (row: Row) => string): string =>
    pad(cell(one), width < NARROW ? 0 : Math.max(...rows.map((other) => cell(other).length)));
  const [color, mark] = MARKS[one.status];
  const state = column(({ status, failure }) => failure?.kind ?? status);
  const agent = column((other) => oneLine(other.agent, 16));
  const head = `${theme.fg(color, mark)} ${one.id}  ${theme.fg(color, state)}  ${agent}`;
  const title = theme.fg("muted", oneLine(one.title, 80));
  return (width < NARROW ? [head.trimEnd(), `  ${title}`] : [`${head}  ${title}`]).map((line) => clip(line, width));
};
