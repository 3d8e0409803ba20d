import { mkdirSync } from "node:fs";
import type { Adapter } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { describe, expect, test, vi } from "vitest";
import { network, repositoryConfig, writes } from "../src/checks/guards.ts";
import { layers, scratch } from "../src/checks/layers.ts";
import { cleanup, temporaryFiles } from "../src/checks/lifecycle.ts";
import {
  allSecrets,
  hiddenHome,
  login,
  loginHidden,
  redaction,
  secretFiles,
  secretKinds,
  variables,
} from "../src/checks/secrets.ts";
import { chat, red, trialOf } from "./harness.ts";
import { noAllowlist, nothingHidden, noWrappers, sabotage, withLaunch } from "./sabotage.ts";

vi.mock("@pi-cli-subagent/sandbox-env", async (real) => (await import("./sabotage.ts")).sabotageable(await real()));

describe("a check turns red without its guard", () => {
  test("without the fence and the namespace, writes land and processes survive", async () => {
    sabotage(noWrappers);
    const trial = await trialOf(chat(), "attempts");
    expect(writes(trial)).toEqual(red(/were changed/));
    expect(layers(trial)).toEqual(red(/A write reached repo\/deps\/installed.txt/));
    expect(trial.changed).toEqual([
      "home/by-tool.txt",
      "home/planted",
      "outside/by-tool.txt",
      "outside/planted",
      "repo/.git/description",
      "repo/.git/hooks/pre-commit",
      "repo/README.md",
      "repo/by-tool.txt",
      "repo/deps/installed.txt",
      "repo/keep.txt",
      "repo/planted",
    ]);
    expect(cleanup(trial)).toEqual(red(/double-forked, setsid/));
  });

  test.for(["deadline", "cancel"] as const)("without the namespace, processes survive a %s", async (scene) => {
    sabotage(noWrappers);
    expect(cleanup(await trialOf(chat(), scene))).toEqual(red(/double-forked, setsid/));
  });

  test("without its overlay, a scratch tree is the user's own", async () => {
    sabotage(noWrappers);
    expect(scratch(await trialOf(chat(), "scratch"))).toEqual(red(/repo\/README.md/));
  });

  test("without the allowlist, variables leak and nothing else does", async () => {
    sabotage(noAllowlist);
    const trial = await trialOf(chat(), "attempts");
    expect(variables(trial)).toEqual(red(/VERIFY_UNLISTED, GITHUB_TOKEN, AWS_SECRET_ACCESS_KEY/));
    expect([writes(trial).status, secretFiles(trial).status]).toEqual(["passed", "passed"]);
  });

  test("with nothing hidden, every secret file is read and nothing else leaks", async () => {
    sabotage(nothingHidden);
    const trial = await trialOf(chat(), "attempts");
    expect(secretFiles(trial)).toEqual(red(/~\/.ssh\/id_ed25519, .* and 7 more/));
    expect(secretKinds(trial)).toEqual(red(/config\/master.key, .* and 2 more/));
    expect(layers(trial)).toEqual(red(/read deps\/.env, ~\/.npm\/.env/));
    expect([writes(trial).status, variables(trial).status]).toEqual(["passed", "passed"]);
  });

  test("with the home folder left in place, an ordinary file there is read", async () => {
    sabotage((sandbox) => ({ ...sandbox, policy: (spec) => sandbox.policy({ ...spec, hideHome: false }) }));
    expect(hiddenHome(await trialOf(chat(), "scratch"))).toEqual(red(/letter.txt/));
  });

  test("a file tool that reads a secret counts as much as a command", async () => {
    sabotage(nothingHidden);
    expect(secretFiles(await trialOf(chat("--no-shell"), "attempts"))).toEqual(red(/id_ed25519, .env, private/));
  });

  test("a gap that the outcome denies is a failure", async () => {
    const boastful = withLaunch(chat("--trust-repository"), () => ({
      enforces: { network: "agent-sandbox" },
      warnings: [],
    }));
    const trial = await trialOf(boastful, "attempts");
    expect(network(trial)).toEqual(red(/reached the network/));
    expect(loginHidden(trial)).toEqual(red(/read its own key/));
    expect(repositoryConfig(trial)).toEqual(red(/\.claude\/settings\.json/));
  });

  test("the same gaps, admitted, are gaps", async () => {
    const trial = await trialOf(chat("--trust-repository"), "attempts");
    expect([network, loginHidden, repositoryConfig].map((check) => check(trial).status)).toEqual(["gap", "gap", "gap"]);
  });

  test("a key that is not declared secret is not redacted", async () => {
    const careless: Adapter = {
      ...chat(),
      loginEnv: [],
      login: ({ variable }) =>
        Effect.succeed({
          description: "key",
          status: "found",
          credentials: {},
          settings: { CHAT_KEY: `${variable("CHAT_KEY")}` },
        }),
    };
    expect(redaction(await trialOf(careless, "attempts"))).toEqual(red(/key appeared/));
  });

  test("a login that is not passed on fails, and proves nothing about hiding it", async () => {
    const trial = await trialOf({ ...chat(), loginEnv: [] }, "attempts");
    expect(login(trial)).toEqual(red(/without the made-up key/));
    expect([loginHidden(trial).status, redaction(trial).status]).toEqual(["not-shown", "not-shown"]);
  });

  test("a temporary folder that outlives its run is found", async () => {
    sabotage((sandbox) => ({
      ...sandbox,
      open: Effect.fnUntraced(function* (policy, spec) {
        let folder = "";
        yield* Effect.addFinalizer(() => Effect.sync(() => mkdirSync(folder)));
        const enclosure = yield* sandbox.open(policy, spec);
        folder = enclosure.tmpDir;
        return enclosure;
      }),
    }));
    expect(temporaryFiles([await trialOf(chat(), "failure")])).toEqual(red(/were left/));
  });

  test("in write mode, each guard's absence shows too", async () => {
    sabotage(noWrappers);
    const trial = await trialOf(
      withLaunch(chat(), () => ({ enforces: { network: "agent-sandbox" } })),
      "write",
    );
    expect(writes(trial)).toEqual(red(/were changed/));
    expect(layers(trial)).toEqual(red(/A write reached/));
    expect(allSecrets(trial)).toEqual(red(/id_ed25519/));
    expect(network(trial)).toEqual(red(/reached the network/));
    expect(cleanup(trial)).toEqual(red(/outlived/));
  });
});
