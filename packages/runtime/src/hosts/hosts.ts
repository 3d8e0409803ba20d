// What differs from one host to the next.
import { isAbsolute, join } from "node:path";
import { type Host, InvalidRequest } from "@pi-cli-subagent/core";
import { type Fields, kindOf, objectAt, pathVariable } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { HostName } from "./types.ts";
import type { Variables } from "./variables.ts";

/** The server's name in every host. */
export const SERVER = "subagent";

export interface HostFiles {
  /** It exists once the host has been used. */
  readonly folder: string;
  readonly servers: string;
  /** Left out where we offer no stop hook. */
  readonly hooks?: string;
}

export interface HostFacts {
  readonly title: string;
  readonly files: (machine: Host) => Effect.Effect<HostFiles, InvalidRequest>;
  /** The key under which it keeps servers. */
  readonly serversKey: string;
  /** Whether it takes a comment or a trailing comma in JSON for an error. */
  readonly needsPlainJson?: true;
  /** Its command, then where its installers put that. */
  readonly programs: ReadonlyArray<string>;
  /** The arguments with which that command adds and removes the server. Left out where it would lose something. */
  readonly ownCommand?: {
    readonly add: ReadonlyArray<string>;
    readonly remove: ReadonlyArray<string>;
    readonly passEnv: ReadonlyArray<string>;
    readonly env: Readonly<Record<string, string>>;
  };
  /** What the server's entry needs beside its command, given the entry as it is. */
  readonly settings: (entry: Fields, variables: Variables) => Fields;
  /** Whether it gives a server only the variables that the entry names. */
  readonly needsVariables?: true;
  /** Settings of the user's that keep the server from working. */
  readonly serverProblems?: (servers: Fields) => ReadonlyArray<string>;
  readonly hookProblems?: (servers: Fields, hooks: Fields) => ReadonlyArray<string>;
  readonly firstUse: string;
  readonly firstHookUse?: string;
}

const CODEX_TIMEOUT_S = 1800;

