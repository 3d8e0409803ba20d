// A plugin that sets every field. `Required` fails the type check until a new field has a sample here.
import type { PluginAdapter, PluginLaunch, PluginLogin } from "@pi-cli-subagent/plugin-host";

export const launch: Required<PluginLaunch> = {
  args: ["one"],
  env: { A: "b" },
  cwd: "/",
  access: {
    reveal: ["/a"],
    writable: ["/b"],
    readOnly: ["/b/c"],
    masks: [{ path: "/d", content: "{}" }],
    binds: [{ source: "/e", target: "/f", writable: true }],
  } satisfies Required<NonNullable<PluginLaunch["access"]>>,
  litter: ["/g"],
  enforces: { writes: "tool-policy", secretFiles: "agent-sandbox", network: "agent-sandbox" },
  allows: { hosts: ["example.com"], web: true },
  warnings: [{ kind: "mine", message: "Careful." }],
  ignoresRepositoryConfig: true,
  async *talk() {},
  usageSoFar: () => undefined,
  interrupt() {},
};

const provider = {
  hosts: ["example.com"],
  apiKeys: [
    { variable: "KEY", baseUrl: "https://example.com", baseUrlVariable: "URL", paths: ["/"], headers: ["key"] },
  ],
};

export const login: Required<PluginLogin> = {
  description: "a key",
  status: "found",
  hint: "Log in.",
  credentials: { KEY: "made-up" },
  settings: { REGION: "north" },
  secrets: ["made-up"],
  files: ["/a"],
  stateDirs: ["/b"],
  ...provider,
  warnings: [{ kind: "mine", message: "Careful." }],
};

export const adapter: Required<PluginAdapter> = {
  name: "mine",
  command: ["mine", "--quiet"],
  installDirs: ["~/.local/bin"],
  installHint: "Install it.",
  versionArgs: ["--version"],
  oldestVersion: "1.2.3",
  stopSignal: "SIGINT",
  supports: ["write", "resume", "cost", "images"],
  maxPromptLength: Number.POSITIVE_INFINITY,
  maxPromptBytes: Number.POSITIVE_INFINITY,
  env: { A: "b" },
  loginEnv: ["KEY"],
  stateDirs: ["/a"],
  ...provider,
  login: () => login,
  probeSandbox() {},
  plan: () => launch,
  scripted: () => ({ env: {} }),
};
