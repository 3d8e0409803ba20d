import type { Workspace } from "@pi-cli-subagent/core";

/** The fields that a command with `-z` prints. */
export const splitNul = (output: string): string[] => output.split("\0").slice(0, -1);

export const joinNul = (fields: ReadonlyArray<string>): string => fields.map((field) => `${field}\0`).join("");

/** One field of `ls-tree -z`. */
export const treeEntry = (field: string): { readonly mode: string; readonly id: string; readonly path: string } => {
  const tab = field.indexOf("\t");
  const [mode = "", , id = ""] = field.slice(0, tab).split(" ");
  return { mode, id, path: field.slice(tab + 1) };
};

type Change = Workspace["files"][number]["change"];

const CHANGES: Readonly<Record<string, Change>> = { A: "added", D: "deleted", R: "renamed" };

/** What a diff's status, such as `M` or `R086`, means. */
export const changeFor = (status: string): Change => CHANGES[status.charAt(0)] ?? "modified";
