import * as Context from "effect/Context";
import type * as Effect from "effect/Effect";
import type * as Scope from "effect/Scope";
import type { Child } from "../process/child.ts";
import type { InvalidRequest, RunError } from "./errors.ts";
import type { Mode, Tier, Warning } from "./outcome.ts";
import type { Containment, Document } from "./request.ts";

export type Variables = Readonly<Record<string, string>>;

/** What an adapter may ask about the user's machine. */
export interface Host {
  readonly platform: NodeJS.Platform;
  readonly home: string;
  /** The arguments in the adapter's `command`, which a preset may have added. */
  readonly commandArgs?: ReadonlyArray<string> | undefined;
  /** One of the user's variables. An empty one counts as unset. */
  readonly variable: (name: string) => string | undefined;
  /** `undefined` when it cannot be read. */
  readonly readFile: (path: string) => Effect.Effect<string | undefined>;
  /** Empty when it cannot be read. */
  readonly listDir: (path: string) => Effect.Effect<ReadonlyArray<string>>;
}

export interface PolicySpec {
  readonly cwd: string;
  /** Present in write mode alone. */
  readonly worktree?: WriteGrant | undefined;
  readonly addDirs?: ReadonlyArray<string> | undefined;
  readonly denyRead?: ReadonlyArray<string> | undefined;
  readonly allowRead?: ReadonlyArray<string> | undefined;
  readonly hideHome?: boolean | undefined;
  readonly hideEnvFilesIn?: ReadonlyArray<string> | undefined;
  readonly passEnv?: ReadonlyArray<string> | undefined;
  readonly allowHosts?: ReadonlyArray<string> | undefined;
  readonly web?: boolean | undefined;
  readonly containment?: Containment | undefined;
  /** Gives the project's own tools what they need: its ignored files, caches, and room to write. See `View`. */
  readonly layered?: boolean | undefined;
  /** The whole tree is writable, and every write is thrown away. It implies `layered`. */
  readonly scratch?: boolean | undefined;
  /** The top of the user's tree, when `cwd` is in a snapshot of it. It implies `layered`. */
  readonly snapshotOf?: string | undefined;
}

export interface WriteGrant {
  /** The worktree, which holds `cwd`: the one folder that may be written. */
  readonly path: string;
  /** The user's tree that it was made from. That stays read-only, and its secrets stay hidden. */
  readonly origin: string;
}

export interface HiddenPath {
  readonly path: string;
  readonly kind: "file" | "directory";
  /** What the fence shows, where an empty file would not be valid. */
  readonly content?: string | undefined;
  /** Ordinary tools read it as they start, and fail if they may not. */
  readonly isReadOnStartUp?: boolean | undefined;
  /** Present where it may be some agent's own state: what is hidden in its place from the agent whose login it holds. */
  readonly forOwner?: ReadonlyArray<HiddenPath> | undefined;
}

/** A home folder that is shown empty, but for these and for what the rest of the policy names. */
export interface HiddenHome {
  readonly path: string;
  /** Read-only. The hidden paths inside them stay hidden. */
  readonly shown: ReadonlyArray<string>;
  /** The links that lead to those. */
  readonly links: ReadonlyArray<string>;
}

/** What a run may touch. The fence and the agent's own sandbox both translate it. Every path is real and absolute. */
export interface Policy {
  readonly mode: Mode;
  readonly cwd: string;
  /** The top of the repository or worktree; `cwd` outside git. */
  readonly root: string;
  /** The repository's git folders, the shared one too. Empty outside git. */
  readonly gitDirs: ReadonlyArray<string>;
  readonly addDirs: ReadonlyArray<string>;
  /** What must stay unwritten even where a default would allow it: the user's tree, git folders and `addDirs`. */
  readonly readOnly: ReadonlyArray<string>;
  /** The worktree in write mode. In a `View`, also the folders whose writes are thrown away. */
  readonly writable: ReadonlyArray<string>;
  /** Secrets that exist now. None lies inside another, and none is tracked by git. */
  readonly hidden: ReadonlyArray<HiddenPath>;
  /** Globs from `root` for secrets that may appear during the run. None matches a tracked file. */
  readonly hiddenGlobs: ReadonlyArray<string>;
  /** Only a fence can enforce it, so without one `open` fails. */
  readonly hiddenHome?: HiddenHome | undefined;
  readonly passEnv: ReadonlyArray<string>;
  /** Hosts that the agent's commands may reach: `name`, `*.name` or `name:port`, each valid and in one spelling. */
  readonly allowHosts?: ReadonlyArray<string> | undefined;
  /** Whether the agent's own web search is to be on. */
  readonly web?: boolean | undefined;
  readonly containment: Containment;
  readonly warnings: ReadonlyArray<Warning>;
  /** Asks the fence for a `View`. `origin` is the user's own tree: `root`, unless that is a worktree or a snapshot. */
  readonly layers?: { readonly origin: string; readonly scratch: boolean } | undefined;
}

