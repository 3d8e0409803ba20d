import { posix } from "node:path";
import { canonicalHost, formatHostRule, hostRules } from "@pi-cli-subagent/system";
import { seeded } from "@pi-cli-subagent/test-fixtures/random";
import * as Result from "effect/Result";
import { expect, it } from "vitest";
import { formatTarget, isModelPath, mayLeadTo, parseAuthority, ruleFor } from "../../src/network/rules.ts";
import { readUserProxies } from "../../src/network/user-proxy.ts";

it.each([
  ["127.0.0.1 127.1 0x7f000001 0.0.0.0 :: ::1 ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::1", false, false],
  ["169.254.1.1 fe80::1%eth0 ::ffff:a9fe:101 224.0.0.1 no-address", false, false],
  ["10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 fd00::1 ::ffff:192.168.1.1", true, false],
  ["203.0.113.7 2001:db8::7", true, true],
])("%s: a name may lead there: %s; a wildcard: %s", (addresses, ...wanted) => {
  for (const address of addresses.split(" ")) {
    const leads = [false, true].map((isWildcard) => mayLeadTo({ host: "a.example", isWildcard }, address));
    expect(leads, address).toEqual(wanted);
  }
});

it("a wildcard does not lead to this machine's own public address", () => {
  const leads = (address: string) => mayLeadTo({ host: "a.example", isWildcard: true }, address, ["203.0.113.7"]);
  expect(["203.0.113.7", "::ffff:cb00:7107", "203.0.113.8"].map(leads)).toEqual([false, false, true]);
});

it("prefers an exact rule to a wildcard", () => {
  const rules = hostRules(["*.a.example", "x.a.example"]).map((rule) => ({ ...rule, isProvider: false }));
  expect(ruleFor(rules, { host: "x.a.example", port: 443 })?.isWildcard).toBe(false);
});

it("takes a model's paths, and none that only starts like one", () => {
  const isTaken = (path: string): boolean => isModelPath(["/v1/models/", "/v1/chat"], path);
  expect(["/v1/models/m-2.5:stream?alt=sse&a=../%2e", "/v1/chat"].filter(isTaken)).toHaveLength(2);
  const escapes = ["../keys", "%2e%2e/keys", "..%2fkeys", "..;/keys", "..\\keys", "/keys", "m/.", "m#/../.."];
  const others = ["/v1/chats", "/v1/chat/x", "/v1/models", "http://a.example/v1/chat", "//a.example/v1/chat", "*"];
  expect([...escapes.map((rest) => `/v1/models/${rest}`), ...others].filter(isTaken)).toEqual([]);
});

it("uses the user's proxy where their own programs would", () => {
  const no_proxy = "a.example, .b.example:8443,10.0.0.0/8,[fd00::1]";
  const choose = Result.getOrThrow(readUserProxies({ HTTPS_PROXY: "ada:p@ss%2F@proxy.example:3128", no_proxy }));
  const through = (host: string, port = 443) => choose({ host, port }, true);
  expect(through("xa.example")).toEqual({
    host: "proxy.example",
    port: 3128,
    isSecure: false,
    headers: { "proxy-authorization": `Basic ${btoa("ada:p@ss/")}` },
  });
  const direct = ["a.example", "x.a.example", "10.1.1.1", "fd00::1", "127.0.0.1", "localhost"].map((host) =>
    through(host),
  );
  expect([...direct, through("x.b.example", 8443)].filter(Boolean)).toEqual([]);
  expect(through("x.b.example")).toBeDefined();
  expect(readUserProxies({ ALL_PROXY: "socks5://proxy.example" })).toEqual(Result.fail("ALL_PROXY"));
});

it("reads any text without throwing, and what it accepts means one thing", () => {
  const { below, pick } = seeded(1);
  const pieces = [..."/.:[]@%\\?#;* \0\n。ａa1", ..."..,%2e,%2f,::1,0x7f,:80,:443,a.example,*.,ffff,/m/".split(",")];
  let accepted = 0;
  for (let round = 0; round < 5000; round++) {
    const text = Array.from({ length: 1 + below(5) }, () => pick(pieces)).join("");
    const target = parseAuthority(`${text}:80`);
    if (target) {
      accepted++;
      expect(formatTarget(target), text).toMatch(/^([\w.-]+|\[[\da-f:]+\]):80$/);
      expect([parseAuthority(formatTarget(target)), canonicalHost(target.host)], text).toEqual([target, target.host]);
    }
    for (const rule of hostRules([text])) expect(hostRules([formatHostRule(rule)]), text).toEqual([rule]);
    if (isModelPath(["/m/"], `/m/${text}`)) {
      const [path = ""] = `/m/${text}`.split("?");
      expect([new URL(path, "http://a").pathname, posix.normalize(decodeURIComponent(path))]).toEqual([path, path]);
    }
    Result.getOrUndefined(readUserProxies({ HTTP_PROXY: "a.example", NO_PROXY: text }))?.({ host: "a", port: 1 }, true);
    readUserProxies({ HTTP_PROXY: text });
  }
  expect(accepted).toBeGreaterThan(100);
});
