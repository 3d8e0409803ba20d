import { join } from "node:path";
import { Sandbox, type SandboxShape } from "@pi-cli-subagent/core";
import * as Layer from "effect/Layer";
import { readConventions } from "./conventions.ts";
import { openEnclosure } from "./enclosure/index.ts";
import { type Environment, makeHost } from "./host.ts";
import { planClone } from "./layers/clone.ts";
import { makePolicy } from "./policy/index.ts";
import { productDirs } from "./product-dirs.ts";
import { readForAgent } from "./read.ts";
import { makeRemember } from "./remember.ts";
import { findBehindShim } from "./shims/resolve.ts";

export interface SandboxOptions {
  /** The user's variables, `HOME`, `PATH` and `TMPDIR` among them. Default: this process's. */
  readonly env?: Environment | undefined;
}

/** The production sandbox. Building it starts no process and touches no file. */
export const sandboxLayer = ({ env = process.env }: SandboxOptions = {}): Layer.Layer<Sandbox> =>
  Layer.sync(Sandbox, () => {
    const host = makeHost(env, process.platform);
    const remember = makeRemember(join(productDirs(host).cache, "remembered"));
    const which: SandboxShape["which"] = (program) => findBehindShim(host, program);
    return {
      host,
      which,
      remember,
      policy: (spec) => makePolicy(host, spec),
      read: (policy, path, maxBytes) => readForAgent(host, policy, path, maxBytes),
      conventions: readConventions,
      planClone: (policy) => planClone({ host, which }, policy),
      open: (policy, spec) => openEnclosure({ host, which, remember }, policy, spec),
    };
  });
