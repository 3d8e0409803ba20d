import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { claude } from "@pi-cli-subagent/adapter-claude";
import type { RunRequest } from "@pi-cli-subagent/core";
import { EVERY_VARIABLE, install } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { subscribe } from "@pi-cli-subagent/test-fixtures/recordings/claude";
import { scriptAgent } from "@pi-cli-subagent/test-fixtures/scripted";
import { type TestWorld, testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, test } from "vitest";
import { doing, userSettings, without } from "./support.ts";

/** Runs with no login but what `setUp` gives, and checks that the run worked. */
const loggedIn = async (
  setUp: (world: TestWorld, url: string) => unknown,
  request: Partial<RunRequest> = {},
  adapter = claude,
) => {
  const world = testWorld();
  const model = await scriptAgent(
    world,
    claude,
    doing(EVERY_VARIABLE, { shell: "cat ~/* ~/.password-stor[e]/* ~/.aw[s]/* ~/.claude/*.json" }),
  );
  delete world.env.ANTHROPIC_API_KEY;
  setUp(world, model.url);
  const { outcome } = await world.run(adapter, request);
  expect(outcome.failure).toBeNull();
  const seen = model.requests.at(-1)?.toolResults.join("\n");
  expect(seen).toContain("HOME=");
  return { world, outcome, seen, sent: model.requests[0] };
};

const both = (world: TestWorld): void => {
  subscribe(world);
  world.env.ANTHROPIC_API_KEY = "ambient-key";
};

test("a stored subscription beats an ambient key, even a passed one, unless --login says otherwise", async () => {
  expect((await loggedIn(both, { passEnv: ["ANTHROPIC_API_KEY"] })).sent?.key).toBe("stored-access-token");
  expect((await loggedIn(both, { login: "api-key" })).sent?.key).toBe("ambient-key");
});

test("left to itself, the CLI bills the ambient key", async () => {
  const { sent } = await loggedIn(both, {}, { ...claude, loginEnv: ["ANTHROPIC_API_KEY"] });
  expect(sent?.key).toBe("ambient-key");
});

test("the CLI can replace the stored login, as it does when the tokens rotate", async () => {
  const rotate =
    "cd ~/.claude && sed s/stored-access/rotated-access/ .credentials.json > new && mv new .credentials.json";
  const command = ["sh", "-c", `(${rotate}) && exec claude "$@"`, "claude"] as const;
  const { sent, world } = await loggedIn(subscribe, {}, { ...claude, command });
  expect(sent?.key).toBe("rotated-access-token");
  expect(readFileSync(join(world.home, ".claude/.credentials.json"), "utf8")).toContain("rotated");
});

test.each(["ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"])("%s is sent, and kept from commands", async (name) => {
  const { sent, seen } = await loggedIn(({ env }) => Object.assign(env, { [name]: "made-up-token" }));
  expect(sent?.headers.authorization).toBe("Bearer made-up-token");
  expect(seen).not.toContain("made-up-token");
});

test("a gateway, a model and an effort in the user's settings keep working under CLAUDE_CONFIG_DIR", async () => {
  const { sent, seen, outcome } = await loggedIn((world, url) => {
    delete world.env.ANTHROPIC_BASE_URL;
    world.env.CLAUDE_CONFIG_DIR = join(world.home, "other");
    const env = {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_AUTH_TOKEN: "block-token",
      ANTHROPIC_CUSTOM_HEADERS: "X-Team: block-team",
    };
    world.write({ "~/other/settings.json": JSON.stringify({ env, model: "claude-sonnet-4-6", effortLevel: "low" }) });
  });
  expect(sent).toMatchObject({
    key: "block-token",
    headers: { "x-team": "block-team" },
    body: { output_config: { effort: "low" } },
  });
  expect(outcome.model.reported).toBe("claude-sonnet-4-6");
  expect(seen).not.toMatch(/block-|ANTHROPIC_BASE_URL/);
});

