import {
  type ChangedFile,
  type ChangeView,
  describePath,
  firstItems,
  showControls,
} from "@pi-cli-subagent/presentation";
import { fold } from "@pi-cli-subagent/presentation/wrap";
import type { Operations } from "@pi-cli-subagent/runtime/apps";
import type * as Effect from "effect/Effect";
import { type Look, paragraph } from "./lines.ts";

export type Change = Effect.Success<ReturnType<Operations["Service"]["diff"]>>;

const fileLine = (file: ChangedFile): string =>
  `${file.change} ${describePath(file)}${file.runsLater ? ` (runs by itself later: ${file.runsLater})` : ""}`;

export const fileLines = (files: ReadonlyArray<ChangedFile>, limit: number): string[] =>
  firstItems(files.map(fileLine), limit);

export const drawChange = ({ files, noChange, leftOut, hasLeftOutWork }: ChangeView, look: Look): string[] => [
  ...(noChange ? paragraph(look, "muted", noChange) : []),
  ...fileLines(files, 50).flatMap((line, at) => paragraph(look, files[at]?.runsLater ? "warning" : "text", line)),
  ...leftOut.flatMap((line) => paragraph(look, hasLeftOutWork ? "warning" : "muted", line)),
];

export const drawPatch = (patch: string, { theme, width }: Look): string[] => {
  let isInHunk = false;
  return (patch === "" ? [] : patch.replace(/\n$/, "").split("\n")).flatMap((line) => {
    isInHunk = line.startsWith("@@") || (isInHunk && !line.startsWith("diff "));
    const inHunk = line[0] === "+" ? "toolDiffAdded" : line[0] === "-" ? "toolDiffRemoved" : "toolDiffContext";
    const color = line.startsWith("diff ") ? "accent" : isInHunk ? inHunk : "dim";
    return fold(showControls(line.replaceAll("\t", "   ")), width).map((part) => theme.fg(color, part));
  });
};
