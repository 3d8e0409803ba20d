import { posix } from "node:path";

/** Blanks out fenced code, and keeps the line numbers. */
const withoutCodeBlocks = (text: string): string =>
  text.replace(/^ *(`{3,}).*?^ *\1/gms, (block) => block.replace(/[^\n]/g, ""));

/** The anchors that GitHub gives a page's headings. A repeated one gets a number. */
const anchorsOf = (text: string): string[] =>
  [...withoutCodeBlocks(text).matchAll(/^#+ (.*)/gm)]
    .map(([, heading = ""]) =>
      heading
        .replace(/\]\([^)]*\)/g, "")
        .trim()
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    )
    .map((anchor, at, all) => {
      const repeats = all.slice(0, at).filter((earlier) => earlier === anchor).length;
      return repeats === 0 ? anchor : `${anchor}-${repeats}`;
    });

/** The targets of a line's inline links, images and link definitions that have no scheme. */
const relativeLinksIn = (line: string): string[] =>
  [...line.replace(/(`+).*?\1/g, "").matchAll(/\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]: +(\S+)/g)]
    .map(([, inline, defined]) => inline ?? defined ?? "")
    .filter((link) => !/^[a-z][\w+.-]*:/i.test(link));

/** Names each relative link, in the Markdown files among `files`, that leads to no file, folder or heading. */
export const linkProblems = (files: ReadonlyArray<string>, read: (path: string) => string): string[] => {
  const problemOf = (page: string, link: string): string | undefined => {
    const [path = "", anchor] = link.split("#");
    const target = path === "" ? page : posix.join(posix.dirname(page), decodeURI(path));
    const isInTarget = (file: string): boolean => !posix.relative(target, file).startsWith("..");
    if (!files.includes(target) && (target.startsWith("..") || !files.some(isInTarget))) return "there is no such file";
    if (anchor && target.endsWith(".md") && !anchorsOf(read(target)).includes(anchor))
      return "there is no such heading";
    return undefined;
  };
  return files
    .filter((path) => path.endsWith(".md"))
    .flatMap((page) =>
      withoutCodeBlocks(read(page))
        .split("\n")
        .flatMap((line, index) =>
          relativeLinksIn(line).flatMap((link) => {
            const problem = problemOf(page, link);
            return problem ? `${page}:${index + 1} links to ${link}, but ${problem}.` : [];
          }),
        ),
    );
};
