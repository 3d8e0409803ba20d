// What every run must know about OpenCode and Copilot, whichever agent it starts. `sandbox-env` bundles it, so it
// imports nothing.
export const openCodeFacts = {
  secretFiles: [
    [".local/share", "XDG_DATA_HOME", "opencode/auth.json opencode/mcp-auth.json"],
    [".config", "XDG_CONFIG_HOME", "opencode/config.json opencode/opencode.json opencode/opencode.jsonc"],
    [".opencode", "OPENCODE_CONFIG_DIR", "opencode.json opencode.jsonc"],
  ],
  transcripts: [[".local/share", "XDG_DATA_HOME", "opencode opencode/storage opencode/opencode.db"]],
} as const;

export const copilotFacts = {
  secretFiles: [
    [".copilot", "COPILOT_HOME", "config.json mcp-config.json mcp-oauth-config mcp-secrets"],
    [".config", "XDG_CONFIG_HOME", "github-copilot"],
  ],
  transcripts: [[".copilot", "COPILOT_HOME", "session-state session-store.db command-history-state.json logs"]],
} as const;
