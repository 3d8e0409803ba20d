import { oneLine } from "@pi-cli-subagent/system";

interface Dismissal {
  readonly id: string;
  readonly file: string;
  readonly line: number | null;
  readonly severity: string;
  readonly title: string;
  readonly reason: string | null;
  readonly holds: boolean;
}

export const NO_DISMISSALS = "Nothing is dismissed in this repository.";

const placeOf = ({ file, line }: Dismissal): string => oneLine(line === null ? file : `${file}:${line}`, 300);

/** One entry of a list: its heading, and the lines under that. */
export const viewDismissal = (dismissal: Dismissal): { readonly heading: string; readonly notes: string[] } => {
  const { id, severity, title, reason, holds } = dismissal;
  return {
    heading: `${oneLine(id, 40)} ${severity.toUpperCase()} ${oneLine(title, 300)}`,
    notes: [
      holds ? placeOf(dismissal) : `${placeOf(dismissal)} · lapsed: the code here has changed`,
      ...(reason === null ? [] : [oneLine(reason, 1000)]),
    ],
  };
};

/** `program` is how the reader calls us. */
export const describeDismissed = (dismissal: Dismissal, program = "subagent"): string[] => [
  `Dismissed ${dismissal.id} at ${placeOf(dismissal)}: ${oneLine(dismissal.title, 300)}`,
  dismissal.holds
    ? `Later reviews set it aside until that code changes. To take it back: ${program} dismiss --undo ${dismissal.id}`
    : "The code in your working tree is not what was reviewed, so this counts only in reviews of that version.",
];

export const describeUndone = ({ id }: { readonly id: string }): string => `${id} is no longer dismissed.`;
