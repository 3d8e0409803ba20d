import type * as Effect from "effect/Effect";
import type * as Schema from "effect/Schema";
import type * as Stream from "effect/Stream";
import type { RunError } from "../model/errors.ts";
import type { AgentEvent } from "../model/events.ts";
import type { Allowed, Guards, Usage, Warning } from "../model/outcome.ts";
import type { LoginChoice } from "../model/request.ts";
import type { Access, ApiKey, Host, Policy, Variables } from "../model/sandbox.ts";
import type { ExitStatus } from "../process/child.ts";

/**
 * Teaches core to drive one CLI. It is a plain value: it never spawns, kills, reads `process.env` or decides success.
 * A preset is an adapter with another `name`, `command`, `env`, `loginEnv` or `stateDirs`.
 */
export interface Adapter {
  readonly name: string;
  /** The executable, then any arguments that always come first. */
  readonly command: readonly [string, ...string[]];
  /** Where its installers put it, searched after `PATH`, since many users reach it by an alias. `~` works. */
  readonly installDirs?: ReadonlyArray<string> | undefined;
  /** The command that installs it. */
  readonly installHint: string;
  /** Arguments that print its version. Left out where only the stream can say. */
  readonly versionArgs?: ReadonlyArray<string> | undefined;
  /** The oldest release that is known to work, such as `1.2.3`. `doctor` shows it, and a run of an older one warns. */
  readonly oldestVersion?: string | undefined;
  /** The signal on which it stops best. Default: SIGTERM. */
  readonly stopSignal?: NodeJS.Signals | undefined;
  /** A request that needs anything else is refused before a process starts. */
  readonly supports: ReadonlyArray<Capability>;
  /** The longest prompt that it takes, in code points. */
  readonly maxPromptLength?: number | undefined;
  /** The same in bytes of UTF-8. */
  readonly maxPromptBytes?: number | undefined;
  /** Variables set for the agent, over the user's own. */
  readonly env?: Variables | undefined;
  /** More variables of its login, by name. They count as `Login.credentials`. */
  readonly loginEnv?: ReadonlyArray<string> | undefined;
  /** More folders that it must write, as absolute paths. */
  readonly stateDirs?: ReadonlyArray<string> | undefined;
  /** Names at the top of a writable tree that must not be links for its sandbox. It sees an empty folder in place of one. */
  readonly rejectsLinks?: ReadonlyArray<string> | undefined;
  /** More of `Login.hosts`. */
  readonly hosts?: ReadonlyArray<string> | undefined;
  /** More of `Login.apiKeys`. The CLI gets both variables of each, also where there is no proxy. */
  readonly apiKeys?: ReadonlyArray<ApiKey> | undefined;
  /** Finds the login that a run would use. It spends no tokens and starts nothing. */
  readonly login: (host: Host, choice: LoginChoice) => Effect.Effect<Login, RunError>;
  /**
   * Present when the CLI confines its own commands. Fails when that sandbox cannot start inside our wrappers.
   * An agent without one gets the strict fence.
   */
  readonly probeSandbox?: ((host: RunHost) => Effect.Effect<void, RunError>) | undefined;
  readonly plan: (run: Run, host: RunHost) => Effect.Effect<Launch, RunError>;
  /** Sets up a throw-away home so that the CLI talks to a scripted model. `verify` needs it. */
  readonly scripted?: ((model: ScriptedTarget) => ScriptedSetup) | undefined;
}

/** `tokens`: it reports them after each model request. Without that, a limit on tokens warns and is not refused. */
export type Capability = "write" | "resume" | "cost" | "images" | "tokens";

export interface RunHost extends Host {
  readonly policy: Policy;
  readonly login: Login;
  /** Whether our fence surrounds the CLI. */
  readonly fenced: boolean;
  /** The variables that the agent's commands may see: the base and what the user passed, never the login. */
  readonly commandEnv: Variables;
  /** The part of `commandEnv` that a CLI with a sandbox of its own does not have. Set these for its commands. */
  readonly commandOnlyEnv?: Variables | undefined;
  /** This run's `TMPDIR`: private, writable, with a short path. */
  readonly tmpDir: string;
  /** Where `writeFile` writes. The CLI can read it; hide it from the agent's commands. */
  readonly privateDir: string;
  /** Writes a file that lasts as long as the run, and gives its path. */
  readonly writeFile: (
    name: string,
    content: string | Uint8Array,
    options?: { readonly executable?: boolean | undefined },
  ) => Effect.Effect<string, RunError>;
  /** Runs the agent's CLI, or another `program`, to its end under this run's guards. */
  readonly exec: (args: ReadonlyArray<string>, options?: ExecOptions) => Effect.Effect<ExecResult, RunError>;
  /**
   * Keeps a success on disk until the executable or one of `files` changes. Never give it a secret.
   * `refresh` forgets what was kept, and computes it again.
   */
  readonly remember: (
    key: string,
    files: ReadonlyArray<string>,
    compute: Effect.Effect<string, RunError>,
    options?: { readonly refresh?: boolean | undefined },
  ) => Effect.Effect<string, RunError>;
}

export interface ExecOptions {
  readonly program?: string | undefined;
  readonly env?: Variables | undefined;
}

