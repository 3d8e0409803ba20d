import type { Outcome } from "@pi-cli-subagent/core";
import { doctorRows, NO_DISMISSALS, viewChange, viewDismissal, viewStatus } from "@pi-cli-subagent/presentation";
import { clip, wrap } from "@pi-cli-subagent/presentation/wrap";
import type { Dismissal, DoctorReport } from "@pi-cli-subagent/runtime";
import { oneLine } from "@pi-cli-subagent/system";
import { PI_VERBS } from "../command/parse.ts";
import { PROGRAM } from "../names.ts";
import { type Change, drawChange, drawPatch } from "./change.ts";
import { hang, type Look, pad, paragraph, THEME_COLORS } from "./lines.ts";
import { spaced } from "./run.ts";

type Row = Pick<Outcome, "id" | "agent" | "status" | "failure" | "title"> & { readonly notes?: ReadonlyArray<string> };

/** A command's output, kept as data so that it follows the terminal's width and theme. */
export type Notice =
  | { readonly kind: "help" }
  | { readonly kind: "doctor"; readonly report: DoctorReport }
  | { readonly kind: "stat"; readonly lines: ReadonlyArray<string> }
  | { readonly kind: "list"; readonly rows: Row[]; readonly total: number; readonly problems: string[] }
  | { readonly kind: "dismissals"; readonly dismissals: ReadonlyArray<Dismissal>; readonly problems: string[] }
  | (Omit<Change, "patch"> & {
      readonly kind: "diff";
      readonly id?: string;
      readonly patch: string;
      readonly cut: string | null;
    });

const NARROW = 60;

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
    case "dismissals":
      return [
        ...notice.dismissals
          .map(viewDismissal)
          .flatMap(({ heading, notes }) => [
            ...wrap(heading, look.width),
            ...hang("  ", look.width, (width) => notes.flatMap((note) => paragraph({ ...look, width }, "muted", note))),
          ]),
        ...(notice.dismissals.length + notice.problems.length === 0 ? paragraph(look, "muted", NO_DISMISSALS) : []),
        ...notice.problems.flatMap((problem) => paragraph(look, "warning", problem)),
      ];
    case "stat":
      return notice.lines.flatMap((line) => paragraph(look, "text", line));
    case "diff":
      return spaced([
        drawChange(viewChange(notice, notice.id ?? "RUN", PROGRAM), look),
        drawPatch(notice.patch, look),
        notice.cut ? paragraph(look, "warning", notice.cut) : [],
      ]);
  }
};

const help = (look: Look): string[] => {
  const { theme, width } = look;
  const verbs = [...PI_VERBS].flatMap(([verb, { args, summary }]) => {
    const usage = `${theme.fg("accent", verb)} ${args}`;
    return width < NARROW
      ? [...wrap(usage, width), ...hang("  ", width, (room) => paragraph({ ...look, width: room }, "muted", summary))]
      : [pad(usage, 28) + theme.fg("muted", summary)];
  });
  const notes = 'The word "run" may be left out. Flags such as --background and --model go before the task.';
  return spaced([[...wrap(theme.bold("/subagent"), width), ...verbs], paragraph(look, "muted", notes)]);
};

const doctor = (report: DoctorReport, { theme, width }: Look): string[] =>
  doctorRows(report, (style, text) =>
    style === "bold" ? theme.bold(text) : theme.fg(THEME_COLORS[style], text),
  ).flatMap(([label, text]) => hang(label, width, (room) => wrap(text.replaceAll("\t", " "), room)));

const row = (one: Row, rows: ReadonlyArray<Row>, { theme, width }: Look): string[] => {
  const column = (cell: (row: Row) => string): string =>
    pad(cell(one), width < NARROW ? 0 : Math.max(...rows.map((other) => cell(other).length)));
  const status = viewStatus(one);
  const color = THEME_COLORS[status.color];
  const state = column((other) => viewStatus(other).label);
  const agent = column((other) => oneLine(other.agent, 16));
  const head = `${theme.fg(color, status.mark)} ${one.id}  ${theme.fg(color, state)}  ${agent}`;
  const title = theme.fg("muted", [...(one.notes ?? []), oneLine(one.title, 80)].join(" · "));
  return (width < NARROW ? [head.trimEnd(), `  ${title}`] : [`${head}  ${title}`]).map((line) => clip(line, width));
};
