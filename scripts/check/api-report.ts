/** A library's bundled declarations without their comments, so that only a change of its types shows. */
export const apiReport = (name: string, declarations: string): string => {
  const types = declarations
    .replace(/^ *\/\*\*.*?\*\/\n/gms, "")
    .replace(/^\/\/#.*\n/gm, "")
    .trim();
  return `# @pi-cli-subagent/${name}\n\nWritten by \`npm run check -- --update\`.\n\n\`\`\`ts\n${types}\n\`\`\`\n`;
};

/** Shows the first line that differs. */
export const reportProblems = (path: string, kept: string, current: string): string[] => {
  if (kept === current) return [];
  const [was, is] = [kept.split("\n"), current.split("\n")];
  const first = is.findIndex((line, index) => line !== was[index]);
  const at = first === -1 ? is.length : first;
  return [
    `${path}:${at + 1} is out of date. If the change is meant, add a changeset and run \`npm run check -- --update\`.`,
    `  - ${was[at] ?? ""}`,
    `  + ${is[at] ?? ""}`,
  ];
};
