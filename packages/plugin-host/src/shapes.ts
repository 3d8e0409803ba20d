import { constants } from "node:os";
import { isAbsolute } from "node:path";
import { AgentEvent, Failure } from "@pi-cli-subagent/core";
import { oneLine } from "@pi-cli-subagent/system";
import * as Predicate from "effect/Predicate";
import * as Result from "effect/Result";
import * as Schema from "effect/Schema";
import { Array as List, Literals, optional, Struct, String as Text } from "effect/Schema";
import type { Plugin, PluginLaunch, PluginLogin } from "./api.ts";

const text = (expected: string, holds: (value: string) => boolean) =>
  Text.check(Schema.makeFilter(holds, { expected }));

const Callback = Schema.declare(Predicate.isFunction, { expected: "a function" });
const Word = text("text without a NUL character", (value) => !value.includes("\0"));
const Path = text("an absolute path", isAbsolute);
const Paths = optional(List(Path));
const Variables = optional(Schema.Record(Text, Word));
const Warnings = optional(List(Struct({ kind: Text, message: Text })));
const Layer = optional(Literals(["agent-sandbox", "tool-policy"]));

const Limit = Schema.Number.check(Schema.makeFilter((length) => !Number.isNaN(length), { expected: "a number" }));

const Provider = {
  hosts: optional(List(Text)),
  apiKeys: optional(
    List(
      Struct({
        variable: Text,
        baseUrl: Text,
        baseUrlVariable: Text,
        paths: List(Text),
        headers: optional(List(Text)),
      }),
    ),
  ),
};

const AdapterShape = Struct({
  // A comma or a colon would split it in a list of agents.
  name: text("a name of letters, digits, dots, dashes and underscores", (name) => /^\w[\w.-]{0,63}$/.test(name)),
  command: Schema.NonEmptyArray(Word),
  installDirs: optional(List(Text)),
  installHint: optional(Text),
  versionArgs: optional(List(Word)),
  oldestVersion: optional(text("a version, such as 1.2.3", (version) => /^\d+(\.\d+)+/.test(version))),
  stopSignal: optional(text("a signal, such as SIGINT", (name) => Object.hasOwn(constants.signals, name))),
  supports: optional(List(Literals(["write", "resume", "cost", "images", "tokens"]))),
  maxPromptLength: optional(Limit),
  maxPromptBytes: optional(Limit),
  env: Variables,
  loginEnv: optional(List(Text)),
  stateDirs: Paths,
  ...Provider,
  login: optional(Callback),
  probeSandbox: optional(Callback),
  plan: Callback,
  scripted: optional(Callback),
});

const PluginShape = Struct({
  apiVersion: Schema.Literal(1),
  name: text("a name on one line", (name) => /^\P{Cc}{1,214}$/u.test(name)),
  adapters: optional(List(AdapterShape)),
  observers: optional(List(Struct({ onEvent: optional(Callback), onOutcome: optional(Callback) }))),
});

const LoginShape = Struct({
  description: Text,
  status: optional(Literals(["found", "missing", "unknown"])),
  hint: optional(Text),
  credentials: Variables,
  settings: Variables,
  secrets: optional(List(Text)),
  files: Paths,
  stateDirs: Paths,
  ...Provider,
  warnings: Warnings,
});

const LaunchShape = Struct({
  args: optional(List(Word)),
  env: Variables,
  cwd: optional(Path),
  access: optional(
    Struct({
      reveal: Paths,
      writable: Paths,
      readOnly: Paths,
      masks: optional(List(Struct({ path: Path, content: optional(Text) }))),
      binds: optional(List(Struct({ source: Path, target: Path, writable: optional(Schema.Boolean) }))),
    }),
  ),
  litter: Paths,
  allows: optional(Struct({ hosts: optional(List(Text)), web: optional(Schema.Boolean) })),
  enforces: optional(Struct({ writes: Layer, secretFiles: Layer, network: Layer })),
  warnings: Warnings,
  ignoresRepositoryConfig: optional(Schema.Boolean),
  talk: Callback,
  usageSoFar: optional(Callback),
  interrupt: optional(Callback),
});

export type Reader<A> = (value: unknown) => Result.Result<A, string>;

const explain = (error: Schema.SchemaError): string => oneLine(error.message, 300);

/** A spread that also takes an instance's getters, which its class holds. */
export const fieldsOf = <A extends object>(value: A): A => {
  const getters: [string, unknown][] = [];
  for (let parent = Object.getPrototypeOf(value); parent; parent = Object.getPrototypeOf(parent)) {
    for (const [name, { get }] of Object.entries(Object.getOwnPropertyDescriptors(parent))) {
      if (get && name !== "__proto__") getters.push([name, Reflect.get(value, name)]);
    }
  }
  return { ...Object.fromEntries(getters), ...value };
};

/**
 * A field that we do not know is refused: a misspelt `masks` or `loginEnv` would otherwise drop a guard in silence.
 * The bound on `A` fails the type check when the type allows a value that the shape does not.
 */
const reader =
  <Shape extends Schema.Decoder<unknown>, A extends Shape["Type"]>(shape: Shape): Reader<A> =>
  (value) =>
    Result.mapBoth(Schema.decodeUnknownResult(shape)(value, { onExcessProperty: "error" }), {
      onFailure: explain,
      // The original, so that methods keep their `this`. No schema can check a function's signature.
      onSuccess: () => value as A,
    });

export const readPlugin: Reader<Plugin> = reader<typeof PluginShape, Plugin>(PluginShape);
export const readLogin: Reader<PluginLogin> = reader<typeof LoginShape, PluginLogin>(LoginShape);
export const readLaunch: Reader<PluginLaunch> = reader<typeof LaunchShape, PluginLaunch>(LaunchShape);

const USAGE = ["inputTokens", "cacheReadTokens", "cacheWriteTokens", "outputTokens", "costUsd"];

const withHint = (failure: unknown): unknown =>
  Predicate.isObject(failure) ? { kind: failure.kind, message: failure.message, hint: failure.hint ?? null } : failure;

const withDefaults = (event: unknown): unknown => {
  if (!Predicate.isObject(event)) return event;
  const { type, usage } = event;
  if (type === "tool") return { ...event, kind: event.kind ?? "other", input: event.input ?? "" };
  if (type === "finished" || type === "abort") return { ...event, failure: withHint(event.failure ?? null) };
  if (type !== "usage" || !Predicate.isObject(usage)) return event;
  return { type, usage: Object.fromEntries(USAGE.map((count) => [count, usage[count] ?? null])) };
};

const decodeEvent = Schema.decodeUnknownResult(AgentEvent);
export const readEvent: Reader<AgentEvent> = (event) => Result.mapError(decodeEvent(withDefaults(event)), explain);

const decodeFailure = Schema.decodeUnknownResult(Failure);
export const readFailure: Reader<Failure> = (thrown) => Result.mapError(decodeFailure(withHint(thrown)), explain);
