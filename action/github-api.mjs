import { setTimeout as sleep } from "node:timers/promises";

const TIMEOUT_MS = 60_000;
const READ_ATTEMPTS = 3;
const { GITHUB_API_URL, GITHUB_GRAPHQL_URL, INPUT_GITHUB_TOKEN = "" } = process.env;

/** GitHub answered with an error, or with `status` 0, not at all. */
export class GithubError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @type {(url: string, body?: object) => Promise<{ data: any, hasMore: boolean }>} */
const send = async (url, body) => {
  const response = await fetch(url, {
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    headers: {
      accept: "application/vnd.github+json",
      authorization: `Bearer ${INPUT_GITHUB_TOKEN.trim()}`,
      "content-type": "application/json",
      "user-agent": "pi-cli-subagent",
      "x-github-api-version": "2022-11-28",
    },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error) => {
    throw new GithubError(0, `GitHub did not answer: ${error.cause?.message ?? error.message}`);
  });
  const data = await response.json().catch(() => undefined);
  if (response.ok && data) return { data, hasMore: /rel="next"/.test(response.headers.get("link") ?? "") };
  const causes = [data?.message ?? "no JSON", ...(data?.errors ?? []).map((error) => error.message ?? error)];
  throw new GithubError(response.status, `GitHub answered ${response.status}: ${causes.join("; ")}`);
};

/** @type {(url: string, query?: object, attempt?: number) => ReturnType<typeof send>} */
const read = (url, query, attempt = 1) =>
  send(url, query).catch(async (error) => {
    if (attempt === READ_ATTEMPTS || (error.status >= 400 && error.status < 500)) throw error;
    await sleep(attempt * 1000);
    return read(url, query, attempt + 1);
  });

/** @type {(path: string) => Promise<any>} */
export const get = async (path) => (await read(GITHUB_API_URL + path)).data;

/** @type {(path: string, page?: number) => Promise<any[]>} */
export const getAll = async (path, page = 1) => {
  const { data, hasMore } = await read(`${GITHUB_API_URL}${path}?per_page=100&page=${page}`);
  return hasMore ? [...data, ...(await getAll(path, page + 1))] : data;
};

/**
 * Never tried twice, since a request that timed out may still have been carried out.
 * @type {(path: string, body: object) => Promise<unknown>}
 */
export const post = (path, body) => send(GITHUB_API_URL + path, body);

/**
 * REST's `/user` refuses a workflow's token and an app's, and GraphQL answers for all three kinds.
 * @type {() => Promise<string>}
 */
export const ownLogin = async () => {
  const { data } = await read(GITHUB_GRAPHQL_URL, { query: "{ viewer { login } }" });
  const login = data.data?.viewer?.login;
  if (login) return login;
  throw new GithubError(200, `GitHub did not say whose token this is: ${data.errors?.[0]?.message}`);
};
