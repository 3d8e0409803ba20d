# The agents' CLIs change weekly. This shows on the day when a new one breaks a promise. The model is scripted.
name: Latest CLIs

on:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    name: ${{ matrix.agent }} on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, agent: codex, package: "@openai/codex" }
          - { os: ubuntu-24.04, agent: claude, package: "@anthropic-ai/claude-code" }
          - { os: ubuntu-24.04, agent: gemini, package: "@google/gemini-cli" }
          - { os: ubuntu-24.04, agent: opencode, package: opencode-ai }
          - { os: ubuntu-24.04, agent: copilot, package: "@github/copilot" }
          - { os: macos-15, agent: codex, package: "@openai/codex" }
          - { os: macos-15, agent: claude, package: "@anthropic-ai/claude-code" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    env:
      AGENT: ${{ matrix.agent }}
      PACKAGE: ${{ matrix.package }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - run: bash action/prepare-runner.sh
      - run: npm run build
      - run: npm install --global --prefix "$RUNNER_TEMP/latest" "$PACKAGE@latest"
      - run: bash scripts/verify-clis.sh "$AGENT" "$RUNNER_TEMP/latest/bin"