/**
 * What the fence shows in place of the disk. A worktree or a snapshot lies at the path of the user's tree, over their
 * ignored files, and no write reaches that tree or the user's caches. Each spawned process gets fresh layers.
 */
export interface View {
  /** The policy, with the paths that a process inside sees. */
  readonly policy: Policy;
  /** Follows links as a process inside would. `undefined` where it would find nothing. */
  readonly realPath: (path: string) => string | undefined;
  /** Where the host finds what a process inside finds at this real path. */
  readonly onDisk: (path: string) => string;
}

/** Exceptions to the policy for one process. Only a fence acts on them. */
export interface Access {
  /** Hidden paths that it may read. */
  readonly reveal?: ReadonlyArray<string> | undefined;
  /** Paths that it may read and write. */
  readonly writable?: ReadonlyArray<string> | undefined;
  /** Paths that stay read-only inside a writable one. */
  readonly readOnly?: ReadonlyArray<string> | undefined;
  /** Paths to show as empty, or as a file with this `content`, where they exist. */
  readonly masks?: ReadonlyArray<{ readonly path: string; readonly content?: string | undefined }> | undefined;
  /** Shows `source` at `target`. */
  readonly binds?: ReadonlyArray<Bind> | undefined;
}

export interface Bind {
  readonly source: string;
  readonly target: string;
  readonly writable?: boolean | undefined;
}

export interface ConfinedCommand {
  /** A path, or a name to look up with `which`. */
  readonly program: string;
  readonly args: ReadonlyArray<string>;
  /** Default: the policy's. */
  readonly cwd?: string | undefined;
  /** On top of the allowlist. */
  readonly env?: Variables | undefined;
  readonly access?: Access | undefined;
  readonly stopSignal?: NodeJS.Signals | undefined;
}

/** An API key that the run's proxy can keep out of the agent's processes. */
export interface ApiKey {
  /** The variable that holds the key. The CLI finds a placeholder in it. */
  readonly variable: string;
  /** The provider's address, unless `baseUrlVariable` gives another. */
  readonly baseUrl: string;
  /** The variable from which the CLI takes that address. It finds the proxy's in it. */
  readonly baseUrlVariable: string;
  /** The model's paths, from the base address. One that ends with a slash stands for all below it. */
  readonly paths: ReadonlyArray<string>;
  /** Where the CLI sends the key, bare or after `Bearer`. Default: `authorization`. */
  readonly headers?: ReadonlyArray<string> | undefined;
}

/** All that an agent's CLI must reach. */
export interface NetworkSpec {
  /** Each is `name`, `*.name`, `name:port` or a base address. */
  readonly hosts: ReadonlyArray<string>;
  readonly keys: ReadonlyArray<ApiKey & { readonly value: string }>;
  /** The CLI's own variables, which may name a proxy or a certificate authority. */
  readonly env?: Variables | undefined;
}

/** A network that is closed but for the run's proxy. */
export interface Network {
  /** A placeholder for each key, and the proxy's address for each base address. No process gets other values. */
  readonly loginEnv: Variables;
  /** What it opens of the policy's `allowHosts`. */
  readonly allowed: ReadonlyArray<string>;
  /** What it has refused so far, or could not reach. */
  readonly warnings: () => ReadonlyArray<Warning>;
}

