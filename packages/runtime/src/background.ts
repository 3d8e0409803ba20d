import { spawn } from "node:child_process";
import { extname, parse } from "node:path";
import { fileURLToPath } from "node:url";
import { InvalidRequest, RunError, Sandbox } from "@pi-cli-subagent/core";
import { withPublicErrors } from "@pi-cli-subagent/core/internal";
import { absoluteGitVariables } from "@pi-cli-subagent/git";
import type { CallError, SettingsSource } from "@pi-cli-subagent/jobs";
import { anchorPaths, decodeJob, type Job, type Services, type TaggedResult, User } from "@pi-cli-subagent/jobs";
import { findNode, refuseInsideSandbox } from "@pi-cli-subagent/sandbox-env/internal";
import { messageOf, parseJson } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";

/** The one line that a worker reads. Its environment comes by inheritance, and neither reaches the disk. */
export interface WorkOrder extends SettingsSource {
  readonly job: Job;
}

/** The one line that it answers, once its runs are recorded. */
export type WorkReply = { readonly result: TaggedResult } | { readonly failure: RunError["failure"] };

/** Beside this file in the source, in the library's build and in each app's bundle. */
const WORKER = fileURLToPath(new URL(`./worker${extname(new URL(import.meta.url).pathname)}`, import.meta.url));

/** Hands a call to a detached worker, and gives its runs as queued. */
export const background = Effect.fnUntraced(function* (
  input: Job,
): Effect.fn.Return<TaggedResult, CallError, Services> {
  const { options, settings, home } = yield* User;
  const job = anchorPaths(yield* decodeJob(input), home);
  yield* refuseInsideSandbox;
  // The values themselves, since settings that came from a pipe cannot be read again.
  const order: WorkOrder = { job, settings: settings.values, config: options.config && settings.file };
  const node = yield* findNode((yield* Sandbox).which);
  const gitVariables = job.kind === "review" || job.kind === "fix" ? yield* withPublicErrors(absoluteGitVariables) : {};
  const reply = yield* ask(node, { ...(options.env ?? process.env), ...gitVariables }, order);
  if ("result" in reply) return reply.result;
  return yield* reply.failure.kind === "invalid-request"
    ? new InvalidRequest(reply.failure)
    : new RunError(reply.failure);
});

const ask = (node: string, env: NodeJS.ProcessEnv, order: WorkOrder): Effect.Effect<WorkReply, RunError> =>
  Effect.callback((resume) => {
    // The shell leaves at once, so that the worker is no descendant of a host whose whole tree may be killed.
    const [file, args] =
      process.platform === "win32"
        ? [node, [WORKER]]
        : ["/bin/sh", ["-c", 'exec 3<&0; "$@" <&3 3<&- &', "sh", node, WORKER]];
    const worker = spawn(file, args, { env, cwd: parse(node).root, detached: true, windowsHide: true, stdio: "pipe" });
    let [said, complaint] = ["", ""];
    const hangUp = (): void => {
      for (const pipe of [worker.stdin, worker.stdout, worker.stderr]) pipe?.destroy();
      worker.unref();
    };
    const fail = (cause: string): void => {
      hangUp();
      const message = `The background worker did not start: ${cause || "it gave no reason"}`;
      resume(
        Effect.fail(new RunError({ kind: "spawn-failed", message, hint: "Try the same call without --background." })),
      );
    };
    worker.on("error", (error) => fail(messageOf(error)));
    worker.stderr?.setEncoding("utf8").on("data", (text: string) => {
      complaint = (complaint + text).slice(-2000);
    });
    worker.stdout?.setEncoding("utf8").on("data", (text: string) => {
      said += text;
      if (!text.endsWith("\n")) return;
      const reply = parseJson(said.trimEnd().split("\n").at(-1));
      if (reply === undefined) return;
      hangUp();
      resume(Effect.succeed(reply as WorkReply));
    });
    worker.on("close", () => fail(complaint.trim()));
    worker.stdin?.on("error", () => {}).end(JSON.stringify(order));
    // A worker that cannot deliver its reply cancels its runs.
    return Effect.sync(hangUp);
  });
