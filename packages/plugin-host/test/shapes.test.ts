import { existsSync } from "node:fs";
import { join } from "node:path";
import { type PluginAdapter, type PluginLaunch, type PluginLogin, toAdapter } from "@pi-cli-subagent/plugin-host";
import { adapter, launch, login } from "@pi-cli-subagent/test-fixtures/every-field";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import * as Result from "effect/Result";
import { expect, test } from "vitest";
import { readLaunch, readLogin, readPlugin } from "../src/shapes.ts";

const readAdapter = (value: unknown) => readPlugin({ apiVersion: 1, name: "ours", adapters: [value] });
const problemOf = (result: Result.Result<unknown, string>) => (Result.isFailure(result) ? result.failure : null);

test.each([
  ["adapter", readAdapter, adapter, ["name", "command", "plan"]],
  ["login", readLogin, login, ["description"]],
  ["launch", readLaunch, launch, ["talk"]],
])("every field that the type of a plugin's %s allows is accepted, set or undefined", (_, read, whole, required) => {
  expect(problemOf(read(whole))).toBeNull();
  const unset = Object.entries(whole).map(([name, value]) => [name, required.includes(name) ? value : undefined]);
  expect(problemOf(read(Object.fromEntries(unset)))).toBeNull();
  for (const name of Object.keys(whole)) expect(problemOf(read({ ...whole, [name]: Symbol() }))).toContain(name);
});

test("every field of a plugin's adapter reaches core", () => {
  const bridged = Object.entries(adapter).map(([name, value]) => [
    name,
    typeof value === "function" ? expect.any(Function) : value,
  ]);
  expect(toAdapter(adapter)).toEqual(Object.fromEntries(bridged));
});

test("an oldest version that is no version is refused", () => {
  expect(problemOf(readAdapter({ ...adapter, oldestVersion: "latest" }))).toMatch(/such as 1\.2\.3.*oldestVersion/);
});

test("the empty files that a plugin names as litter are removed", async () => {
  const world = testWorld(null);
  const [litter, kept] = [join(world.home, "state/empty"), join(world.home, "state/kept")];
  const plan: PluginAdapter["plan"] = () => ({
    args: [litter, kept],
    litter: [litter],
    async *talk({ exit }) {
      await exit();
      yield { type: "finished", text: "Done." };
    },
  });
  const mine = toAdapter({ name: "mine", command: ["touch"], stateDirs: [join(world.home, "state")], plan });
  world.write({ "~/state/earlier": "" });
  expect((await world.run(mine, {})).outcome.failure).toBeNull();
  expect([existsSync(litter), existsSync(kept)]).toEqual([false, true]);
});

test("an adapter, a login and a launch may be instances of classes", async () => {
  class MyLogin implements PluginLogin {
    description = "a key";
    get credentials() {
      return { KEY: "made-up-key-0123456789" };
    }
  }
  class MyLaunch implements PluginLaunch {
    readonly #word = "hello";
    get env() {
      return { WORD: this.#word };
    }
    async *talk({ lines }: Parameters<PluginLaunch["talk"]>[0]) {
      for await (const text of lines) yield { type: "finished" as const, text: `${text} ${this.#word}` };
    }
  }
  class MyAdapter implements PluginAdapter {
    name = "mine";
    command = ["sh", "-c", 'echo "$WORD" "$KEY"'] as const;
    login() {
      return new MyLogin();
    }
    plan() {
      return new MyLaunch();
    }
  }
  expect(problemOf(readAdapter(new MyAdapter()))).toBeNull();
  const { outcome } = await testWorld(null).run(toAdapter(new MyAdapter()), {});
  expect(outcome).toMatchObject({ failure: null, text: expect.stringMatching(/^hello \S*redacted\S* hello$/i) });
});
