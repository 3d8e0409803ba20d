import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { isFinished, type TaggedResult, type ToolDetails, tagged } from "@pi-cli-subagent/runtime/apps";
import * as Predicate from "effect/Predicate";
import type { Host } from "../host.ts";
import { ANSWER } from "../names.ts";
import { notify } from "../notify.ts";

type Args = Readonly<Record<string, unknown>>;

/** Unless the command names a change, a fix starts from the last review or fix that this conversation was shown. */
export const withShownFindings = ({ ctx }: Host, args: Args): Args => {
  if (["from", "base", "paths", "cwd"].some((name) => name in args)) return args;
  const from = lastWithFindings(ctx.sessionManager.getBranch());
  if (from === undefined) return args;
  notify(ctx, `Starting from the findings of ${from}.`, "info");
  return { ...args, from };
};

const lastWithFindings = (branch: ReadonlyArray<SessionEntry>): string | undefined => {
  const last = branch.flatMap(resultIn).findLast((result) => result.kind !== "runs" && isFinished(result));
  if (last === undefined || last.kind === "runs" || last.report.findings.length === 0) return undefined;
  return last.kind === "fix" && last.report.stop === "clean" ? undefined : last.runs[0]?.groupId;
};

const resultIn = (entry: SessionEntry): ReadonlyArray<TaggedResult> => {
  const message = entry.type === "message" && entry.message.role === "toolResult" ? entry.message : undefined;
  const isAnswer = entry.type === "custom_message" && entry.customType === ANSWER;
  const details: unknown = isAnswer ? entry.details : message?.toolName.startsWith("dispatch") && message.details;
  return Predicate.isObject(details) && Array.isArray(details.runs) ? [tagged(details as ToolDetails)] : [];
};
