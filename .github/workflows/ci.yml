name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - uses: mamba-org/setup-micromamba@v2
      - name: Allow user namespaces
        run: bash action/prepare-runner.sh
      - name: Run every check and suite
        # As root, and in a copy that root owns, since git refuses another user's repository.
        run: |
          sudo cp -R . /opt/checkout
          sudo env CI=true "PATH=$PATH" bash /opt/checkout/.ci/run

  # Most tests need Linux's namespaces or /proc. These jobs run what does not.
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - name: Keep line endings as committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Pack, install and start the product
        run: |
          npm pack
          npm install --global ./pi-cli-subagent-*.tgz
          subagent --version
          subagent list
      - name: Run the tests that can run here
        run: npm test
      - name: Run Gemini in the fence against a scripted model
        if: runner.os == 'macOS'
        run: npm run test:slow
      - name: Verify the pinned CLIs against a scripted model
        if: runner.os == 'macOS'
        run: bash scripts/verify-clis.sh codex,claude,gemini test-fixtures/{clis,slow-clis}/node_modules/.bin
