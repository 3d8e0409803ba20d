import type { Agent } from "../adapter/agent.ts";
import type { Warning } from "../model/outcome.ts";
import type { Network, NetworkSpec } from "../model/sandbox.ts";

/** What the agent's CLI must reach. `undefined` where that is not known, and the network has to stay open. */
export const networkOf = ({ login }: Agent): NetworkSpec | undefined => {
  const { hosts, apiKeys = [], credentials, settings } = login;
  const env = { ...settings, ...credentials };
  const held = apiKeys.flatMap((key) => {
    const value = credentials[key.variable];
    return value ? [{ ...key, value, baseUrl: env[key.baseUrlVariable] || key.baseUrl }] : [];
  });
  if (hosts === undefined && held.length === 0) return undefined;
  // An address with a login or a query cannot be replaced by the proxy's, so its key stays with the CLI.
  const isPlain = ({ baseUrl }: (typeof held)[number]): boolean => !/^[^/]*\/\/[^/]*@|\?/.test(baseUrl);
  const others = held.filter((key) => !isPlain(key)).map(({ baseUrl }) => baseUrl);
  return { hosts: [...(hosts ?? []), ...others], keys: held.filter(isPlain), env };
};

/** The agent as it is behind the proxy: with a placeholder for each key, and the proxy's address for its provider's. */
export const behindProxy = (agent: Agent, { loginEnv }: Network): Agent => {
  const { host, login } = agent;
  const credentials = Object.fromEntries(Object.entries(login.credentials).filter(([name]) => !(name in loginEnv)));
  const warnings = [...(login.warnings ?? []), ...(Object.keys(loginEnv).length > 0 ? [SPENDABLE] : [])];
  return {
    ...agent,
    host: { ...host, variable: (name) => loginEnv[name] ?? host.variable(name) },
    login: { ...login, credentials, settings: { ...login.settings, ...loginEnv }, warnings },
  };
};

const SPENDABLE: Warning = {
  kind: "key-spendable",
  message: "This agent's commands cannot read its API key, but can spend it on the model while the run lasts.",
};
