import { count, takeWithin } from "@pi-cli-subagent/presentation";
import { type FullFinding, type FullReport, isSettled } from "../report.ts";
import { LEFT_OUT_BECAUSE, type ReviewSubject } from "../subject.ts";
import { code, inline, plain } from "./escape-markdown.ts";
import { whySetAside } from "./evidence.ts";
import { findingLine, findingText, shorten } from "./github-finding.ts";
import { type Marker, writeMarker } from "./github-marker.ts";
import { joinBlocks, resultBlock } from "./markdown-blocks.ts";
import { reviewerRows } from "./phrases.ts";

/** The request body of GitHub's "create a review for a pull request". */
export interface GithubReview {
  readonly commit_id?: string;
  /** Never an approval: a diff can talk a model out of a finding. */
  readonly event: "COMMENT";
  readonly body: string;
  readonly comments: ReadonlyArray<{
    readonly path: string;
    readonly line: number;
    readonly side: "RIGHT";
    readonly body: string;
  }>;
}

/** GitHub refuses a text of over 65,536 characters. These shares of the body leave room for its fixed sentences. */
const ROOM = { findings: 46_000, titles: 8000, notes: 2000 } as const;
/** GitHub names no number, but it throttles a client that creates much at once. */
const MAX_COMMENTS = 50;

interface Options {
  /** Findings that the pull request has already. They are only counted. */
  readonly posted?: ReadonlySet<FullFinding>;
  readonly job?: string | undefined;
}

export const stateOf = ({ status, findings }: FullReport): NonNullable<Marker["state"]> =>
  !isSettled(status) ? "incomplete" : findings.length === 0 ? "clean" : "findings";

export const toGithubReview = (report: FullReport, { posted = new Set(), job = "" }: Options = {}): GithubReview => {
  const { subject, setAside } = report;
  const comments: Array<GithubReview["comments"][number]> = [];
  const rest: FullFinding[] = [];
  for (const finding of report.findings.filter((finding) => !posted.has(finding))) {
    const line = comments.length < MAX_COMMENTS ? lineInDiff(finding, subject) : undefined;
    if (line === undefined) rest.push(finding);
    else comments.push({ path: finding.file, line, side: "RIGHT", body: commentText(finding) });
  }
  const whole = takeWithin(ROOM.findings, rest, (finding) => commentText(finding, "body").length + 2);
  const notShown = rest.slice(whole.length);
  const body = joinBlocks([
    writeMarker({ findings: whole, job, state: stateOf(report) }),
    `## Review of ${plain(shorten(subject.description))}`,
    resultBlock(report),
    [
      comments.length > 0 && `In comments on the diff: ${comments.length}.`,
      posted.size > 0 && `Posted earlier, and not repeated: ${posted.size}.`,
    ]
      .filter(Boolean)
      .join(" "),
    list(ROOM.notes, subject.warnings ?? [], (warning) => `- **Warning:** ${plain(shorten(warning, 600))}`),
    ...whole.map((finding) => findingText(finding, "body")),
    notShown.length > 0 &&
      `### Cut short\n\nGitHub's size limit left no room for the text of ${count(notShown.length, "finding")}. The other formats have all of it.`,
    list(ROOM.titles, notShown, findingLine),
    setAside.length > 0 && "### Set aside",
    list(ROOM.notes, setAside, (finding) => `${findingLine(finding)}. ${inline(shorten(whySetAside(finding)))}`),
    subject.leftOut.length > 0 && "### Left out",
    list(ROOM.notes, subject.leftOut, ({ path, reason }) => `- ${code(shorten(path))}: ${LEFT_OUT_BECAUSE[reason]}`),
    report.reviewers.length > 0 && "### Reviewers",
    list(ROOM.notes, reviewerRows(report), ({ name, result, failure }) =>
      `- **${plain(name)}**: ${result}. ${inline(shorten(failure?.message ?? ""))}`.trimEnd(),
    ),
  ]);
  return { ...(subject.head === undefined ? {} : { commit_id: subject.head }), event: "COMMENT", body, comments };
};

/** The finding's line as the head commit numbers it. GitHub refuses the whole review for one line outside the diff. */
const lineInDiff = ({ file, line }: FullFinding, { head, hunks = [] }: ReviewSubject): number | undefined => {
  if (line === null || head === undefined) return undefined;
  const hunk = hunks.find(({ path, start, end }) => path === file && start <= line && line <= end);
  return hunk && line - hunk.start + hunk.headStart;
};

const commentText = (finding: FullFinding, where: "line" | "body" = "line"): string =>
  joinBlocks([writeMarker({ findings: [finding] }), findingText(finding, where)]);

const list = <A>(room: number, items: ReadonlyArray<A>, write: (item: A) => string): string => {
  const lines = takeWithin(room, items, (item) => write(item).length + 2).map(write);
  const more = items.length - lines.length;
  return [...lines, ...(more === 0 ? [] : [`- ${more} more did not fit.`])].join("\n");
};
