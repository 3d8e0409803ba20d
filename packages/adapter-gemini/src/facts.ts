// What every run must know about Gemini, whichever agent it starts. `sandbox-env` bundles it, so it imports nothing.
export const facts = {
  secretFiles: [
    ["", "GEMINI_CLI_HOME", ".gemini/oauth_creds.json .gemini/gemini-credentials.json .gemini/mcp-oauth-tokens.json"],
    ["", "GEMINI_CLI_HOME", ".gemini/.env"],
  ],
  transcripts: [["", "GEMINI_CLI_HOME", ".gemini/tmp .gemini/history"]],
} as const;
