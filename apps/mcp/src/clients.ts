// The names that these clients give themselves.
export const CLAUDE_CODE = "claude-code";
export const CODEX = "codex-mcp-client";

/** What works in the user's terminal may fail here, since the client chooses the server's variables. */
export const environmentHint = (client: string | undefined): string =>
  client === CODEX
    ? "Codex gives this server almost none of the user's variables. If the agent works in a terminal, the user runs `subagent setup codex` there, which names its variables in the entry's env_vars, and restarts Codex."
    : "This server has only the variables that its client gave it. If the agent works in a terminal, the user adds its key or PATH to this server's entry in the client, and restarts the server.";
