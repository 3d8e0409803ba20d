import type { Workspace } from "@pi-cli-subagent/core";
import type { FileVersion } from "./output.ts";

export type FileChange = Workspace["files"][number];

export interface DiffRecord {
  readonly file: FileChange;
  readonly before: FileVersion;
  readonly after: FileVersion;
  readonly isUnmerged: boolean;
}

const CHANGES: Readonly<Record<string, FileChange["change"]>> = { A: "added", D: "deleted", R: "renamed" };

/** Reads the records that `--raw -z` puts at the start of git's output, and gives what follows them too. */
export const parseRawDiff = (output: string): { readonly records: DiffRecord[]; readonly rest: string } => {
  let at = 0;
  const next = (): string => {
    const field = output.slice(at, output.indexOf("\0", at));
    at += field.length + 1;
    return field;
  };
  const records: DiffRecord[] = [];
  while (output[at] === ":") {
    const [oldMode = "", mode = "", oldId = "", id = "", status = ""] = next().slice(1).split(" ");
    const change = CHANGES[status.charAt(0)] ?? "modified";
    const from = change === "renamed" ? { from: next() } : {};
    const file = { path: next(), change, ...from };
    records.push({ file, before: { mode: oldMode, id: oldId }, after: { mode, id }, isUnmerged: status === "U" });
  }
  return { records, rest: output.slice(at) };
};
