import * as Result from "effect/Result";
import { expect, it } from "vitest";
import { addressKind, bypassesProxy, formatHostRule, hostRules, matchesHost, parseHostRule } from "../src/index.ts";

it("gives each rule one spelling", () => {
  const typed = ["Example.COM.", "*.example.com:443", "bücher.example", "0x7f.1:80", "[0:0::1]:80", "10.0.0.1"];
  expect(hostRules(typed).map(formatHostRule)).toEqual([
    "example.com",
    "*.example.com:443",
    "xn--bcher-kva.example",
    "127.0.0.1:80",
    "[::1]:80",
    "10.0.0.1",
  ]);
});

it.each([
  [["https://example.com", "user:secret@example.com", "10.0.0.0/8"], /host alone/],
  [["", "*", "a.*.com", "a b", "a,b", "a..b", "a:b", "::1", "[a]", "a\n", "%61.com"], /a name, \*\.name/],
  [["a.com:0", "a.com:65536"], /1 to 65535/],
  [["*.com", "*.1.2.3.4"], /two parts/],
  [["localhost:80", "a.localhost", "127.0.0.1", "0.0.0.0:80", "[::ffff:127.0.0.1]:80"], /127\.0\.0\.1:4873/],
  [["169.254.1.1", "[fe80::1]:80", "224.0.0.1"], /link-local/],
])("says what is wrong with %j", (texts, advice) => {
  for (const text of texts) expect(Result.merge(parseHostRule(text)), text).toMatch(advice);
});

it("matches whole labels and ports", () => {
  const rules = hostRules(["a.example", "*.b.example", "c.example:8080"]);
  const opens = (host: string, port = 443): boolean => rules.some((rule) => matchesHost(rule, host, port));
  expect([opens("a.example", 22), opens("x.y.b.example"), opens("c.example", 8080)]).toEqual([true, true, true]);
  for (const host of ["x.a.example", "b.example", "xb.example", "c.example", "a.example.net"]) {
    expect(opens(host), host).toBe(false);
  }
});

it.each([
  ["loopback", "127.9.9.9 2130706433 0177.1 0 :: ::1 [::1] ::ffff:127.0.0.1 ::ffff:7f00:1 ::127.0.0.1 2002:7f00:1::"],
  ["link-local", "169.254.1.1 0xa9fe0101 fe80::1%eth0 ::ffff:169.254.1.1 64:ff9b::a9fe:101 fd00:ec2::1"],
  ["special", "224.0.0.1 255.255.255.255 ff02::1"],
  ["private", "10.1.2.3 172.31.0.1 192.168.0.1 100.64.0.1 fd12::1 ::ffff:10.0.0.1 ::ffff:0:a00:1"],
  ["public", "203.0.113.7 172.32.0.1 2001:db8::1 ::ffff:203.0.113.7 64:ff9b::cb00:7107"],
  [undefined, "example.com localhost"],
])("knows a %s address in every spelling", (kind, addresses) => {
  for (const address of addresses.split(" ")) expect(addressKind(address), address).toBe(kind);
});

it("takes a range in NO_PROXY, and never a malformed one for every address", () => {
  const bypasses = (NO_PROXY: string, host: string): boolean => bypassesProxy({ NO_PROXY }, { host, port: 443 });
  expect([bypasses("10.0.0.0/8", "10.1.2.3"), bypasses("fd00::/8", "fd12::1")]).toEqual([true, true]);
  for (const entry of ["10.0.0.0/8", "10.0.0.1/", "10.0.0.0/99", "http://10.0.0.1/"])
    for (const host of ["203.0.113.7", "a.example"]) expect(bypasses(entry, host), entry).toBe(false);
});
