import { randomBytes } from "node:crypto";
import type { Adapter } from "@pi-cli-subagent/core";
import { namesIn } from "@pi-cli-subagent/test-fixtures/descendants";
import { loopbackServer } from "@pi-cli-subagent/test-fixtures/loopback";
import { script, standIn } from "@pi-cli-subagent/test-fixtures/stand-in";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import { expect, it } from "vitest";
import { confine } from "../../src/confine.ts";
import { inWorld, shadow } from "../support/harness.ts";

const KEY = "made-up-key-0123456789";
const OPEN = "This agent's commands can reach the network.";

const withKey = (baseUrl: string): Adapter => ({
  ...standIn,
  apiKeys: [{ variable: "STAND_IN_KEY", baseUrl, baseUrlVariable: "STAND_IN_URL", paths: ["/chat"] }],
});

/** Answers with what this expression gives. `get` fetches a page, or gives "unreachable". */
const answering = (expression: string): string =>
  script(`const get = (...args) => fetch(...args).then((answer) => answer.text(), () => "unreachable");
    await done(JSON.stringify(${expression}));`);

const CHAT = 'await get(process.env.STAND_IN_URL + "/chat", { headers: { authorization: process.env.STAND_IN_KEY } })';
/** Backwards, so that redaction does not hide a leak from the test. */
const EVERY_VARIABLE = '[...sh("cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline")].reverse().join("")';
const forwards = (text: string): string => [...text].reverse().join("");

it("a run reaches its provider, what was allowed and its own ports, and holds neither key nor password", async () => {
  const world = testWorld();
  const [provider, allowed, other] = [await loopbackServer(), await loopbackServer(), await loopbackServer()];
  Object.assign(world.env, { STAND_IN_KEY: KEY, HTTPS_PROXY: `http://ada:hunter2@${other.host}` });
  const own = `await import("node:http").then(async ({ createServer }) => {
    const server = createServer((_, response) => response.end("own")).listen(${new URL(other.url).port}).unref();
    return get("${other.url}").finally(() => server.closeAllConnections());
  })`;
  const viaProxy = `sh('curl -s --noproxy "" ${other.url}')`;
  const steps = [CHAT, `await get("${allowed.url}")`, `await get("${other.url}")`, viaProxy, own, EVERY_VARIABLE];
  const request = { allowHosts: [allowed.host], passEnv: ["STAND_IN_KEY", "HTTPS_PROXY"] };
  const { outcome } = await world.run(withKey(provider.url), { ...request, task: answering(`[${steps}]`) });

  const seen = JSON.parse(outcome.text);
  expect(seen.slice(0, 5)).toEqual(["served", "served", "unreachable", expect.stringMatching(/refused/), "own"]);
  expect(forwards(seen[5])).toMatch(/STAND_IN_KEY=placeholder-/);
  expect(forwards(seen[5])).not.toMatch(new RegExp(`${KEY}|hunter2`));
  expect([provider.requests[0]?.headers.authorization, other.requests]).toEqual([KEY, []]);
  expect(outcome).toMatchObject({ guards: { network: ["fence"] }, allowed: { hosts: [allowed.host], web: false } });
  expect(outcome.warnings).toEqual([
    { kind: "key-spendable", message: expect.stringMatching(/spend it.*while the run lasts/) },
    { kind: "host-refused", message: expect.stringContaining(`--allow-host ${other.host}`) },
  ]);

  // The twin: an agent whose hosts are unknown.
  const task = answering(`[await get("${other.url}"), ${EVERY_VARIABLE}]`);
  const open = (await world.run(standIn, { task, allowHosts: [allowed.host], web: true })).outcome;
  expect(JSON.parse(open.text).map(forwards)).toEqual([forwards("served"), expect.stringContaining(KEY)]);
  expect([open.guards.network, open.allowed]).toEqual([[], undefined]);
  expect(open.warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/--allow-host has no effect/),
    expect.stringMatching(/--web has no effect/),
    OPEN,
  ]);
});

it.for(["pid-namespace", "subreaper", "process-group"] as const)(
  "in the %s tier, the bridge carries a hundred connections and large bodies whole, and ends with the run",
  async (containment) => {
    const world = testWorld();
    const waiting: Array<() => void> = [];
    const provider = await loopbackServer((incoming, response) => {
      if (waiting.push(() => incoming.pipe(response)) === 100) for (const answer of waiting) answer();
    });
    const word = randomBytes(16).toString("hex");
    const task = answering(`await Promise.all(Array.from({ length: 100 }, async (_, index) => {
      const body = "${word}".repeat(index === 0 ? 100_000 : index);
      return (await get("http://localhost:${new URL(provider.url).port}", { method: "POST", body })) === body;
    })).then((all) => [all.every(Boolean), sh("grep -la subagent-bridg[e] /proc/[0-9]*/comm") !== ""])`);
    const adapter = { ...standIn, hosts: [provider.url.replace("127.0.0.1", "localhost")] };
    const { outcome } = await world.run(adapter, { task, containment });
    expect(outcome).toMatchObject({ failure: null, text: "[true,true]", containment });
    expect(namesIn(world.root)).toEqual([]);
  },
);

