import type { Access, EnclosureSpec, Host, Policy } from "@pi-cli-subagent/core";
import type { Command } from "@pi-cli-subagent/core/internal";
import type * as Effect from "effect/Effect";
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

/** Adapters may ask for masks and binds wherever an enclosure is `fenced`, so every kind needs both. */
export const NEEDS: Readonly<Record<FenceKind, ReadonlyArray<Capability>>> = {
  strict: ["mask", "bind"],
  offline: ["mask", "bind", "offline"],
  shared: ["mask", "bind", "nest"],
};

/** One way to make a fence. Its capabilities are only a claim: `chooseStack` probes a fence before it is used. */
export interface FenceBackEnd {
  readonly capabilities: ReadonlyArray<Capability>;
  readonly find: (context: Context) => Effect.Effect<Fence, MissingFence>;
}

/** A back end that is installed. */
export interface Fence {
  /** Its executable. Probes run again when this file changes. */
  readonly file: string;
  /** A fence of this kind with no policy, for the probe. */
  readonly bare: (kind: FenceKind, cwd: string, layers?: Layers) => Wrapper;
  /** The ways in which it may be able to mount an overlay, best first. A probe picks one. */
  readonly overlayMethods: ReadonlyArray<string>;
  /** Whether its `offline` kind is a Linux network namespace, to which a run's proxy can be bridged. */
  readonly hasNetworkNamespace?: true;
  /** Translates the policy. It may write files to the run's private folder, and throws when it cannot. */
  readonly wrap: (request: FenceRequest) => Wrapper;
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
