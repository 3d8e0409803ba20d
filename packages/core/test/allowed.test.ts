import { paperHost } from "@pi-cli-subagent/test-fixtures/replay";
import { expect, it } from "vitest";
import { openProxyWarnings } from "../src/run/allowed.ts";

it.each([
  ["http://localhost:3128", "127.0.0.1:3128", true],
  ["http://127.0.0.1:3128/", "127.0.0.1", true],
  ["ada:p@ss@[::1]:3128", "[::1]:3128", true],
  ["http://Proxy.b.example", "*.b.example", true],
  ["socks5://proxy.b.example:1080", "proxy.b.example", true],
  ["http://localhost:3128", "127.0.0.1:4873", false],
  ["http://proxy.b.example:3128", "*.b.example:443", false],
  ["http://b.example", "*.b.example", false],
])("the user's proxy %s is open where %s is: %s", (https_proxy, opened, isOpen) => {
  const login = { description: "", status: "found", credentials: {} } as const;
  const inShell = { host: paperHost({ https_proxy }), login };
  const inSettings = { host: paperHost({}), login: { ...login, settings: { https_proxy } } };
  for (const agent of [inShell, inSettings]) expect(openProxyWarnings(agent, [opened])).toHaveLength(Number(isOpen));
});
