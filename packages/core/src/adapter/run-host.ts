import { dirname, join } from "node:path";
import { FREE_STATE_SPACE, formatDuration, withFiles, withTimeLimit } from "@pi-cli-subagent/system";
import * as Effect from "effect/Effect";
import type { FileSystem } from "effect/FileSystem";
import { RunError, withPublicErrors } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import type { Enclosure, Host, Policy, SandboxShape, View } from "../model/sandbox.ts";
import { collect } from "../process/child.ts";
import type { RunHost } from "./adapter.ts";
import { type Agent, agentCommand, identityOf } from "./agent.ts";
import { asOwnFault } from "./blame.ts";

export const runHost = (sandbox: SandboxShape, agent: Agent, policy: Policy, enclosure: Enclosure): RunHost => ({
  ...agent.host,
  policy,
  ...(enclosure.view && seenThrough(enclosure.view, agent.host)),
  login: agent.login,
  fenced: enclosure.fenced,
  commandEnv: enclosure.commandEnv,
  commandOnlyEnv: enclosure.commandOnlyEnv,
  tmpDir: enclosure.tmpDir,
  privateDir: enclosure.privateDir,
  writeFile: (name, content, { executable = false } = {}) => {
    const path = join(enclosure.privateDir, name);
    const write = (files: FileSystem) =>
      files
        .makeDirectory(dirname(path), { recursive: true, mode: 0o700 })
        .pipe(
          Effect.andThen(files.writeFile(path, Buffer.from(content), { mode: executable ? 0o700 : 0o600 })),
          Effect.as(path),
        );
    return withPublicErrors(withFiles("write a file for the run", write, FREE_STATE_SPACE));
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

/** An adapter plans by what its CLI will see. */
const seenThrough = ({ policy, realPath, onDisk }: View, host: Host): Partial<RunHost> => ({
  policy,
  readFile: Effect.fnUntraced(function* (path) {
    const real = realPath(path);
    return real === undefined ? undefined : yield* host.readFile(onDisk(real));
  }),
  listDir: Effect.fnUntraced(function* (path) {
    const real = realPath(path);
    if (real === undefined) return [];
    const own = yield* host.listDir(onDisk(real));
    // A copy's folder is merged with a part of the user's.
    const below = onDisk(real) === real ? [] : yield* host.listDir(real);
    return [...new Set([...own, ...below.filter((name) => realPath(join(real, name)) !== undefined)])];
  }),
});
