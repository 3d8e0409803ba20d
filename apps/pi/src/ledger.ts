import type { ExtensionAPI, SessionEntry } from "@earendil-works/pi-coding-agent";
import { hasEnded, type Outcome } from "@pi-cli-subagent/core";
import * as Schema from "effect/Schema";
import { ANSWER, LEDGER, USAGE } from "./names.ts";

const Ids = Schema.Array(Schema.String);
const Dispatch = Schema.Struct({ groupId: Schema.String, started: Ids, background: Schema.Boolean });
/** The runs of one call that this session made. */
export type Dispatch = typeof Dispatch.Type;

const isDispatch = Schema.is(Dispatch);
const isDelivered = Schema.is(Schema.Struct({ heard: Ids }));
const isAnswer = Schema.is(Schema.Struct({ runs: Schema.Array(Schema.Struct({ id: Schema.String })) }));

/**
 * Tracks which runs' usage and answers this Pi session has not received yet.
 * It is stored only in the session's entries, so it survives a restart or a fork.
 */
export interface Ledger {
  readonly start: (runs: ReadonlyArray<Outcome>, background: boolean) => Dispatch;
  /** Adds to Pi's totals each run that this session started, that has ended and that is not in them yet. */
  readonly addUsage: (runs: ReadonlyArray<Outcome>) => void;
  /** Notes that these runs need no message. */
  readonly markDelivered: (ids: ReadonlyArray<string>) => void;
  /** The dispatches with answers that the conversation has not had, each with only those runs. */
  readonly undelivered: () => ReadonlyArray<Dispatch>;
}

export const makeLedger = (
  pi: Pick<ExtensionAPI, "appendEntry" | "appendUsage">,
  entries: () => ReadonlyArray<SessionEntry>,
): Ledger => {
  const ledgerEntries = (): unknown[] =>
    entries().flatMap((entry) => (entry.type === "custom" && entry.customType === LEDGER ? [entry.data] : []));
  const answered = (): string[] =>
    entries().flatMap((entry) =>
      entry.type === "custom_message" && entry.customType === ANSWER && isAnswer(entry.details)
        ? entry.details.runs.map(({ id }) => id)
        : [],
    );
  const undelivered: Ledger["undelivered"] = () => {
    const heard = new Set([...ledgerEntries().flatMap((data) => (isDelivered(data) ? data.heard : [])), ...answered()]);
    return ledgerEntries()
      .filter(isDispatch)
      .map((call) => ({ ...call, started: call.started.filter((id) => !heard.has(id)) }))
      .filter(({ started }) => started.length > 0);
  };
  return {
    undelivered,
    start: (runs, background) => {
      const call = { groupId: runs[0]?.groupId ?? "", started: runs.map(({ id }) => id), background };
      pi.appendEntry(LEDGER, call);
      return call;
    },
    markDelivered: (ids) => {
      const heard = undelivered().flatMap(({ started }) => started.filter((id) => ids.includes(id)));
      if (heard.length > 0) pi.appendEntry(LEDGER, { heard });
    },
    addUsage: (runs) => {
      // By group, since a job's later steps start runs that a background dispatch could not name.
      const own = new Set(ledgerEntries().flatMap((data) => (isDispatch(data) ? [data.groupId] : [])));
      const uncounted = new Set(runs.flatMap(({ id, groupId }) => (own.has(groupId) ? [usageNote(id)] : [])));
      // The usage entry itself shows that a run was counted, so a crash cannot make it count twice.
      for (const entry of entries())
        if (entry.type === "usage" && entry.kind === USAGE) uncounted.delete(entry.note ?? "");
      for (const run of runs) {
        const isKnown = Object.values(run.usage).some((amount) => amount !== null);
        if (hasEnded(run) && isKnown && uncounted.delete(usageNote(run.id))) pi.appendUsage(usageRecord(run));
      }
    },
  };
};

const usageNote = (id: string): string => `run ${id}`;

/** Pi's totals have no "unknown", so what the agent did not report adds nothing. */
const usageRecord = ({ id, agent, model, usage }: Outcome): Parameters<ExtensionAPI["appendUsage"]>[0] => {
  const tokens = {
    input: usage.inputTokens ?? 0,
    output: usage.outputTokens ?? 0,
    cacheRead: usage.cacheReadTokens ?? 0,
    cacheWrite: usage.cacheWriteTokens ?? 0,
  };
  return {
    kind: USAGE,
    provider: agent,
    model: model.reported ?? model.requested ?? "unknown",
    note: usageNote(id),
    usage: {
      ...tokens,
      totalTokens: tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite,
      cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: usage.costUsd ?? 0 },
    },
  };
};
