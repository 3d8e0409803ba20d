import type { Workspace } from "@pi-cli-subagent/core";
import type { Operations } from "@pi-cli-subagent/runtime/apps";
import { describeLeftOut, describeNoChange, hasLeftOutWork } from "@pi-cli-subagent/runtime/apps";
import type * as Effect from "effect/Effect";
import { fold, type Look, paragraph } from "./lines.ts";

export type Change = Effect.Success<ReturnType<Operations["Service"]["diff"]>>;
type File = Workspace["files"][number] & { readonly runsLater?: string | null };

export const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

/** A control character in a change or a name is part of it, so it is shown by its code rather than dropped. */
export const visible = (text: string): string =>
  text.replace(
    /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );

const fileLine = ({ change, from, path, runsLater }: File): string =>
  `${change} ${visible(from === undefined ? path : `${from} → ${path}`)}${runsLater ? ` (runs by itself later: ${runsLater})` : ""}`;

export const fileLines = (files: ReadonlyArray<File>, limit: number): string[] => [
  ...files.slice(0, limit).map(fileLine),
  ...(files.length > limit ? [`and ${files.length - limit} more`] : []),
];

type Listed = Pick<Workspace, "captureFailed" | "leftOut"> & { readonly files: ReadonlyArray<File> };

export const leftOutLines = (listed: Pick<Listed, "leftOut">, id: string): string[] =>
  describeLeftOut(listed, id, "/subagent");

export const drawFiles = (listed: Listed, id: string, look: Look): string[] => {
  const { files } = listed;
  return [
    ...(files.length === 0 ? paragraph(look, "muted", describeNoChange(listed)) : []),
    ...fileLines(files, 50).flatMap((line, at) => paragraph(look, files[at]?.runsLater ? "warning" : "text", line)),
    ...leftOutLines(listed, id).flatMap((line) => paragraph(look, hasLeftOutWork(listed) ? "warning" : "muted", line)),
  ];
};

export const drawPatch = (patch: string, { theme, width }: Look): string[] => {
  let isInHunk = false;
  return (patch === "" ? [] : patch.replace(/\n$/, "").split("\n")).flatMap((line) => {
    isInHunk = line.startsWith("@@") || (isInHunk && !line.startsWith("diff "));
    const inHunk = line[0] === "+" ? "toolDiffAdded" : line[0] === "-" ? "toolDiffRemoved" : "toolDiffContext";
    const color = line.startsWith("diff ") ? "accent" : isInHunk ? inHunk : "dim";
    return fold(visible(line.replaceAll("\t", "   ")), width).map((part) => theme.fg(color, part));
  });
};
