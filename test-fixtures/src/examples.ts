import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT_ROOT } from "./make-world.ts";

export const PAGES: ReadonlyArray<string> = globSync(["*.md", "docs/**/*.md", "{packages,apps}/*/README.md"], {
  cwd: PROJECT_ROOT,
}).sort();

/** A Markdown page's fenced blocks in these languages. */
export const codeBlocks = (page: string, ...languages: string[]): string[] =>
  [...readFileSync(join(PROJECT_ROOT, page), "utf8").matchAll(/^```(\w*)\n(.*?)^```/gms)].flatMap(
    ([, language = "", code = ""]) => (languages.includes(language) ? [code] : []),
  );

/** The blocks that are whole programs, which a reader can tell by their imports. */
export const programsIn = (page: string): string[] =>
  codeBlocks(page, "js", "ts").filter((code) => /^import /m.test(code));
