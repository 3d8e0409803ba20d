import { type Host, type Login, type LoginChoice, RunError, type RunHost, type Warning } from "@pi-cli-subagent/core";
import { pickVariables } from "@pi-cli-subagent/system";
import * as Result from "effect/Result";
import type { Config } from "../config.ts";
import type { Stored } from "./stored.ts";

const LOG_IN = "Run `codex login`, or set CODEX_API_KEY.";
const IDENTITY = ["OPENAI_FEDERATION_RULE_ID", "OPENAI_IDENTITY_TOKEN_FILE", "OPENAI_WORKLOAD_IDENTITY_CONTEXT"];

/** Codex bills a key in its environment before a stored login, so it is given one only where that is the choice. */
export const openAiLogin = (
  host: Host,
  { values }: Config,
  stored: Stored,
  choice: LoginChoice,
): Result.Result<Login, RunError> => {
  const forced = values.forced_login_method;
  const wanted = forced === "chatgpt" ? "subscription" : forced === "api" ? "api-key" : choice;
  if (choice !== "auto" && choice !== wanted) {
    // Given the other kind, Codex deletes the stored login.
    return refuse(
      `Codex's configuration has forced_login_method = "${forced}", which rules out --login ${choice}.`,
      "Leave out --login, or change that setting.",
    );
  }
  const ambient = {
    subscription: variableLogin(host, "subscription", "CODEX_ACCESS_TOKEN"),
    // Codex itself sends no credential for OPENAI_API_KEY.
    "api-key": variableLogin(host, "API key", "CODEX_API_KEY", "OPENAI_API_KEY") ?? workloadIdentity(host),
  };
  const kept = storedLogin(host, stored, wanted);
  const found = {
    auto: kept ?? ambient.subscription ?? ambient["api-key"],
    subscription: stored.kind === "api-key" ? ambient.subscription : (kept ?? ambient.subscription),
    "api-key": ambient["api-key"] ?? (stored.kind === "api-key" ? kept : undefined),
  }[wanted];
  if (found) return Result.succeed(found);
  if (choice === "subscription") {
    return refuse(
      "Codex has no subscription login.",
      "Run `codex login` and sign in with ChatGPT, or leave out --login.",
    );
  }
  if (choice === "api-key") {
    return refuse("Codex has no API key.", "Set CODEX_API_KEY or OPENAI_API_KEY, or leave out --login.");
  }
  return Result.succeed(kept ?? { description: "none", status: "missing", hint: LOG_IN, credentials: {} });
};

/** A variable reaches commands through Codex, which cannot be told to leave this one unused. */
export const passedKeyWarnings = ({ commandEnv, login }: RunHost): ReadonlyArray<Warning> => {
  if (commandEnv.CODEX_API_KEY === undefined || login.credentials.CODEX_API_KEY !== undefined) return [];
  const message = `CODEX_API_KEY was passed, and Codex may bill it in place of: ${login.description}.`;
  return [{ kind: "login", message }];
};

const refuse = (message: string, hint: string): Result.Result<never, RunError> =>
  Result.fail(new RunError({ kind: "auth", message, hint }));

const storedLogin = (host: Host, { kind }: Stored, wanted: LoginChoice): Login | undefined => {
  if (kind === "none") return undefined;
  if (kind !== "keyring") {
    const description = kind === "api-key" ? "API key (stored)" : "subscription (stored)";
    return { description, status: "found", hint: "Run `codex login` again.", credentials: {} };
  }
  const message = "Codex keeps its login in the system keyring, so it cannot be confirmed that this is a subscription.";
  return {
    description: "the login in the system keyring",
    status: "unknown",
    hint: "Run `codex login`, or set CODEX_API_KEY and pass --login api-key.",
    credentials: {},
    settings: pickVariables(host, ["DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR"]),
    warnings: wanted === "subscription" ? [{ kind: "login", message }] : [],
  };
};

/** The login in the first of these variables that is set. Its value travels under the first name, which Codex reads. */
const variableLogin = (host: Host, what: string, ...names: readonly [string, ...string[]]): Login | undefined => {
  const [found] = Object.entries(pickVariables(host, names));
  if (!found) return undefined;
  const [name, key] = found;
  return {
    description: `${what} (${name})`,
    status: "found",
    hint: `Check ${name}.`,
    credentials: { [names[0]]: key },
  };
};

const workloadIdentity = (host: Host): Login | undefined => {
  const settings = pickVariables(host, IDENTITY);
  const { OPENAI_FEDERATION_RULE_ID: rule, OPENAI_IDENTITY_TOKEN_FILE: file } = settings;
  if (rule === undefined || file === undefined) return undefined;
  const hint = "Check OPENAI_FEDERATION_RULE_ID and OPENAI_IDENTITY_TOKEN_FILE.";
  return { description: "workload identity", status: "found", hint, credentials: {}, settings, files: [file] };
};
