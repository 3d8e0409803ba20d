import { setTimeout as sleep } from "node:timers/promises";
import type { PlanHost, PluginChannel, PluginEvent, PluginFailure } from "@pi-cli-subagent/plugin-host";
import { decoder, statsOf } from "./decode.ts";
import type { SessionRecord } from "./session.ts";

/** After an error's result, Gemini exits at once. */
const EXIT_MS = 3000;

/** Gemini exits with 1 for these, as for any crash. Older releases also print the error's class. */
const UNSERVED =
  /critical error occurred: ?(?:\w*Error: )?(.*(?:Gemini Code Assist|requires setting the GOOGLE_CLOUD_PROJECT).*)/;

export async function* talk(
  channel: PluginChannel,
  prompt: string,
  host: PlanHost,
  record: SessionRecord,
): AsyncIterable<PluginEvent> {
  channel.send(prompt);
  channel.end();
  let hasFinished = false;
  for await (const event of channel.decodeJson(decoder(host.policy.mode))) {
    if (event.type === "session") record.id ??= event.sessionId;
    hasFinished ||= event.type === "finished";
    if (event.type !== "finished" || event.failure?.kind !== "agent-error") yield event;
    else {
      const exit = await Promise.race([channel.exit(), sleep(EXIT_MS, undefined, { ref: false })]);
      yield { ...event, failure: classify(event.failure.message, exit?.code, host.login.hint) ?? event.failure };
    }
  }
  if (hasFinished) return;
  // On a signal Gemini exits without a result, and so without its usage.
  yield* statsOf(await record.stats());
  // What goes wrong before the session starts is only on standard error.
  const { code, stderr } = await channel.exit();
  const failure = code ? (unservedAccount(stderr) ?? classifyStart(stderr.trim(), code, host.login.hint)) : undefined;
  if (failure) yield { type: "finished", failure };
}

/** The result often lacks the HTTP status. The exit code is its low byte. */
const classify = (
  message: string,
  code: number | null | undefined,
  hint: string | undefined,
): PluginFailure | undefined => {
  const is = (status: number): boolean => code === status % 256 || new RegExp(`"code":\\s*${status}\\b`).test(message);
  if (is(429) || /RESOURCE_EXHAUSTED|exhausted your|quota exceeded/i.test(message)) {
    return {
      kind: "rate-limited",
      message,
      hint: "Wait for the quota to come back, or choose another model or login.",
    };
  }
  const isAuth = is(401) || is(403) || code === 41 || /API[ _]key[ _](not valid|invalid|expired)/i.test(message);
  return isAuth ? { kind: "auth", message, hint } : undefined;
};

/** Google accepted the login, and will not serve its account. Signing in again would not help. */
const unservedAccount = (stderr: string): PluginFailure | undefined => {
  const message = UNSERVED.exec(stderr)?.[1];
  const hint =
    'To use the key in GEMINI_API_KEY instead, pass --login api-key, or set "login": "api-key" in the settings.';
  return message === undefined ? undefined : { kind: "auth", message, hint };
};

const classifyStart = (stderr: string, code: number, hint: string | undefined): PluginFailure | undefined => {
  const rejected = /^(Unknown arguments?|Invalid values):.*(\n +.*)?/m.exec(stderr)?.[0];
  if (rejected) {
    return { kind: "incompatible-version", message: rejected, hint: "Update it: npm install -g @google/gemini-cli" };
  }
  // The rest is a stack trace.
  const message = stderr.split(/\n\s+at /)[0] || `Gemini exited with code ${code}.`;
  if (code === 41) return { kind: "auth", message, hint };
  return code === 42 || code === 52 ? { kind: "agent-error", message } : undefined;
};
