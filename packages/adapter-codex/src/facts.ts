// What every run must know about Codex, whichever agent it starts. `sandbox-env` bundles it, so it imports nothing.
export const facts = {
  secretFiles: [[".codex", "CODEX_HOME", "auth.json .credentials.json .env config.toml shell_snapshots"]],
  sandboxMarkers: ["CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED"],
  addMcpServer: "codex mcp add subagent -- subagent mcp",
} as const;
