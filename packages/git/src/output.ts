import type { Workspace } from "@pi-cli-subagent/core";

/** The fields that a command with `-z` prints. */
export const splitNul = (output: string): string[] => output.split("\0").slice(0, -1);

export const joinNul = (fields: ReadonlyArray<string>): string => (fields.length > 0 ? `${fields.join("\0")}\0` : "");

export const lineOf = (output: Buffer): string => output.toString().replace(/\r?\n$/, "");

export const MODE = { file: "100644", executable: "100755", link: "120000", submodule: "160000" } as const;

/** A file's kind and content, as git records them. */
export interface FileVersion {
  readonly mode: string;
  readonly id: string;
}

interface GitEntry extends FileVersion {
  readonly path: string;
}

/** One field of `ls-tree -z`. It has a size only with `-l`. */
export const treeEntry = (field: string): GitEntry & { readonly size: number } => {
  const [idStart, tab] = [field.indexOf(" ", 7) + 1, field.indexOf("\t")];
  const space = field.indexOf(" ", idStart);
  const idEnd = space >= 0 && space < tab ? space : tab;
  const size = Number(field.slice(idEnd, tab));
  return { mode: field.slice(0, 6), id: field.slice(idStart, idEnd), size, path: field.slice(tab + 1) };
};

/** One field of `ls-files --stage -z`. It has a tag only with `-t`. */
export const indexEntry = (field: string): GitEntry & { readonly tag: string | undefined } => {
  const [, tag, mode = "", id = "", path = ""] = /^(?:(.) )?(\d+) (\w+) \d\t(.*)$/s.exec(field) ?? [];
  return { tag, mode, id, path };
};

/** The submodules' paths among the fields of `ls-files --stage -z`. */
export const submodulesIn = (fields: ReadonlyArray<string>): string[] =>
  fields.filter((field) => field.startsWith(MODE.submodule)).map((field) => indexEntry(field).path);

export interface Setting {
  readonly scope: string;
  readonly origin: string;
  readonly key: string;
  readonly value: string;
}

export const LIST_SETTINGS: ReadonlyArray<string> = ["config", "--list", "--show-scope", "--show-origin", "-z"];

/** Reads what `LIST_SETTINGS` prints. A key without a value is true. */
export const parseSettings = (output: Buffer): ReadonlyArray<Setting> =>
  [...output.toString().matchAll(/([^\0]*)\0([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g)].map(
    ([, scope = "", origin = "", key = "", value = "true"]) => ({ scope, origin, key, value }),
  );

export type FileChange = Workspace["files"][number];

interface DiffRecord {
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

/** Reads `--numstat -z`, by each file's new path. A binary file has no entry. */
export const parseNumstat = (output: string): Map<string, { readonly additions: number; readonly deletions: number }> =>
  new Map(
    [...output.matchAll(/(\d+|-)\t(\d+|-)\t(?:\0[^\0]*\0)?([^\0]*)\0/g)].flatMap(([, added, deleted, path = ""]) =>
      added === "-" ? [] : [[path, { additions: Number(added), deletions: Number(deleted) }]],
    ),
  );