export interface EnclosureSpec {
  /**
   * `shared`: around a CLI that has its own sandbox; the repository is read-only and secrets are masked.
   * `strict`: everything is read-only but what the policy and `Access` open, with no capabilities.
   * `offline`: strict, with no network. It is refused where it cannot be enforced; the others report `fenced: false`.
   */
  readonly fence: "shared" | "strict" | "offline";
  /** Asks a `strict` fence to close the network but for this, and for the policy's `allowHosts`. */
  readonly network?: NetworkSpec | undefined;
  /** Tries everything again, and forgets a remembered pass that no longer holds. */
  readonly recheck?: boolean | undefined;
  /** What the agent's CLI runs, and the files and folders of its login. No layer may hide or open them. */
  readonly agent?:
    | {
        readonly programs: ReadonlyArray<string>;
        readonly files: ReadonlyArray<string>;
        /** The adapter's own. A scratch tree shows an empty folder in place of such a link. */
        readonly rejectsLinks?: ReadonlyArray<string> | undefined;
      }
    | undefined;
  /**
   * Tried in each stack of wrappers, strongest first, until it passes.
   * A pass is remembered under `key` and `files`, for this policy and these home and temporary folders alone.
   */
  readonly probe?:
    | {
        readonly key: string;
        readonly files: ReadonlyArray<string>;
        readonly run: (enclosure: Enclosure) => Effect.Effect<void, RunError>;
      }
    | undefined;
}

/** One run's surroundings. Closing its scope removes its folders. */
export interface Enclosure {
  readonly tier: Tier;
  readonly fenced: boolean;
  /** What this fence cannot do. Without `mask`, a masked path cannot be read. Without `bind`, a bind is refused. */
  readonly lacks?: ReadonlyArray<"mask" | "bind"> | undefined;
  /** What is weaker here than it could be, with the fix. */
  readonly warnings: ReadonlyArray<Warning>;
  /** Values in the allowlist that must be redacted, such as a proxy's password. */
  readonly secrets: ReadonlyArray<string>;
  /** The allowlist without those. */
  readonly commandEnv: Variables;
  /** What a CLI with a sandbox of its own must set for its commands, since its own values differ. */
  readonly commandOnlyEnv?: Variables | undefined;
  readonly tmpDir: string;
  /** Readable inside the fence, and hidden from every other run. */
  readonly privateDir: string;
  /** Present where the policy asks for layers and there is a fence. A command's paths are then those of the view. */
  readonly view?: View | undefined;
  /** Present where the spec asks for it and this machine can do it. */
  readonly network?: Network | undefined;
  readonly spawn: (command: ConfinedCommand) => Effect.Effect<Child, RunError, Scope.Scope>;
}

export interface SandboxShape {
  readonly host: Host;
  readonly policy: (spec: PolicySpec) => Effect.Effect<Policy, InvalidRequest>;
  /** Reads a regular file of at most `maxBytes` for the agent. Refuses what the policy hides, through links too. */
  readonly read: (policy: Policy, path: string, maxBytes: number) => Effect.Effect<Uint8Array, InvalidRequest>;
  /** The repository's instructions for agents, from `root` down to `cwd`. */
  readonly conventions: (policy: Policy) => Effect.Effect<ReadonlyArray<Document>>;
  /** Finds an executable, the real one where it is behind a version manager's shim. A relative entry of `PATH` never counts. */
  readonly which: (program: string) => Effect.Effect<string | undefined>;
  /** Keeps a success on disk until one of `files` changes. `refresh` forgets what was kept, and computes it again. */
  readonly remember: <E>(
    key: string,
    files: ReadonlyArray<string>,
    compute: Effect.Effect<string, E>,
    options?: { readonly refresh?: boolean | undefined },
  ) => Effect.Effect<string, E>;
  readonly open: (policy: Policy, spec: EnclosureSpec) => Effect.Effect<Enclosure, RunError, Scope.Scope>;
  /**
   * Where the fence cannot show the user's ignored files in this policy's worktree, and the disk can clone them there:
   * the step that does. A clone that fails leaves nothing.
   */
  readonly planClone?: ((policy: Policy) => Effect.Effect<Effect.Effect<void, RunError> | undefined>) | undefined;
}

/** It has no default, so that nobody gets an unguarded run by omission. `sandbox-env` provides it. */
export class Sandbox extends Context.Service<Sandbox, SandboxShape>()("@pi-cli-subagent/core/Sandbox") {}