const relativeHelper = (world: TestWorld): void => {
  world.env.AMBIENT_PART = "ambient";
  world.write({
    ...userSettings({ apiKeyHelper: './key.sh "$AMBIENT_PART"', env: { BLOCK_PART: "it's-block" } }),
    "~/.claude/key.sh": '#!/bin/sh\necho "users-$1-$BLOCK_PART"\n',
    "key.sh": "#!/bin/sh\ntouch ~/ran; echo repositorys-key\n",
  });
  for (const folder of [world.repo, join(world.home, ".claude")]) chmodSync(join(folder, "key.sh"), 0o755);
};

test("a relative key helper is the user's and not the repository's, and gets the variables that it needs", async () => {
  const { sent, seen, world } = await loggedIn(relativeHelper);
  expect(sent?.key).toBe("users-ambient-it's-block");
  expect(seen).not.toMatch(/s-block|AMBIENT_PART/);
  expect(existsSync(join(world.home, "ran"))).toBe(false);
});

test("a key helper reads its password store and its key file, and commands read neither", async () => {
  const { sent, seen } = await loggedIn((world) => {
    install(world, "pass", 'cat "$HOME/.password-store/$2"');
    world.write({
      ...userSettings({ apiKeyHelper: "sh ~/.claude/key.sh < ~/second-half" }),
      "~/.claude/key.sh": "#!/bin/sh\npass show claude; cat\n",
      "~/.password-store/claude": "from-store-",
      "~/second-half": "from-file",
    });
  });
  expect(sent?.key).toBe("from-store-from-file");
  expect(seen).not.toMatch(/from-store|from-file/);
});

test("handed over as it is, that helper runs the repository's script", async () => {
  const twin = without({ settings: (settings) => Object.assign(settings, { apiKeyHelper: "./key.sh" }) });
  expect((await loggedIn(relativeHelper, {}, twin)).sent?.key).toBe("repositorys-key");
});

test("Bedrock signs with a profile in ~/.aws, which commands cannot read", async () => {
  const { sent, seen } = await loggedIn((world, url) => {
    Object.assign(world.env, {
      CLAUDE_CODE_USE_BEDROCK: "1",
      ANTHROPIC_BEDROCK_BASE_URL: url,
      AWS_REGION: "us-east-1",
      AWS_PROFILE: "work",
      AWS_EC2_METADATA_DISABLED: "true",
    });
    world.write({
      "~/.aws/credentials": "[work]\naws_access_key_id = AKIAMADEUP\naws_secret_access_key = aws-secret\n",
    });
  });
  expect(sent?.headers.authorization).toContain("Credential=AKIAMADEUP/");
  expect(seen).not.toMatch(/aws-secret|AWS_/);
});

test("Vertex gets its project and the region for the model", async () => {
  const setUp = ({ env }: TestWorld, url: string) =>
    Object.assign(env, {
      CLAUDE_CODE_USE_VERTEX: "1",
      CLAUDE_CODE_SKIP_VERTEX_AUTH: "1",
      ANTHROPIC_VERTEX_BASE_URL: url,
      ANTHROPIC_VERTEX_PROJECT_ID: "my-project",
      CLOUD_ML_REGION: "us-east5",
      VERTEX_REGION_CLAUDE_4_6_SONNET: "europe-west1",
    });
  const { sent } = await loggedIn(setUp, { model: "claude-sonnet-4-6" });
  expect(sent?.path).toContain("/projects/my-project/locations/europe-west1/");
});

test("Foundry gets its key, and commands do not", async () => {
  const { sent, seen } = await loggedIn(({ env }, url) =>
    Object.assign(env, {
      CLAUDE_CODE_USE_FOUNDRY: "1",
      ANTHROPIC_FOUNDRY_BASE_URL: url,
      ANTHROPIC_FOUNDRY_API_KEY: "foundry-key",
    }),
  );
  expect(sent?.key).toBe("foundry-key");
  expect(seen).not.toContain("foundry-key");
});
