name: subagent review
description: Review a pull request with several coding agents, and get one list of findings as a job summary, SARIF and comments.

inputs:
  agents:
    description: A comma list of name or name:model. Default is those of Codex and Claude that have a login.
    default: ""
  base:
    description: Review the changes since the merge base with this revision. Default is the pull request's base branch.
    default: ""
  commit:
    description: Review this one commit, in place of a base.
    default: ""
  paths:
    description: Review only these paths, one a line.
    default: ""
  focus:
    description: What the reviewers should look at.
    default: ""
  fail-on:
    description: Fail when a finding is at least this severe. One of critical, high, medium and low.
    default: ""
  cross-check:
    description: With true, another agent examines each finding, and its reproduction is run.
    default: "false"
  comment:
    description: With true, post new findings on the pull request. The job needs write access to pull requests.
    default: "false"
  github-token:
    description: The token that posts. Only that step gets it.
    default: ${{ github.token }}
  timeout:
    description: Each reviewer's deadline.
    default: 30m
  config:
    description: A settings file. It can run code, so never name one that the pull request can change.
    default: ""
  working-directory:
    description: The checkout to review.
    default: "."
  openai-api-key:
    description: The key for Codex.
    default: ""
  anthropic-api-key:
    description: The key for Claude Code.
    default: ""

outputs:
  status:
    description: complete, incomplete or no-change; error when no review could start.
    value: ${{ steps.review.outputs.status }}
  findings:
    description: The number of merged findings.
    value: ${{ steps.review.outputs.findings }}
  sarif-file:
    description: The path of the report as SARIF.
    value: ${{ steps.review.outputs.sarif-file }}
  markdown-file:
    description: The path of the report as Markdown.
    value: ${{ steps.review.outputs.markdown-file }}
  json-file:
    description: The path of the report as JSON.
    value: ${{ steps.review.outputs.json-file }}

runs:
  using: composite
  steps:
    - name: Prepare the runner's sandbox
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/prepare-runner.sh"

    # In the Action's own folder, so that no .npmrc or package.json under review has a say.
    - name: Build subagent and install the agents
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        [ -f apps/cli/dist/main.js ] || npm run build
        [ -e test-fixtures/clis/node_modules/.bin/codex ] ||
          node_modules/.bin/pnpm install --frozen-lockfile --filter @pi-cli-subagent/pinned-clis

    # Inputs travel as variables. In `run`, the shell would read them as code.
    - name: Review
      id: review
      shell: bash
      env:
        INPUT_AGENTS: ${{ inputs.agents }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_COMMIT: ${{ inputs.commit }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FOCUS: ${{ inputs.focus }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_CROSS_CHECK: ${{ inputs.cross-check }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TIMEOUT: ${{ inputs.timeout }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_CWD: ${{ inputs.working-directory }}
        INPUT_OPENAI_API_KEY: ${{ inputs.openai-api-key }}
        INPUT_ANTHROPIC_API_KEY: ${{ inputs.anthropic-api-key }}
      run: exec node "$GITHUB_ACTION_PATH/action/review.mjs"

    # A step of its own, so that the token is never in a process above an agent. It runs after a tripped gate too.
    - name: Comment on the pull request
      if: ${{ !cancelled() && inputs.comment == 'true' && steps.review.outputs.json-file != '' }}
      shell: bash
      env:
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_AGENTS: ${{ inputs.agents }}
        INPUT_PATHS: ${{ inputs.paths }}
        REPORT_FILE: ${{ steps.review.outputs.json-file }}
      run: exec node "$GITHUB_ACTION_PATH/action/comment.mjs"
