import { deflateRawSync, inflateRawSync } from "node:zlib";
import { attempt } from "@pi-cli-subagent/system";
import * as Option from "effect/Option";
import * as Schema from "effect/Schema";
import { Finding } from "../report.ts";

/** What a posted text said. A runner keeps nothing between pushes, so the next one reads this from the pull request. */
const Marker = Schema.Struct({
  findings: Schema.Array(Finding),
  /** In a review's body alone: which job posted it, and how the change stood. */
  job: Schema.optionalKey(Schema.String),
  state: Schema.optionalKey(Schema.Literals(["clean", "findings", "incomplete"])),
});
export type Marker = typeof Marker.Type;

const MAX_WORDINGS = 3;
const MAX_TEXT_LENGTH = 800;
const MAX_JSON_BYTES = 4 * 1024 * 1024;

/** An HTML comment, which GitHub does not show. It must be the first line of its text. */
export const writeMarker = (marker: Marker): string => {
  const json = JSON.stringify({ ...marker, findings: marker.findings.map(forMatching) });
  return `<!-- subagent:1 ${deflateRawSync(json).toString("base64")} -->`;
};

/** Only the first line counts. An agent's words never come first, and further down a code block may quote a marker. */
export const readMarker = (text: string): Marker | undefined => {
  const [, packed] = /^<!-- subagent:1 ([\w+/=]+) -->/.exec(text) ?? [];
  if (packed === undefined) return undefined;
  const json = attempt(() => inflateRawSync(Buffer.from(packed, "base64"), { maxOutputLength: MAX_JSON_BYTES }));
  return Option.getOrUndefined(Schema.decodeUnknownOption(Schema.fromJsonString(Marker))(json?.toString()));
};

const forMatching = (finding: Finding): Finding => {
  const { line, severity, agents, flag, excerpt, verdict = null } = finding;
  const start = (text: string): string => text.slice(0, MAX_TEXT_LENGTH);
  const words = ({ title, detail }: Pick<Finding, "title" | "detail">) => ({
    title: start(title),
    detail: start(detail),
  });
  const wordings = finding.wordings.slice(0, MAX_WORDINGS).map((wording) => ({ ...wording, ...words(wording) }));
  return { file: start(finding.file), line, severity, ...words(finding), agents, wordings, flag, excerpt, verdict };
};
