const [CELL, ROW, MARGIN, BAR] = [8.4, 19, 20, 34];
const INK = "#d6dbe1";
const COLORS: Readonly<Record<string, string>> = {
  "2": "#8b949e",
  "31": "#ff7b72",
  "32": "#56d364",
  "33": "#e3b341",
  "34": "#79c0ff",
  "35": "#d2a8ff",
  "36": "#56d4dd",
};

const ESCAPE = "\x1b";
const STYLE = new RegExp(`${ESCAPE}\\[([\\d;]*)m`);

const escapeXml = (text: string): string => text.replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Each run of text gets its own column and length, so the picture lines up in any monospaced font. */
const drawLine = (line: string, y: number): { readonly markup: string; readonly columns: number } => {
  let [markup, columns, codes] = ["", 0, [""]];
  for (const [at, part] of line.split(STYLE).entries()) {
    if (at % 2 === 1) {
      // Styles add up, and those of one piece of text end together.
      codes = ["0", "22", "39"].includes(part) ? [] : [...codes, ...part.split(";")];
      continue;
    }
    for (const { 0: run, index } of part.matchAll(/\S+(?: \S+)*/g)) {
      const fill = codes.map((code) => COLORS[code]).findLast(Boolean) ?? INK;
      const place = `x="${(MARGIN + (columns + index) * CELL).toFixed(1)}" y="${y}" textLength="${(run.length * CELL).toFixed(1)}"`;
      markup += `<text ${place} fill="${fill}"${codes.includes("1") ? ' font-weight="bold"' : ""}>${escapeXml(run)}</text>`;
    }
    columns += part.length;
  }
  return { markup, columns };
};

/** A picture of a terminal that shows `output`, whose only escapes are colours. */
export const toSvg = (output: string, title: string): string => {
  const rows = output
    .trimEnd()
    .split("\n")
    .map((line, at) => drawLine(line, BAR + MARGIN + at * ROW));
  const width = Math.ceil(2 * MARGIN + CELL * Math.max(...rows.map(({ columns }) => columns)));
  const height = BAR + MARGIN + rows.length * ROW;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" font-size="14" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace">`,
    `<title>${escapeXml(title)}</title>`,
    `<rect width="${width}" height="${height}" rx="8" fill="#0d1117"/>`,
    `<text x="${width / 2}" y="23" text-anchor="middle" fill="${COLORS["2"]}">${escapeXml(title)}</text>`,
    `<path d="M0 ${BAR}H${width}" stroke="#30363d"/>`,
    ...rows.map(({ markup }) => markup).filter(Boolean),
    "</svg>\n",
  ].join("\n");
};
