import { expect, it } from "vitest";
import { FLAGS } from "../packages/presentation/src/verbs/index.ts";
import { generatedTables } from "../scripts/check/doc-tables.ts";
import { fillTables, tableProblems } from "../scripts/check/fill-tables.ts";
import { linkProblems } from "../scripts/check/links.ts";

it("finds a table that is stale or has lost its markers, and mends the first", () => {
  const tables = { sizes: [["Name"], ["a|b $&"]] };
  const stale = "Before.\n\n<!--generated:sizes-->\n\n| Name |\n| --- |\n| old |\n\n<!--/generated-->\n\nAfter.\n";
  expect(tableProblems("a.md", stale, tables)).toEqual([expect.stringMatching(/"sizes" is out of date.*--update/)]);
  expect(tableProblems("a.md", "No table.", tables)).toEqual([expect.stringContaining("lacks <!--generated:sizes-->")]);

  const filled = fillTables(stale, tables);
  expect(filled).toBe(stale.replace("old", () => "a\\|b $&"));
  expect(tableProblems("a.md", filled.replace("Name |\n| ---", "Name    |\n| -------"), tables)).toEqual([]);
});

it("lists every flag exactly once", () => {
  const { commands: _commands, ...tables } = generatedTables()["docs/cli.md"] ?? {};
  const listed = Object.values(tables).flatMap((rows) =>
    rows.flatMap(([flag = ""]) => /--([\w-]+)/.exec(flag)?.[1] ?? []),
  );
  expect(listed.sort()).toEqual(Object.keys(FLAGS).sort());
});

it("finds links to a missing file or heading, and passes over code and other sites", () => {
  const pages: Record<string, string> = {
    "guide/b.md": "# The `--web` flag, [again](../a.md)\n## Twice\n## Twice\n```sh\n# Comment\n```\n[top](..)",
    "a.md": [
      "# Top",
      "[a](guide/b.md#the---web-flag-again) [b](guide/b.md#twice-1) [c](#top) [d](guide) [e](https://example.invalid/x)",
      "`[code](none.md)`\n```\n[code](none.md)\n```",
      "![picture](none.svg) [`f`](guide/b.md#comment) [g](gui)",
      "[h]: ../a.md",
    ].join("\n"),
  };
  expect(linkProblems(Object.keys(pages), (path) => pages[path] ?? "")).toEqual([
    "a.md:7 links to none.svg, but there is no such file.",
    "a.md:7 links to guide/b.md#comment, but there is no such heading.",
    "a.md:7 links to gui, but there is no such file.",
    "a.md:8 links to ../a.md, but there is no such file.",
  ]);
});
