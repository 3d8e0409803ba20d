import { didYouMean } from "@pi-cli-subagent/system";
import * as Context from "effect/Context";
import * as Effect from "effect/Effect";
import * as Layer from "effect/Layer";
import { InvalidRequest, type RunError } from "../model/errors.ts";
import type { Adapter } from "./adapter.ts";

export interface RegistryShape {
  readonly names: Effect.Effect<ReadonlyArray<string>>;
  /** An unknown name is a wrong call. A known agent that cannot be loaded is a failed run. */
  readonly get: (name: string) => Effect.Effect<Adapter, InvalidRequest | RunError>;
}

/** Where `dispatch` looks an agent up. */
export class Registry extends Context.Service<Registry, RegistryShape>()("@pi-cli-subagent/core/Registry") {
  /** Exactly these adapters. */
  static layer(adapters: ReadonlyArray<Adapter>): Layer.Layer<Registry> {
    const names = adapters.map(({ name }) => name);
    return Layer.succeed(Registry, {
      names: Effect.succeed(names),
      get: (name) => {
        const adapter = adapters.find((candidate) => candidate.name === name);
        return adapter ? Effect.succeed(adapter) : Effect.fail(unknownAgent(name, names));
      },
    });
  }
}

export const unknownAgent = (name: string, names: ReadonlyArray<string>): InvalidRequest =>
  new InvalidRequest({
    message: `There is no agent named "${name}".`,
    hint: `${didYouMean(name, names)}The agents are: ${names.join(", ")}.`,
  });