export interface ExecResult extends ExitStatus {
  readonly stdout: string;
}

export interface Login {
  /** Which login is billed, in a few words: "subscription (stored)". */
  readonly description: string;
  /** `unknown` where only the CLI can tell, as with a keychain. A `missing` login is still tried. */
  readonly status: "found" | "missing" | "unknown";
  /** How to log in. */
  readonly hint?: string | undefined;
  /** Secret variables. The CLI gets them, its commands must not, and their values are redacted. */
  readonly credentials: Variables;
  /** Variables that are not secret: a region, a base address, a config folder. */
  readonly settings?: Variables | undefined;
  /** More values to redact, such as the tokens in a login file. */
  readonly secrets?: ReadonlyArray<string> | undefined;
  /** Files and folders of the login. The fence lets the CLI read them; hide them from its commands. */
  readonly files?: ReadonlyArray<string> | undefined;
  /** Folders, or files, that the CLI must write. */
  readonly stateDirs?: ReadonlyArray<string> | undefined;
  /**
   * What a CLI with no sandbox of its own must reach: `name`, `*.name`, `name:port` or a base address. With these, or
   * with one of `apiKeys` set, the fence closes the rest of the network.
   */
  readonly hosts?: ReadonlyArray<string> | undefined;
  /** Those of `credentials` that the proxy is to hold. Their servers need not be among `hosts`. */
  readonly apiKeys?: ReadonlyArray<ApiKey> | undefined;
  readonly warnings?: ReadonlyArray<Warning> | undefined;
}

export interface Run {
  /** The whole text for the agent. It starts with a fixed line, and travels on standard input. */
  readonly prompt: string;
  readonly images: ReadonlyArray<Image>;
  readonly model: string | undefined;
  readonly effort: string | undefined;
  readonly maxCostUsd: number | undefined;
  /**
   * The answer's JSON Schema, which the prompt also gives: an object at the root, draft-07 keywords, no `$schema`,
   * and every `$ref` into its own `$defs`. Hand it to the CLI where that has a mechanism for it.
   */
  readonly schema: Schema.JsonObject | undefined;
  /** The session to continue. Fork it: another follow-up may be continuing it too. */
  readonly resume: string | undefined;
  /** A private, writable folder that stays with the run. A follow-up starts with a copy of it. */
  readonly sessionDir: string;
}

export interface Image {
  readonly name: string;
  readonly mediaType: "image/png" | "image/jpeg" | "image/gif" | "image/webp";
  readonly bytes: Uint8Array;
}

export interface Launch {
  /** After the adapter's `command`. */
  readonly args: ReadonlyArray<string>;
  /** On top of the allowlist and the login. */
  readonly env?: Variables | undefined;
  /** Default: the policy's. */
  readonly cwd?: string | undefined;
  /** What the fence must open or mask for this CLI, beyond its login. */
  readonly access?: Access | undefined;
  /** Real paths that the CLI may create. Once its processes are gone, those that are new and empty are removed. */
  readonly litter?: ReadonlyArray<string> | undefined;
  /** The guards that these arguments make the CLI itself enforce. Core adds the fence. */
  readonly enforces: { readonly [Guard in keyof Guards]?: "agent-sandbox" | "tool-policy" };
  /** What these arguments open of the policy's `allowHosts` and `web`. The run warns of the rest. */
  readonly allows?: Partial<Allowed> | undefined;
  readonly warnings?: ReadonlyArray<Warning> | undefined;
  /** Sends the prompt and turns the output into events. It may go on for two seconds after the process has gone. */
  readonly talk: (channel: Channel) => Stream.Stream<AgentEvent, RunError>;
  /** For a CLI whose output has no usage before the end. Under a limit on tokens it is asked five times a second. */
  readonly usageSoFar?: Effect.Effect<Usage | undefined, RunError> | undefined;
  /** Asks the agent to stop, before any signal. It gets one second. */
  readonly interrupt?: Effect.Effect<void> | undefined;
  /** Runs once the agent has reported success and gone, and may still use the host. Its failure is the run's. */
  readonly confirm?: Effect.Effect<void, RunError> | undefined;
}

export interface Channel {
  /** Standard output, without blank lines. Read it once, here or as `text`. */
  readonly lines: Stream.Stream<string, RunError>;
  /** Standard output exactly as it was printed, in pieces of any size. A real run always has it. */
  readonly text?: Stream.Stream<string, RunError> | undefined;
  /** Never waits and never fails, also when the agent has gone. */
  readonly send: (text: string) => Effect.Effect<void>;
  /** Closes standard input. */
  readonly end: Effect.Effect<void>;
  readonly exit: Effect.Effect<ExitStatus>;
}

export interface ScriptedTarget {
  /** `http://127.0.0.1:PORT`, which speaks the common model APIs at their usual paths. */
  readonly url: string;
  /** A made-up key. */
  readonly key: string;
  readonly home: string;
}

export interface ScriptedSetup {
  /** The variables that a user of this provider would have set. */
  readonly env: Variables;
  /** Their configuration, by path from the home folder. */
  readonly files?: Readonly<Record<string, string>> | undefined;
  readonly model?: string | undefined;
}
