// What every run must know about Claude Code, whichever agent it starts. `sandbox-env` bundles it, so it imports nothing.
export const facts = {
  secretFiles: [
    [".claude", "CLAUDE_CONFIG_DIR", ".credentials.json settings.json backups"],
    ["", "CLAUDE_CONFIG_DIR", ".claude.json .claude.json.backup"],
    [".config", "XDG_CONFIG_HOME", "anthropic/credentials"],
  ],
  transcripts: [
    [".claude", "CLAUDE_CONFIG_DIR", "projects history.jsonl shell-snapshots file-history paste-cache debug"],
  ],
  sandboxMarkers: ["SANDBOX_RUNTIME"],
  addMcpServer: "subagent setup claude",
  instructionFiles: ["CLAUDE.md", ".claude/CLAUDE.md"],
  ruleFolders: [".claude/rules"],
} as const;
