import { isAbsolute } from "node:path";
import { oneLine, printable, shortHash } from "@pi-cli-subagent/system";
import type * as Schema from "effect/Schema";
import { markedLine } from "../fill-report.ts";
import { Severity } from "../findings/answer.ts";
import { type Finding, type FullFinding, type FullReport, isSettled, type SetAside } from "../report.ts";
import { LEFT_OUT_BECAUSE, type ReviewSubject } from "../subject.ts";
import { exhibitsOf, verdictOf, whySetAside } from "./evidence.ts";
import { FLAG_MEANS, isInTree, placeOf, resultLine, reviewerRows } from "./phrases.ts";

/** GitHub refuses a run with more. */
const MAX_RESULTS = 25_000;

const RULES: Record<Severity, { readonly level: string; readonly meaning: string }> = {
  critical: { level: "error", meaning: "The change is exploitable or loses data." },
  high: { level: "error", meaning: "The change behaves wrongly in ordinary use." },
  medium: { level: "warning", meaning: "The change behaves wrongly in rare cases." },
  low: { level: "note", meaning: "The change has a minor defect." },
};

export const toSarif = (report: FullReport): Schema.Json => {
  const { status, setAside, gone, subject } = report;
  const findings: ReadonlyArray<FullFinding | SetAside> = [...report.findings, ...setAside];
  const executionSuccessful = isSettled(status);
  const notifications = [
    notification(executionSuccessful ? "note" : "error", resultLine(report)),
    ...reviewerRows(report)
      .filter((row) => row.status !== "reviewed")
      .map(({ name, result, failure }) => notification("error", `${name}: ${result}. ${failure?.message ?? ""}`)),
    ...subject.leftOut.map(({ path, reason }) =>
      notification("warning", `Left out ${path}: ${LEFT_OUT_BECAUSE[reason]}`),
    ),
    ...(subject.warnings ?? []).map((warning) => notification("warning", warning)),
    // As a result, even one marked absent, a gone finding would keep its alert open.
    ...gone.map((finding) =>
      notification(
        "note",
        `Gone, which does not show that it was fixed: ${finding.id} ${placeOf(finding)} ${oneLine(finding.title, 500)}`,
      ),
    ),
    ...(findings.length > MAX_RESULTS ? [notification("warning", `Only the first ${MAX_RESULTS} are listed.`)] : []),
  ];
  const seen = new Map<string, number>();
  const results = findings.slice(0, MAX_RESULTS).map((finding) => {
    const key = fingerprint(finding);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    // `primaryLocationLineHash` is left to upload-sarif, which computes it and warns of any value but its own.
    const partialFingerprints = { "lineText/v1": `${key}:${seen.get(key)}` };
    // SARIF wants `suppressions` on every result of a run, or on none.
    return {
      ...result(finding, subject),
      partialFingerprints,
      ...(setAside.length > 0 && { suppressions: suppressionsOf(finding) }),
    };
  });
  const run = {
    tool: { driver: { name: "subagent review", rules: Severity.literals.map(rule) } },
    invocations: [{ executionSuccessful, toolExecutionNotifications: notifications }],
    // upload-sarif demands a list. Code scanning rejects an unsuccessful run, so an empty one closes no alert.
    results,
  };
  return { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
};

const rule = (severity: Severity): Schema.Json => ({
  id: `review/${severity}`,
  name: `${severity.charAt(0).toUpperCase()}${severity.slice(1)}Finding`,
  shortDescription: { text: `Review finding of ${severity} severity` },
  fullDescription: { text: RULES[severity].meaning },
  help: { text: "A language model raised this finding. Check it against the code before you act on it." },
  defaultConfiguration: { level: RULES[severity].level },
  properties: { tags: ["review"] },
});

/** In a SARIF message, brackets make a link and braces a placeholder. */
const message = (text: string): Schema.Json => ({
  text: printable(text)
    .trim()
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&"),
});

const notification = (level: string, text: string): Schema.Json => ({ level, message: message(text) });

const suppressionsOf = (finding: FullFinding | SetAside): Schema.Json =>
  "because" in finding
    ? [{ kind: "external", status: "accepted", justification: printable(whySetAside(finding)) }]
    : [];

const result = (finding: FullFinding | SetAside, subject: ReviewSubject): Schema.JsonObject => {
  const { id, history, severity, flag, line, agents, wordings, reproduction } = finding;
  const judged = verdictOf(finding);
  // GitHub needs a file and a line for each result, so one with no real place is pinned to the start of the change.
  const isPlaced = isInTree(finding, subject) && finding.file !== ".";
  const anchor = subject.files.find(({ change }) => change !== "deleted") ?? subject.files[0];
  const file = isPlaced ? finding.file : (anchor?.path ?? subject.documents?.find((path) => !isAbsolute(path)) ?? ".");
  const startLine = isPlaced && flag !== "no-such-line" ? (line ?? 1) : 1;
  const paragraphs = [
    oneLine(finding.title, 500),
    finding.detail,
    ...wordings.slice(1).map(({ agent, title, detail }) => `${agent}: ${title}\n${detail}`),
    isPlaced && flag === null ? "" : `Reported at ${placeOf(finding)}. ${flag === null ? "" : FLAG_MEANS[flag]}`,
    judged ? `${judged.label} ${judged.words}` : "",
    ...(reproduction ? exhibitsOf(reproduction) : []).map(({ caption, text }) => `${caption}\n${text}`),
    "because" in finding ? `Set aside. ${whySetAside(finding)}` : "",
    `Raised by ${agents.join(", ")}.`,
  ];
  const uri = Buffer.from(file).toString("utf8").split("/").map(encodeURIComponent).join("/");
  return {
    ruleId: `review/${severity}`,
    ruleIndex: Severity.literals.indexOf(severity),
    level: RULES[severity].level,
    message: message(paragraphs.filter(Boolean).join("\n\n")),
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri, uriBaseId: "%SRCROOT%" },
          region: { startLine, endLine: startLine },
        },
      },
    ],
    properties: { id, severity, agents, history, verdict: finding.verdict },
  };
};

/** From the line's text, since its number moves and a model words a defect differently each time. */
const fingerprint = (finding: Finding): string => shortHash(`${finding.file}\0${markedLine(finding)}`);
