import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";
import { confined, inWorld, policyOf, unguarded } from "./support/harness.ts";

/** Each file holds its own name, so that what a script prints is the list of what it could read. */
const plant = (names: ReadonlyArray<string>, before = ""): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, `${before}<${name}>\n`]));
const read = (names: ReadonlyArray<string>): string => `cat ${names.join(" ")} 2>/dev/null`;
const seen = (output: string): ReadonlyArray<string> => [...output.matchAll(/<(.*)>/g)].map(([, name]) => `${name}`);

it("a project's ignored secrets are hidden by kind, and its other files are not", async () => {
  const secrets = [
    "prod.env",
    ".dev.vars",
    "infra/terraform.tfvars",
    "config/master.key",
    ".claude/settings.local.json",
  ];
  const plain = ["tracked.key", "new/secrets.json", "target/test.key", "public.pem", "notes.log"];
  const world = testWorld(plant(["tracked.key"]));
  world.commit({ ".gitignore": "*.tfvars\n*.key\n*.pem\n*.log\n.claude\ntarget\n" });
  world.write({ ...plant([...secrets, ...plain]), ...plant(["tls.pem"], "-----BEGIN PRIVATE KEY-----\n") });
  const all = [...secrets, "tls.pem", ...plain];
  expect(seen(unguarded(world, read(all)))).toEqual(all);
  for (const layered of [true, false]) expect(seen(await confined(world, read(all), { layered }))).toEqual(plain);
});

it("an ignored .npmrc loses its logins and keeps its settings, however it was saved", async () => {
  const variable = `//b.test/:_authToken=\${NPM_TOKEN}`;
  const lines = ["node-linker=hoisted", "//a.test/:_authToken=sentinel", "; _password = sentinel", variable];
  const text = [...lines, "registry=https://ada:sentinel@a.test/"].join("\r\n");
  const world = testWorld({ ".gitignore": ".npmrc\n.yarnrc.yml\n" });
  world.write({ ".npmrc": text, "wide/.npmrc": Buffer.from(`\ufeff${text}`, "utf16le"), "plain/.npmrc": "a=b\n" });
  world.write({ ".yarnrc.yml": 'nodeLinker: pnp\nnpmAuthToken: "sentinel"\n' });
  const kept = ["node-linker=hoisted", variable, "registry=https://a.test/"];
  for (const layered of [true, false]) {
    const output = await confined(world, "cat .npmrc wide/.npmrc plain/.npmrc .yarnrc.yml", { layered });
    expect(output.trim().split(/[\r\n]+/)).toEqual([...kept, ...kept, "a=b", "nodeLinker: pnp"]);
  }
  expect(await confined(world, "cat .npmrc 2>/dev/null", { layered: true, denyRead: [".npmrc"] })).toBe("");
});

it("profiles, histories, fragments, logins, conversations and other projects' .env files are hidden at home", async () => {
  const secrets = [
    ...[".mozilla/firefox/a/cookies.sqlite", ".config/google-chrome/Default/Cookies", ".local/share/fish/fish_history"],
    ...[".sqlite_history", ".zshrc.local", ".cursor/mcp.json", ".local/share/com.vercel.cli/auth.json"],
    ...[".config/unheard-of/credentials.json", ".claude/shell-snapshots/a.sh", ".claude/projects/a/b.jsonl"],
    ...[".codex/sessions/a.jsonl", ".codex/state_5.sqlite-wal", "code/other/.env", "code/other/api/prod.env"],
  ].map((name) => `~/${name}`);
  const plain = ["~/.claude/plans/a.md", "~/code/other/.env.example", "~/.cargo/env", "~/.config/unheard-of/theme"];
  const world = testWorld();
  world.write({ ...plant([...secrets, ...plain]), ...plant(["~/work/keys.sh"], "export API_KEY=") });
  world.write({ "~/.zshrc": '. "$HOME/.cargo/env"\n[ -f ~/work/keys.sh ] && source ~/work/keys.sh\n' });
  const all = [...secrets, "~/work/keys.sh", ...plain];
  expect(seen(unguarded(world, read(all)))).toEqual(all);
  expect(seen(await confined(world, read(all)))).toEqual(plain);
});

it("an agent's folder that holds the run's own still hides its conversations and its login", async () => {
  const world = testWorld();
  const names = ["~/.codex/sessions/a", "~/.codex/auth.json", "~/.codex/worktrees/one/a"];
  world.write(plant(names));
  expect(seen(await confined(world, read(names), { cwd: "~/.codex/worktrees/one" }))).toEqual(names.slice(2));
});

it("the search of other projects adds at most 24 mounts", async () => {
  const world = testWorld();
  world.write(plant(Array.from({ length: 40 }, (_, index) => `~/code/${index}/.env`)));
  expect((await policyOf(world)).hidden.filter(({ path }) => path.endsWith(".env"))).toHaveLength(24);
});

it("git's configuration loses keys and spelled-out passwords, and still parses", async () => {
  const world = testWorld();
  const config = [
    "[openai] apikey = sentinel",
    '[credential]\nhelper = "!f() { echo password=sentinel; }; f"\nhelper = cache',
    "[user]\nsigningkey = ABC\n# api-token = sentinel",
  ];
  world.write({ "~/.gitconfig": config.join("\n") });
  expect(unguarded(world, "cat ~/.gitconfig").match(/sentinel/g)).toHaveLength(3);
  expect(await confined(world, "grep sentinel ~/.gitconfig; git config --global --list")).toBe(
    "credential.helper=cache\nuser.signingkey=ABC\n",
  );
});

it("allowRead opens a project's secret by its own name, and never a login, our state or a denied path", async () => {
  const world = testWorld({ ".gitignore": "*.key\n.env*\n" });
  const opened = [".env", "config/test.key", "~/code/other/.env"];
  const refused = ["~/.ssh/id", "~/.codex/.env", "~/.codex/sessions/a", "~/.cursor/mcp.json", ".env.denied"];
  const closed = [...refused, "~/.local/state/subagent/runs/a", "config/master.key", "~/code/linked/.env"];
  world.write(plant([...opened, ...closed]));
  symlinkSync(join(world.home, "code/linked/.env"), join(world.repo, "committed"));
  world.commit({});
  const spec = { allowRead: [...opened, ...closed.slice(0, -2), "config", "committed"], denyRead: [".env.denied"] };
  expect(seen(await confined(world, read([...opened, ...closed]), { ...spec, layered: true }))).toEqual(opened);
  const { warnings, hiddenGlobs } = await policyOf(world, spec);
  expect(warnings.map(({ kind }) => kind)).toEqual(Array(7).fill("allow-read"));
  expect(hiddenGlobs).not.toContain("**/.env");
});

it("a secret of any kind cannot be attached from another project", async () => {
  const world = testWorld();
  world.write(plant(["../other/master.key"]));
  const policy = await policyOf(world);
  await expect(inWorld(world, ({ read }) => read(policy, "../other/master.key", 100))).rejects.toThrow(/is hidden/);
});
