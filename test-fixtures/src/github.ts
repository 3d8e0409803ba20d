// A stand-in for the pull request endpoints of GitHub's API, on loopback. Its pull request is `feature` into `main`.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { World } from "./make-world.ts";

export const TOKEN = "made-up-github-token";
export const BOT = "github-actions[bot]";
const REPOSITORY = "owner/shop";
const PULL = `/repos/${REPOSITORY}/pulls/7`;
const MAX_BODY_LENGTH = 65_536;

interface NewReview {
  readonly commit_id?: string;
  readonly event?: string;
  readonly body?: string;
  readonly comments?: ReadonlyArray<{ path?: string; line?: number; side?: string; body?: string }>;
}

type Answer = readonly [status: number, body: unknown, headers?: Record<string, string>];

/** The lines on the right side of the pull request's diff at this commit, as `path:line`. */
const linesInDiff = (world: World, commit: string): Set<string> => {
  const lines = new Set<string>();
  // GitHub shows no diff of a very large file.
  const settings = ["-c", "core.quotePath=false", "-c", "core.bigFileThreshold=1m"];
  for (const patch of world.git(...settings, "diff", "-M", `main...${commit}`).split(/^diff /m)) {
    const path = /^\+\+\+ b\/(.*?)\t?$/m.exec(patch)?.[1];
    let line = 0;
    for (const row of patch.split("\n")) {
      if (row.startsWith("@@")) line = Number(/\+(\d+)/.exec(row)?.[1]);
      else if (line > 0 && /^[ +]/.test(row)) lines.add(`${path}:${line++}`);
    }
  }
  return lines;
};

/** Why GitHub would answer this review with a 422. */
export const reviewErrors = (world: World, { commit_id, event, body, comments = [] }: NewReview): string[] => {
  const commits = world.git("rev-list", "main..feature").split("\n");
  if (commit_id !== undefined && !commits.includes(commit_id)) return ["The commit is not part of the pull request"];
  const lines = linesInDiff(world, commit_id ?? "feature");
  const texts = [body, ...comments.map((comment) => comment.body)];
  return [
    !["APPROVE", "REQUEST_CHANGES", "COMMENT", undefined].includes(event) && "Event is invalid",
    texts.some((text) => !text?.trim()) && "Body can't be blank",
    texts.some((text = "") => [...text].length > MAX_BODY_LENGTH) && "Body is too long",
    comments.some(({ path, line, side }) => side !== "RIGHT" || !lines.has(`${path}:${line}`)) &&
      "Pull request review thread line must be part of the diff",
  ].filter((error) => error !== false);
};

const pageOf = (items: ReadonlyArray<object>, url: URL): Answer => {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const page = Number(url.searchParams.get("page") ?? 1);
  url.searchParams.set("page", String(page + 1));
  const headers = page * size < items.length ? { link: `<${url}>; rel="next"` } : undefined;
  return [200, items.slice((page - 1) * size, page * size), headers];
};

export const startGithub = async (world: World) => {
  const reviews: object[] = [];
  const comments: object[] = [];
  /** Each one answers the next REST request with its method. */
  const faults: Array<{ method: string; status: number; message: string }> = [];
  const head = (): string => world.git("rev-parse", "feature").trim();

  const answer = async (request: IncomingMessage): Promise<Answer> => {
    const url = new URL(request.url ?? "", `http://${request.headers.host}`);
    const route = `${request.method} ${url.pathname}`;
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return [401, { message: "Bad credentials" }];
    if (route === "POST /graphql") return [200, { data: { viewer: { login: BOT } } }];
    const fault = faults[0]?.method === request.method ? faults.shift() : undefined;
    if (fault) return [fault.status, { message: fault.message }];
    if (route === `GET ${PULL}`) return [200, { number: 7, head: { sha: head() } }];
    if (route === `GET ${PULL}/reviews`) return pageOf(reviews, url);
    if (route === `GET ${PULL}/comments`) return pageOf(comments, url);
    if (route !== `POST ${PULL}/reviews`) return [404, { message: "Not Found" }];
    const review = (await json(request)) as NewReview;
    const errors = reviewErrors(world, review);
    if (errors.length > 0) return [422, { message: "Unprocessable Entity", errors }];
    const shared = { user: { login: BOT }, commit_id: review.commit_id ?? head() };
    reviews.push({ ...shared, body: review.body, state: review.event ? "COMMENTED" : "PENDING" });
    comments.push(...(review.comments ?? []).map((comment) => ({ ...shared, ...comment })));
    return [200, reviews.at(-1)];
  };

  const server = createServer(async (request, response) => {
    const [status, body, headers] = await answer(request);
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  /** A runner's variables for a push of `feature`, as it is now, to the repository `from`. */
  const event = (from = REPOSITORY) => {
    const path = join(world.root, "event.json");
    const pull_request = { number: 7, head: { sha: head(), repo: { full_name: from } } };
    world.write({ [path]: JSON.stringify({ pull_request }) });
    const urls = { GITHUB_API_URL: url, GITHUB_GRAPHQL_URL: `${url}/graphql` };
    return { ...urls, GITHUB_REPOSITORY: REPOSITORY, GITHUB_EVENT_PATH: path };
  };
  return { reviews, comments, faults, event };
};
