# "." is listed so that changesets can version the product itself.
packages:
  - "."
  - "packages/*"
  - "apps/*"
  - "bench"
  - "test-fixtures"
  - "test-fixtures/clis"
  - "test-fixtures/slow-clis"

# Effect's process and CLI modules are marked unstable, so it is pinned exactly.
catalog:
  "@effect/platform-node": 4.2.1
  effect: 4.2.1

verifyDepsBeforeRun: false

allowBuilds:
  pnpm: false
  "@anthropic-ai/claude-code": true
  opencode-ai: true
  "@github/keytar": false
  koffi: false
  lefthook: false
  node-pty: false
  protobufjs: false

# The benchmark points the SDKs at the pinned CLIs, so they need no copies of their own.
overrides:
  "@openai/codex-sdk>@openai/codex": "-"
  "@anthropic-ai/claude-agent-sdk-*:optional": "-"
