import type { Access, Child, EnclosureSpec, Host, Policy, RunError, Warning } from "@pi-cli-subagent/core";
import type { Command } from "@pi-cli-subagent/core/internal";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Context, Wrapper } from "../containment/launch.ts";
import type { Lease } from "../enclosure/lease.ts";
import type { MountedLayer } from "../layers/layer.ts";
import type { Paths } from "../layers/paths.ts";
import type { Machine } from "../machine.ts";

export type FenceKind = EnclosureSpec["fence"];

/** What a fence can do, beyond keeping paths read-only. */
export type Capability =
  /** Show a file or a folder with other content, or none. */
  | "mask"
  /** Show one path at another. */
  | "bind"
  /** Take the network away. */
  | "offline"
  /** Let a vendor's own sandbox start inside it. */
  | "nest";

/** A strict or offline run does without masks and binds where it must, and its enclosure then says what it `lacks`. */
export const NEEDS: Readonly<Record<FenceKind, ReadonlyArray<Capability>>> = {
  strict: [],
  offline: ["offline"],
  shared: ["mask", "bind", "nest"],
};

/** Names the one back end to use, for each kind of fence that it can make. */
export const FENCE_VARIABLE = "SUBAGENT_FENCE";

/** One way to make a fence. Its capabilities are only a claim: `chooseStack` probes a fence before it is used. */
export interface FenceBackEnd {
  readonly name: string;
  readonly capabilities: ReadonlyArray<Capability>;
  readonly find: (context: Context) => Effect.Effect<Omit<Fence, "capabilities">, MissingFence>;
}

/** A back end that is installed. */
export interface Fence extends Pick<FenceBackEnd, "capabilities"> {
  /** Its executable. Probes run again when this file changes. */
  readonly file: string;
  /** A fence of this kind with no policy, for the probe. */
  readonly bare: (kind: FenceKind, cwd: string, layers?: Layers) => Wrapper;
  /** Shows that it refuses what it should, where starting is no proof of that. It may use `folder`. */
  readonly prove?: (
    start: (command: Command, fence: Wrapper) => Effect.Effect<Child, RunError, Scope.Scope>,
    folder: string,
  ) => Effect.Effect<void, RunError>;
  /** Where a fence of this kind differs on this machine from what the kind promises. */
  readonly warnings?: (kind: FenceKind) => ReadonlyArray<Warning>;
  /** The ways in which it may be able to mount an overlay, best first. A probe picks one. */
  readonly overlayMethods: ReadonlyArray<string>;
  /** Whether its `offline` kind is a Linux network namespace, to which a run's proxy can be bridged. */
  readonly hasNetworkNamespace?: true;
  /** Translates the policy. It may write files to the run's private folder, and throws when it cannot. */
  readonly wrap: (request: FenceRequest) => Wrapper;
  /** Whether it did not start because a path that `wrap` saw has gone since, so that another try may work. */
  readonly isStale?: (failure: RunError) => boolean;
  /** What the user can do when it does not start. */
  readonly repairHint: (machine: Machine) => string;
}

export interface MissingFence {
  /** Completes "There is no file fence: …". */
  readonly cause: string;
  readonly fix: string;
  /** False where this platform cannot have it. */
  readonly isInstallable: boolean;
}

export const OTHER_PLATFORM: MissingFence = {
  cause: "this platform has none.",
  fix: "Use Linux, or WSL 2 on Windows.",
  isInstallable: false,
};

export interface Layers {
  /** One of `overlayMethods`. Without it, no layer has more than one folder. */
  readonly method: string | undefined;
  readonly mounted: ReadonlyArray<MountedLayer>;
}

export interface FenceRequest {
  readonly kind: FenceKind;
  readonly host: Host;
  /** As the command is to see it. */
  readonly policy: Policy;
  readonly paths: Paths;
  readonly layers: Layers;
  readonly folders: Lease;
  readonly command: Command;
  /** This command's exceptions to the policy. */
  readonly access: Access;
}
