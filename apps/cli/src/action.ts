// A second entry of the bundle, for the GitHub Action: a runner's Node cannot load the packages' TypeScript.
export { githubFollowUp } from "@pi-cli-subagent/review";