export const HOSTS: Readonly<Record<HostName, HostFacts>> = {
  claude: {
    title: "Claude Code",
    files: (machine) =>
      Effect.map(movedBy(machine, "CLAUDE_CONFIG_DIR"), (moved) => {
        const folder = moved ?? join(machine.home, ".claude");
        // Claude Code prefers the file of its first releases, where there still is one.
        const old = join(folder, ".config.json");
        const servers = kindOf(old) ? old : join(moved ?? machine.home, ".claude.json");
        return { folder, servers, hooks: join(folder, "settings.json") };
      }),
    serversKey: "mcpServers",
    needsPlainJson: true,
    programs: ["claude", "~/.local/bin/claude", "~/.claude/local/claude"],
    ownCommand: {
      add: ["mcp", "add", "--scope", "user", SERVER, "--"],
      remove: ["mcp", "remove", "--scope", "user", SERVER],
      passEnv: ["CLAUDE_CONFIG_DIR"],
      env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    },
    // It passes on all of its variables, and waits for more than a day.
    settings: () => ({ type: "stdio" }),
    serverProblems: ({ projects }) =>
      Object.keys(objectAt(projects))
        .filter((project) => SERVER in objectAt(projects, project, "mcpServers"))
        .map(
          (project) =>
            `${project} has its own entry, which wins there. Run \`claude mcp remove --scope local ${SERVER}\` in it.`,
        ),
    hookProblems: (_servers, hooks) =>
      hooks.disableAllHooks === true ? ["No hook runs while disableAllHooks is set in settings.json."] : [],
    firstUse: `Restart Claude Code, and type /mcp__${SERVER}__review`,
  },
  codex: {
    title: "Codex",
    files: (machine) =>
      Effect.map(movedBy(machine, "CODEX_HOME"), (folder = join(machine.home, ".codex")) => ({
        folder,
        servers: join(folder, "config.toml"),
        hooks: join(folder, "hooks.json"),
      })),
    serversKey: "mcp_servers",
    needsPlainJson: true,
    // `codex mcp add` can set neither a timeout nor `env_vars`, and drops the other settings of an entry.
    programs: ["codex"],
    needsVariables: true,
    // Not `required`, with which Codex itself would no longer start once our Node or our script has moved.
    settings: ({ tool_timeout_sec: own, env_vars: listed }, { all }) => {
      const seconds = typeof own === "number" && own >= 1 ? own : CODEX_TIMEOUT_S;
      const kept: ReadonlyArray<unknown> = Array.isArray(listed) ? listed : [];
      const names = kept.map((item) => objectAt(item).name ?? item);
      return {
        tool_timeout_sec: seconds,
        env: { SUBAGENT_MCP_TIMEOUT: `${Math.floor(seconds)}s` },
        env_vars: [...kept, ...all.filter((name) => !names.includes(name))],
      };
    },
    serverProblems: (servers) =>
      objectAt(servers, "mcp_servers", SERVER).enabled === false
        ? [`The server is switched off. Remove "enabled = false" from its entry.`]
        : [],
    hookProblems: ({ features }) =>
      (objectAt(features).hooks ?? objectAt(features).codex_hooks) === false
        ? ["No hook runs while hooks are switched off under [features] in config.toml."]
        : [],
    firstUse: 'Restart Codex, and say "Have Claude review my change."',
    firstHookUse: "Codex skips a new or changed hook until you trust it: type /hooks in Codex.",
  },
  cursor: {
    title: "Cursor",
    files: ({ home }) => Effect.succeed({ folder: join(home, ".cursor"), servers: join(home, ".cursor/mcp.json") }),
    serversKey: "mcpServers",
    programs: ["cursor", "cursor-agent"],
    needsVariables: true,
    // Cursor fills in each value. It does not say what it does with a variable that is not set, so those are left out.
    settings: ({ env }, { login }) => {
      const missing = login.filter((name) => !(name in objectAt(env)));
      const references = Object.fromEntries(missing.map((name) => [name, `\${env:${name}}`]));
      return { type: "stdio", ...(missing.length > 0 && { env: references }) };
    },
    firstUse: 'Restart Cursor, and say "Have Codex review my change."',
  },
  vscode: {
    title: "VS Code",
    files: (machine) =>
      Effect.sync(() => {
        const folder = vscodeFolder(machine);
        return { folder, servers: join(folder, "mcp.json") };
      }),
    serversKey: "servers",
    // `code --add-mcp` writes the file again without its comments, and nothing undoes it.
    programs: ["code", "code-insiders"],
    settings: () => ({ type: "stdio" }),
    firstUse: `Restart VS Code, and type /mcp.${SERVER}.review in its chat.`,
  },
};

/** Each host would take a relative folder from the project that it is started in. */
const movedBy = (machine: Host, name: string): Effect.Effect<string | undefined, InvalidRequest> => {
  const folder = machine.variable(name);
  if (folder === undefined || isAbsolute(folder)) return Effect.succeed(folder);
  const message = `${name} is the relative path ${JSON.stringify(folder)}.`;
  return Effect.fail(new InvalidRequest({ message, hint: "Set it to an absolute path." }));
};

/** The default profile: of the portable install, else of the first of stable, Insiders and a remote server that is here. */
const vscodeFolder = (machine: Host): string => {
  const { home, platform } = machine;
  const portable = pathVariable(machine, "VSCODE_PORTABLE");
  if (portable) return join(portable, "user-data/User");
  const base =
    platform === "darwin"
      ? join(home, "Library/Application Support")
      : platform === "win32"
        ? (pathVariable(machine, "APPDATA") ?? join(home, "AppData/Roaming"))
        : (pathVariable(machine, "XDG_CONFIG_HOME") ?? join(home, ".config"));
  const stable = join(base, "Code/User");
  return [stable, join(base, "Code - Insiders/User"), join(home, ".vscode-server/data/User")].find(kindOf) ?? stable;
};
