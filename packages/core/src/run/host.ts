import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as Effect from "effect/Effect";
import type { RunHost } from "../adapter.ts";
import { RunError } from "../errors.ts";
import { FREE_STATE_SPACE, fileWork } from "../file-work.ts";
import { LIMITS } from "../limits.ts";
import { collect } from "../process/child.ts";
import type { Enclosure, Policy, SandboxShape } from "../sandbox.ts";
import { formatDuration } from "../text.ts";
import { withTimeLimit } from "../time-limit.ts";
import { type Agent, agentCommand, identityOf } from "./agent.ts";
import { asOwnFault } from "./faults.ts";

export const runHost = (sandbox: SandboxShape, agent: Agent, policy: Policy, enclosure: Enclosure): RunHost => ({
  ...agent.host,
  policy,
  login: agent.login,
  fenced: enclosure.fenced,
  commandEnv: enclosure.commandEnv,
  tmpDir: enclosure.tmpDir,
  privateDir: enclosure.privateDir,
  writeFile: (name, content, { executable = false } = {}) => {
    const path = join(enclosure.privateDir, name);
    return fileWork("write a file for the run", FREE_STATE_SPACE, async () => {
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await writeFile(path, content, { mode: executable ? 0o700 : 0o600 });
      return path;
    });
  },
  exec: (args, { program, env } = {}) => {
    const command = program === undefined ? agentCommand(agent, { args, env }) : { program, args, env };
    const message = `${command.program} gave no answer within ${formatDuration(LIMITS.execMs)}.`;
    return Effect.suspend(() => enclosure.spawn(command)).pipe(
      Effect.flatMap((child) => collect(child)),
      Effect.map((result) => ({ ...result, stdout: result.stdout.toString("utf8") })),
      Effect.scoped,
      withTimeLimit(LIMITS.execMs, () =>
        Effect.fail(new RunError({ kind: "spawn-failed", message, hint: "Check that it runs by hand." })),
      ),
      asOwnFault,
    );
  },
  remember: (key, files, compute, options) =>
    sandbox.remember(`${agent.adapter.name} ${key}`, [...identityOf(agent), ...files], compute, options),
});
