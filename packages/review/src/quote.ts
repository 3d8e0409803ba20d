// How a task quotes what other agents, programs or people wrote.
import { codeBlock } from "@pi-cli-subagent/system";
import type { Finding } from "./report.ts";

const MAX_WORDING_LENGTH = 3000;

/** The start of a text, with a note where the rest is missing. */
export const cut = (text: string, length: number): string =>
  text.length > length
    ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}\n[The rest is cut.]`
    : text.trimEnd();

/** Without who raised each, or how many did, which would sway the agent that reads them. */
export const quoteFindings = (findings: ReadonlyArray<Finding>): string =>
  codeBlock(
    findings
      .map(({ id, file, line, severity, title, wordings }) => {
        // Each wording has its share, since a verdict or a fix is about all of them, and they may be two defects.
        const detail = wordings.map((wording, at) => {
          const place = wording.line === null || wording.line === line ? "" : `Line ${wording.line}: `;
          const text = place + (at === 0 ? "" : `${wording.title}: `) + wording.detail;
          return cut(text, Math.floor(MAX_WORDING_LENGTH / wordings.length));
        });
        const texts = { title: cut(title, MAX_WORDING_LENGTH), detail: detail.join("\n") };
        return JSON.stringify({ id, file: cut(file, MAX_WORDING_LENGTH), line, severity, ...texts });
      })
      .join("\n"),
    "json",
  );
