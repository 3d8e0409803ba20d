import { join } from "node:path";
import { type Launch, type Run, RunError, type RunHost } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { strictFormat } from "../answer/strict.ts";
import { readConfig, readImposed } from "../config.ts";
import { passedKeyWarnings } from "../login/openai.ts";
import { startsHelper } from "../login/provider.ts";
import { conversation } from "../output/talk.ts";
import { checkManaged, checkPreset, environmentsOff } from "./bypasses.ts";
import { commandEnv } from "./command-env.ts";
import { effortWarnings } from "./effort.ts";
import { guards } from "./guards.ts";
import { environmentWarnings } from "./macos.ts";
import { mcpServersOff } from "./mcp.ts";
import { chooseNetwork, confirmNetwork } from "./network.ts";
import { checkPlatform } from "./probe.ts";
import { testedProfile } from "./profile.ts";
import { chooseSearch } from "./search.ts";
import { writeStartUp } from "./start-up.ts";
import { overrideArgs } from "./toml.ts";

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** Codex makes these in a writable folder, to mount them read-only, and leaves them if it is stopped in a command. */
export const PLACEHOLDERS = [".agents", ".aws", ".codex"];

export const plan = Effect.fnUntraced(function* (run: Run, host: RunHost): Effect.fn.Return<Launch, RunError> {
  yield* checkPlatform(host);
  yield* checkPreset(host);
  if (run.resume !== undefined && !UUID.test(run.resume)) {
    // Codex takes anything else for a name, and may start a new conversation if it knows none by it.
    const message = `${JSON.stringify(run.resume)} is not the id of a Codex session.`;
    return yield* new RunError({ kind: "invalid-request", message, hint: "Start a new run with the whole task." });
  }
  const config = yield* readConfig(host);
  const imposed = yield* readImposed(host, config);
  const network = yield* chooseNetwork(host, config, imposed);
  const hasLoopback = network.proxy !== undefined;
  const search = yield* chooseSearch(run, host, config, imposed);
  const environment = commandEnv(host, config, hasLoopback ? yield* writeStartUp(host, network.hosts) : undefined);
  const sandbox = yield* testedProfile(host, config, network.proxy);
  const overrides = {
    ...guards(host.policy, config, hasLoopback),
    ...sandbox.profile.values,
    web_search: search.mode,
    shell_environment_policy: environment.policy,
    mcp_servers: yield* mcpServersOff(host, config),
  };
  yield* checkManaged(config.managed, imposed, overrides);

  const format = run.schema && strictFormat(run.schema);
  const schemaFile = format && (yield* host.writeFile("schema.json", JSON.stringify(format.schema)));
  // Our own names, because Codex splits this argument at commas.
  const images = yield* Effect.forEach(run.images, ({ mediaType, bytes }, index) =>
    host.writeFile(`image-${index + 1}.${mediaType.slice("image/".length)}`, bytes),
  );
  const { talk, usageSoFar, needsRetest } = conversation(run.prompt, config.home, {
    login: host.login,
    isFollowUp: run.resume !== undefined,
    maySearch: search.isOn,
    readAnswer: format?.read,
  });
  return {
    args: [
      ...["exec", "--json", "--skip-git-repo-check", "--ignore-rules", "-C", host.policy.cwd],
      ...overrideArgs(overrides),
      ...(run.model === undefined ? [] : ["-m", run.model]),
      ...(run.effort === undefined ? [] : overrideArgs({ model_reasoning_effort: run.effort })),
      ...(schemaFile === undefined ? [] : ["--output-schema", schemaFile]),
      ...(run.resume === undefined ? [] : ["fork", run.resume]),
      ...images.map((path) => `--image=${path}`),
      "-",
    ],
    // A helper runs outside the sandbox, in Codex's own folder, where `python -m` or `npx` would find a planted file.
    cwd: startsHelper(config) ? "/" : undefined,
    access: yield* environmentsOff(host, config.home),
    litter: host.policy.mode === "write" ? PLACEHOLDERS.map((name) => join(host.policy.root, name)) : [],
    enforces: { writes: "agent-sandbox", secretFiles: "agent-sandbox", network: "agent-sandbox" },
    allows: { hosts: network.hosts, web: search.isOn },
    warnings: [
      ...sandbox.warnings,
      ...network.warnings,
      ...search.warnings,
      ...(yield* environmentWarnings(host, config, sandbox.profile)),
      ...environment.warnings,
      ...passedKeyWarnings(host),
      ...(yield* effortWarnings(run, host, config)),
    ],
    talk,
    usageSoFar,
    confirm: Effect.gen(function* () {
      yield* confirmNetwork(host, config, hasLoopback);
      if (needsRetest()) yield* sandbox.retest;
    }),
  };
});
