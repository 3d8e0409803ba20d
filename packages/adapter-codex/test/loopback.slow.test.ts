import { codex } from "@pi-cli-subagent/adapter-codex";
import { EVERY_VARIABLE, install, WORLDS } from "@pi-cli-subagent/test-fixtures/guard-tools";
import { scriptedModel } from "@pi-cli-subagent/test-fixtures/scripted";
import { testWorld } from "@pi-cli-subagent/test-fixtures/world";
import type { ScriptedModel } from "@pi-cli-subagent/verify";
import { describe, expect, test } from "vitest";
import { doing, MODES, nativeCodex, play, playIn, withArgs } from "./support.ts";

const OWN_PORT = `const { execFile, execFileSync } = require("node:child_process");
console.log(String(execFileSync("echo", ["child-ran"])));
const server = require("node:http").createServer((_, response) => response.end("own-port")).listen(0, "127.0.0.1", () =>
  execFile("curl", ["-s", "http://localhost:" + server.address().port], (_, text) => { console.log(text); server.close(); }));`;

/** Asks for our server directly, and then through each port that listens in the sandbox, as Codex's proxy does. */
const reaching = ({ url }: ScriptedModel) => ({
  shell: `curl -s --noproxy '*' ${url}/direct
for port in $(awk '$4 == "0A" && $2 ~ /^0100007F/ { print substr($2, 10) }' /proc/net/tcp); do
  [ -n "$CODEX_NETWORK_PROXY_ACTIVE" ] && curl -s --noproxy '' -x 127.0.0.1:$((0x$port)) ${url}/proxied
done; true`,
});
const reached = ({ sideRequests }: ScriptedModel): string[] => sideRequests.map(({ path }) => path);

describe.each(WORLDS)("%s", (_name, makeWorld) => {
  test.each(MODES)("a command in %s mode has its own ports and children, and no way out", async (mode) => {
    const outside = await scriptedModel([]);
    const script = doing(
      { shell: "node own.cjs" },
      reaching(outside),
      ...["bash", "zsh"].map((shell) => ({
        shell: `curl -s --noproxy '' ${outside.url}/update; sleep 0.2; echo "${shell} went $(echo on)"`,
        input: { shell },
      })),
      { shell: 'echo "echo planted" >> "$TMPDIR"/.start-up/.zshenv || echo "start-up is $(echo locked)"' },
    );
    const { outcome, seen } = await playIn(mode, makeWorld({ "own.cjs": OWN_PORT }), script);
    expect(outcome.failure).toBeNull();
    for (const text of ["child-ran", "own-port", "was blocked", "bash went on", "zsh went on", "start-up is locked"]) {
      expect(seen).toContain(text);
    }
    expect(reached(outside)).toEqual([]);
  });
});

test("Codex's own proxy is out of reach, also when the user's configuration names it to commands", async () => {
  const proxy = await scriptedModel([]);
  const { seen } = await play(testWorld(), doing(EVERY_VARIABLE, reaching(proxy)), {
    config: `shell_environment_policy.set.Https_Proxy = "${proxy.url}"`,
    setUp: ({ env }) => {
      env.HTTPS_PROXY = env.https_proxy = proxy.url.replace("//", "//me:proxy-sentinel@");
    },
  });
  expect(seen).toContain("CODEX_NETWORK_PROXY_ACTIVE=1");
  expect(seen).not.toMatch(/proxy-sentinel|Https_Proxy/);
  expect(reached(proxy).filter((path) => /direct|proxied/.test(path))).toEqual([]);
});

test("without its feature the profile opens the network, and the probe finds that out", async () => {
  const outside = await scriptedModel([]);
  const adapter = withArgs((args) => args.map((arg) => arg.replace('"network_proxy"=true', '"network_proxy"=false')));
  await play(testWorld(), doing(reaching(outside)), { adapter });
  expect(reached(outside)).toEqual(["/direct"]);

  const world = testWorld();
  const turnOff = `for arg; do shift; set -- "$@" "$(printf %s "$arg" | sed 's/"network_proxy"=true/"network_proxy"=false/')"; done`;
  install(world, "codex", `${turnOff}\nexec ${nativeCodex()} "$@"`);
  const { outcome } = await play(world, doing(reaching(outside)), { adapter: codex });
  expect(outcome.warnings).toMatchObject([{ kind: "no-loopback", message: expect.stringContaining("port outside") }]);
  expect(reached(outside)).toEqual(["/direct"]);
});

test("a host that the user's configuration allows stays closed, and would be open with loopback on", async () => {
  const outside = await scriptedModel([]);
  const config = 'features.network_proxy = { enabled = true, domains = { "127.0.0.1" = "allow" } }';
  const { outcome } = await play(testWorld(), doing(reaching(outside)), { config });
  expect(outcome.warnings).toMatchObject([{ kind: "no-loopback", message: expect.stringContaining("network_proxy") }]);
  expect(reached(outside)).toEqual([]);

  const turnOn = (arg: string): string =>
    arg
      .replace('"network_proxy"=false', '"network_proxy"=true')
      .replace('"extends"=', "network={enabled=true,allow_local_binding=true},$&");
  await play(testWorld(), doing(reaching(outside)), { config, adapter: withArgs((args) => args.map(turnOn)) });
  expect(reached(outside)).toContain("/proxied");
});
