// Posts the report on the pull request. This step alone has the token, and it starts no program.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { githubFollowUp } from "../apps/cli/dist/action.js";
import { GithubError, get, getAll, ownLogin, post } from "./github-api.mjs";

const { env } = process;
const pull = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")).pull_request;

/**
 * On one line, since the runner would obey a second one.
 * @type {(level: "notice" | "warning" | "error", message: string) => void}
 */
const annotate = (level, message) => console.log(`::${level}::${message.replaceAll("%", "%25").replace(/\s+/g, " ")}`);

const comment = async () => {
  if (!pull) return annotate("warning", "Nothing was posted, because this event has no pull request.");
  const path = `/repos/${env.GITHUB_REPOSITORY}/pulls/${pull.number}`;
  const report = JSON.parse(readFileSync(env.REPORT_FILE, "utf8"));
  const login = await ownLogin();
  const posted = [...(await getAll(`${path}/reviews`)), ...(await getAll(`${path}/comments`))]
    .filter(({ user, state }) => user?.login === login && state !== "PENDING")
    .map(({ body }) => body ?? "");
  const jobParts = [env.GITHUB_WORKFLOW, env.GITHUB_JOB, env.INPUT_AGENTS, env.INPUT_PATHS];
  const job = createHash("sha256").update(JSON.stringify(jobParts)).digest("hex").slice(0, 16);
  const review = githubFollowUp(report, { posted, job });
  if (review === null) return console.log("Nothing was posted, because there is nothing new to say.");
  // An old commit's result must not be the last word on a newer one.
  if ((await get(path)).head.sha !== pull.head.sha)
    return annotate("notice", "Nothing was posted, because the pull request has a newer commit than this run.");

  await post(`${path}/reviews`, review).catch((error) => {
    if (error.status !== 422) throw error;
    // GitHub does not say which line or commit it refused, so the second try names none of the report's.
    annotate("warning", `Every finding goes in the review's body. ${error.message}`);
    const unplaced = { ...report, subject: { ...report.subject, head: pull.head.sha, hunks: [] } };
    return post(`${path}/reviews`, githubFollowUp(unplaced, { posted, job }));
  });
  console.log(`Posted a review on pull request ${pull.number}.`);
};

await comment().catch((error) => {
  if (!(error instanceof GithubError)) throw error;
  const isForbidden = [403, 404].includes(error.status) && !/rate limit/i.test(error.message);
  // No workflow can grant a fork's run more, so that is no failure.
  if (isForbidden && pull.head.repo?.full_name !== env.GITHUB_REPOSITORY)
    return annotate("warning", "Nothing was posted, because a fork's token is read-only. See the job summary.");
  const fix = isForbidden ? "Give the job the permission pull-requests: write." : "The job summary has the report.";
  annotate("error", `Could not post the review. ${error.message.replace(/\.?$/, ".")} ${fix}`);
  process.exitCode = 1;
});
