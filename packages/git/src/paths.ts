// Paths as git spells them: from the top of the tree, with forward slashes. The top itself is "".

/** Whether `path` is one of `folders` or lies below one. */
export const isUnder = (path: string, folders: ReadonlyArray<string>): boolean =>
  folders.some((folder) => folder === "" || path === folder || path.startsWith(`${folder}/`));

/** The folders that hold `path`, outermost first, without the top. */
export const parentsOf = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
