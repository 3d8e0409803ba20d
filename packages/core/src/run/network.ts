import type { Agent } from "../adapter/agent.ts";
import type { Warning } from "../model/outcome.ts";
import type { Network, NetworkSpec, Variables } from "../model/sandbox.ts";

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
export const behindProxy = (agent: Agent, { loginEnv }: Network, commandEnv: Variables): Agent => {
  const { host, login } = agent;
  const credentials = Object.fromEntries(Object.entries(login.credentials).filter(([name]) => !(name in loginEnv)));
  const settings = { ...login.settings, ...loginEnv };
  const keys = Object.keys(loginEnv).flatMap((name) => login.credentials[name]?.trim() || []);
  const warnings = [...(login.warnings ?? []), ...keyWarnings(keys, { ...commandEnv, ...settings, ...credentials })];
  return {
    ...agent,
    host: { ...host, variable: (name) => loginEnv[name] ?? host.variable(name) },
    login: { ...login, credentials, settings, warnings },
  };
};

/** A shorter key, such as the word that a local server takes, can be part of a path by chance. */
const DISTINCT_LENGTH = 16;

/** What is true of the keys that the proxy holds, given the variables that still enter the run. */
const keyWarnings = (keys: ReadonlyArray<string>, env: Variables): ReadonlyArray<Warning> => {
  const [copy] =
    Object.entries(env).find(([, value]) =>
      keys.some((key) => (key.length < DISTINCT_LENGTH ? value.trim() === key : value.includes(key))),
    ) ?? [];
  if (copy === undefined) return keys.length > 0 ? [SPENDABLE] : [];
  return [
    { kind: "login-visible", message: `This agent's commands can read its API key, because ${copy} holds it too.` },
  ];
};

const SPENDABLE: Warning = {
  kind: "key-spendable",
  message: "This agent's commands cannot read its API key, but can spend it on the model while the run lasts.",
};
