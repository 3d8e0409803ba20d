// What every run must know about Codex, whichever agent it starts. `sandbox-env` bundles it, so it imports nothing.
export const facts = {
  secretFiles: [[".codex", "CODEX_HOME", "auth.json .credentials.json .env config.toml shell_snapshots"]],
  // The whole folder, since the files of its databases come and go.
  transcripts: [[".codex", "CODEX_HOME", ". sessions archived_sessions history.jsonl log"]],
  sandboxMarkers: ["CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED", "CODEX_NETWORK_PROXY_ACTIVE"],
  addMcpServer: "subagent setup codex",
} as const;
