import type { Adapter } from "@pi-cli-subagent/core";
import * as Effect from "effect/Effect";
import { presetLaunch } from "./launch.ts";
import { presetLogin, scriptedSetup } from "./login.ts";
import { filterByValue, type Preset } from "./preset.ts";

export const applyPreset = (base: Adapter, name: string, preset: Preset): Adapter => {
  const { command, env, loginEnv = [], stateDirs = [], scripted } = preset;
  return {
    ...base,
    name,
    command: command ?? base.command,
    installHint: command ? `Check \`command\` of the agent "${name}" in the settings.` : base.installHint,
    // The others are known only once there is a run.
    env: { ...base.env, ...filterByValue(env, (value) => !/\{(sessionDir|tmpDir|random)\}/.test(value)) },
    loginEnv: [...(base.loginEnv ?? []), ...loginEnv],
    stateDirs: [...(base.stateDirs ?? []), ...stateDirs],
    scripted: scripted ? (target) => scriptedSetup(scripted, target) : base.scripted,
    login: (host, choice) => Effect.flatMap(base.login(host, choice), (login) => presetLogin(login, preset, host)),
    plan: (run, host) => Effect.map(base.plan(run, host), (launch) => presetLaunch(launch, preset, run, host)),
  };
};
