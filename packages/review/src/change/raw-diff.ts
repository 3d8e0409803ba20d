import { changeFor } from "@pi-cli-subagent/git";
import type { ChangedFile } from "../subject.ts";

/** Compares the snapshot's index with a commit. */
export const DIFF: ReadonlyArray<string> = [
  "-c",
  "core.quotePath=false",
  "diff-index",
  "--cached",
  "--ignore-submodules=none",
];

export interface RawRecord {
  readonly file: Pick<ChangedFile, "path" | "change" | "from">;
  readonly mode: string;
  /** Of the new content; `undefined` for a file that was only deleted, moved or given another mode. */
  readonly id: string | undefined;
}

/** Reads the records that `--raw -z` puts at the start of git's output, and gives what follows them too. */
export const parseRaw = (output: string): { readonly records: RawRecord[]; readonly rest: string } => {
  let at = 0;
  const next = (): string => {
    const field = output.slice(at, output.indexOf("\0", at));
    at += field.length + 1;
    return field;
  };
  const records: RawRecord[] = [];
  while (output[at] === ":") {
    const [before = "", after = "", oldId, newId, status = ""] = next().slice(1).split(" ");
    const change = changeFor(status);
    const from = change === "renamed" ? { from: next() } : {};
    const id = change === "deleted" || oldId === newId ? undefined : newId;
    records.push({ file: { path: next(), change, ...from }, mode: change === "deleted" ? before : after, id });
  }
  return { records, rest: output.slice(at) };
};