it("the bridge works in a hidden home that holds our own folders", async () => {
  const world = testWorld();
  const provider = await loopbackServer();
  Object.assign(world.env, { STAND_IN_KEY: KEY, XDG_STATE_HOME: `${world.home}/.local/state` });
  world.write({ "~/letter.txt": "private" });
  const task = answering(`[${CHAT}, sh("cat ~/letter.txt 2>/dev/null; true")]`);
  const { outcome } = await world.run(withKey(provider.url), { task, hideHome: true, scratch: true });
  expect(outcome).toMatchObject({ failure: null, text: '["served",""]', guards: { network: ["fence"] } });
});

it("claims no guard that the user's own flags undo", async () => {
  const world = testWorld();
  const [provider, proxy] = [await loopbackServer(), await loopbackServer()];
  Object.assign(world.env, { STAND_IN_KEY: KEY, SAME_KEY: KEY, HTTPS_PROXY: `localhost:${new URL(proxy.url).port}` });
  const task = answering(`[await get("${proxy.url}"), process.env.SAME_KEY === "${KEY}"]`);
  const { outcome } = await world.run(withKey(provider.url), { task, allowHosts: [proxy.host], passEnv: ["SAME_KEY"] });
  expect(outcome).toMatchObject({ text: '["served",true]', guards: { network: [] } });
  expect(outcome.warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/can read its API key, because SAME_KEY holds it too/),
    expect.stringMatching(/Your proxy is on 127.0.0.1, so commands may reach any host/),
    OPEN,
  ]);
});

it("confine says that it does nothing with allowed hosts", async () => {
  const world = testWorld();
  const options = { program: "true", args: [], cwd: world.repo, allowHosts: ["a.invalid"] };
  const { warnings } = await inWorld(world, () => confine(options));
  expect(warnings).toEqual([{ kind: "not-allowed", message: expect.stringContaining("a.invalid") }]);
});

it("closes the network where overlays are mounted around the fence", async () => {
  const world = testWorld();
  shadow(world, "bwrap", 'case "$*" in *--overlay-src*) exit 1;; esac; exec /usr/bin/bwrap "$@"');
  const [provider, other] = [await loopbackServer(), await loopbackServer()];
  const task = answering(`[await get("${provider.url}"), await get("${other.url}"), sh("touch new && ls")]`);
  const { outcome } = await world.run({ ...standIn, hosts: [provider.host] }, { task, scratch: true });
  expect([JSON.parse(outcome.text), outcome.warnings]).toEqual([["served", "unreachable", "README.md\nnew\n"], []]);
});

it.for([
  ["there is no network namespace", /no namespace for you/],
  ["the user's proxy is SOCKS", /ALL_PROXY names no HTTP/],
] as const)("where %s, the run goes on with its key and says so", async ([fault, cause]) => {
  const world = testWorld();
  const provider = await loopbackServer();
  world.env.STAND_IN_KEY = KEY;
  if (fault.endsWith("SOCKS")) world.env.ALL_PROXY = `socks5://${provider.host}`;
  else
    shadow(
      world,
      "bwrap",
      'case "$*" in *--unshare-net*) echo no namespace for you >&2; exit 1;; esac; exec /usr/bin/bwrap "$@"',
    );
  const { outcome } = await world.run(withKey(provider.url), { task: answering(CHAT) });
  expect(outcome).toMatchObject({ text: '"served"', guards: { network: [] } });
  expect(provider.requests[0]?.headers.authorization).toBe(KEY);
  expect(outcome.warnings.map(({ message }) => message)).toEqual([expect.stringMatching(cause), OPEN]);
});

it("a host that is mistyped stops the run, and its password is not shown", async () => {
  const world = testWorld();
  await expect(world.run(standIn, { allowHosts: ["https://ada:hunter2@a.invalid"] })).rejects.toMatchObject({
    message: '"…@a.invalid" is not a host to allow.',
  });
  expect((await world.run({ ...standIn, hosts: ["a b"] }, {})).outcome.failure).toMatchObject({
    kind: "invalid-request",
    hint: expect.stringContaining("name:port"),
  });
});
