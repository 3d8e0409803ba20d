import type {
  Adapter,
  AgentEvent,
  ExecOptions,
  ExecResult,
  ExitStatus,
  FailureKind,
  Host,
  JsonLine,
  Launch,
  Login,
  LoginChoice,
  Outcome,
  Run,
  RunEvent,
  RunHost,
  Usage,
} from "@pi-cli-subagent/core";

type Awaitable<A> = A | PromiseLike<A>;
type Optional<A, Key extends keyof A> = Omit<A, Key> & Partial<Pick<A, Key>>;
type EventOf<Type> = Extract<AgentEvent, { readonly type: Type }>;

/** A plugin module's default export. Its code is trusted: it runs in the host, with the user's rights. */
export interface Plugin {
  readonly apiVersion: 1;
  readonly name: string;
  readonly adapters?: ReadonlyArray<PluginAdapter> | undefined;
  readonly observers?: ReadonlyArray<Observer> | undefined;
}

/** Gives a plugin its types. `satisfies Plugin` does the same with no import at run time. */
export const definePlugin = (plugin: Plugin): Plugin => plugin;

/** Hears about every run of every agent, in order, after redaction. No run waits for it. */
export interface Observer {
  readonly onEvent?: ((event: RunEvent) => Awaitable<unknown>) | undefined;
  readonly onOutcome?: ((outcome: Outcome) => Awaitable<unknown>) | undefined;
}

/** Core's `Adapter` with promises. To choose the failure, throw an error that has the fields of a `PluginFailure`. */
export interface PluginAdapter
  extends Optional<Omit<Adapter, "login" | "probeSandbox" | "plan" | "rejectsLinks">, "installHint" | "supports"> {
  /** Default: the variables in `loginEnv`. */
  readonly login?: ((host: LoginHost, choice: LoginChoice) => Awaitable<PluginLogin>) | undefined;
  /** Only for a CLI that confines its own commands. Throw when that sandbox cannot start. */
  readonly probeSandbox?: ((host: PlanHost) => Awaitable<unknown>) | undefined;
  readonly plan: (run: Run, host: PlanHost) => Awaitable<PluginLaunch>;
}

export type PluginLogin = Optional<Login, "status" | "credentials">;

export interface LoginHost extends Omit<Host, "readFile" | "listDir"> {
  /** `undefined` when it cannot be read. */
  readonly readFile: (path: string) => Promise<string | undefined>;
  /** Empty when it cannot be read. */
  readonly listDir: (path: string) => Promise<ReadonlyArray<string>>;
}

/** It works during `plan` and during `talk`. */
export interface PlanHost extends LoginHost, Omit<RunHost, keyof Host | "writeFile" | "exec" | "remember"> {
  /** Writes a file in `privateDir` that lasts as long as the run, and gives its path. */
  readonly writeFile: (name: string, content: string | Uint8Array) => Promise<string>;
  /** Runs the agent's CLI, or another `program`, to its end under this run's guards. */
  readonly exec: (args: ReadonlyArray<string>, options?: ExecOptions) => Promise<ExecResult>;
  /** Keeps a success on disk until the executable or one of `files` changes. Never give it a secret. */
  readonly remember: (key: string, files: ReadonlyArray<string>, compute: () => Awaitable<string>) => Promise<string>;
}

export interface PluginLaunch
  extends Optional<Omit<Launch, "talk" | "usageSoFar" | "interrupt" | "confirm">, "args" | "enforces"> {
  /** Say so when these arguments and masks keep the repository from configuring the CLI. Otherwise a run warns. */
  readonly ignoresRepositoryConfig?: boolean | undefined;
  /** Sends the prompt and turns the output into events. */
  readonly talk: (channel: PluginChannel) => AsyncIterable<PluginEvent>;
  /** For a CLI whose output has no usage before the end. Under a limit on tokens it is asked five times a second. */
  readonly usageSoFar?: (() => Awaitable<Extract<PluginEvent, { type: "usage" }>["usage"] | undefined>) | undefined;
  /** Asks the agent to stop, before any signal. It gets one second. */
  readonly interrupt?: (() => Awaitable<unknown>) | undefined;
}

export interface PluginChannel {
  /** Standard output, without blank lines. Read it once: here, as `text` or through `decodeJson`. */
  readonly lines: AsyncIterable<string>;
  /** Standard output exactly as it was printed, in pieces of any size. For an agent that answers in plain text. */
  readonly text: AsyncIterable<string>;
  /** The events that `decode` finds in each line that is a JSON object. Any other line is a `stray` event. */
  readonly decodeJson: (decode: (line: JsonLine) => Iterable<PluginEvent>) => AsyncIterable<PluginEvent>;
  /** Writes to standard input. It never waits and never fails. */
  readonly send: (text: string) => void;
  /** Closes standard input. */
  readonly end: () => void;
  readonly exit: () => Promise<ExitStatus>;
  /** Aborted when the run is over. */
  readonly signal: AbortSignal;
}

export interface PluginFailure {
  readonly kind: FailureKind;
  readonly message: string;
  readonly hint?: string | null | undefined;
}

/** Core's `AgentEvent`, where what is `null` or empty may be left out. */
export type PluginEvent =
  | Exclude<AgentEvent, { readonly type: "tool" | "usage" | "finished" | "abort" }>
  | Optional<EventOf<"tool">, "kind" | "input">
  | { readonly type: "usage"; readonly usage: Partial<Usage> }
  | (Omit<EventOf<"finished">, "failure"> & { readonly failure?: PluginFailure | null | undefined })
  | { readonly type: "abort"; readonly failure: PluginFailure };
