// A generated table stands between `<!--generated:NAME-->` and `<!--/generated-->`.

/** Rows of cells, with the headings first. */
export type Table = ReadonlyArray<ReadonlyArray<string>>;
type Tables = Readonly<Record<string, Table>>;

const MARKED = /(<!--generated:([\w-]+)-->)(.*?)(<!--\/generated-->)/gs;

const render = ([headings = [], ...rows]: Table): string =>
  [headings, headings.map(() => "---"), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`)
    .join("\n");

/** The formatter pads a table's columns, which changes nothing that a reader sees. */
const withoutPadding = (text: string): string => text.replace(/\s+/g, " ").replace(/-{3,}/g, "---").trim();

export const fillTables = (page: string, tables: Tables): string =>
  page.replace(MARKED, (whole, start: string, name: string, _old, end: string) => {
    const table = tables[name];
    return table ? `${start}\n\n${render(table)}\n\n${end}` : whole;
  });

export const tableProblems = (path: string, page: string, tables: Tables): string[] => {
  const found = new Map([...page.matchAll(MARKED)].map(([, , name, text]) => [name, text]));
  return Object.entries(tables).flatMap(([name, table]) => {
    const text = found.get(name);
    if (text === undefined) return `${path} lacks <!--generated:${name}--> and its <!--/generated-->.`;
    if (withoutPadding(text) === withoutPadding(render(table))) return [];
    return `${path}: the table "${name}" is out of date. Run: npm run check -- docs --update`;
  });
};
