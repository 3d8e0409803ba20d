import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import {
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { ToolName } from "@pi-cli-subagent/runtime/tools";
import * as Effect from "effect/Effect";
import * as Result from "effect/Result";

type Request = ServerContext["mcpReq"];
type Roots = ReadonlyArray<{ readonly uri: string }>;

/** Whether the call's meaning depends on the project's folder. */
export const needsRoot = (tool: ToolName, { action, cwd }: Readonly<Record<string, unknown>> = {}): boolean =>
  tool === "dispatch_runs" ? action === "list" : !(typeof cwd === "string" && isAbsolute(cwd));

/** From 2026 on, a server asks by answering with the question, and the client calls again. It asks once. */
export const rootsQuestion = (request: Request): InputRequiredResult | undefined =>
  request.requestState() === undefined && request.inputResponses === undefined
    ? inputRequired({ inputRequests: { roots: inputRequired.listRoots() }, requestState: "asked for roots" })
    : undefined;

export const answeredRoots = (request: Request): Roots | undefined => {
  const answer = inputResponse(request.inputResponses, "roots");
  return answer.kind === "roots" ? answer.roots : undefined;
};

/** Before 2026 it sends a request of its own, which a client may refuse or never answer. */
export const askRoots = (request: Request, timeout: number): Effect.Effect<Roots | undefined> =>
  Effect.tryPromise((signal) => request.send({ method: "roots/list" }, { timeout, signal })).pipe(
    Effect.match({ onSuccess: ({ roots }) => roots, onFailure: () => undefined }),
  );

export interface Project {
  readonly cwd: string;
  /** Why this may not be the folder that the user means. */
  readonly doubt?: string;
}

/** The first root that is a folder on this machine. */
export const projectOf = (roots: Roots | undefined, fallback: string): Project => {
  const cwd = roots?.map(folderOf).find(Boolean);
  if (cwd !== undefined || roots?.length === 0) return { cwd: cwd ?? fallback };
  const why = roots ? "None of the client's roots is a folder on this machine" : "The client did not give its roots";
  return { cwd: fallback, doubt: `${why}, so the project was taken to be ${fallback}. Give cwd for another folder.` };
};

const folderOf = (root: Roots[number]): string | undefined =>
  Result.getOrUndefined(
    Result.try(() => {
      const path = fileURLToPath(root.uri);
      return statSync(path).isDirectory() ? path : undefined;
    }),
  );
