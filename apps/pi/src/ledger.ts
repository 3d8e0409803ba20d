import type { ExtensionAPI, SessionEntry } from "@earendil-works/pi-coding-agent";
import { hasEnded, type Outcome } from "@pi-cli-subagent/core";
import * as Schema from "effect/Schema";
import { ANSWER, LEDGER, USAGE } from "./names.ts";

const Ids = Schema.Array(Schema.String);
const Call = Schema.Struct({ groupId: Schema.String, started: Ids, background: Schema.Boolean });
/** The runs of one call that this session made. */
export type Call = typeof Call.Type;

const isCall = Schema.is(Call);
const isHeard = Schema.is(Schema.Struct({ heard: Ids }));
const isAnswer = Schema.is(Schema.Struct({ runs: Schema.Array(Schema.Struct({ id: Schema.String })) }));

/** What a session owes for its runs. It lives in the session's entries alone, so it survives whatever they do. */
export interface Ledger {
  readonly start: (runs: ReadonlyArray<Outcome>, background: boolean) => Call;
  /** Adds to Pi's totals each run that this session started, that has ended and that is not in them yet. */
  readonly count: (runs: ReadonlyArray<Outcome>) => void;
  /** Notes that these runs need no message. */
  readonly hear: (ids: ReadonlyArray<string>) => void;
  /** The calls with a run whose end the conversation has not had, each with those runs alone. */
  readonly open: () => ReadonlyArray<Call>;
}

export const makeLedger = (
  pi: Pick<ExtensionAPI, "appendEntry" | "appendUsage">,
  entries: () => ReadonlyArray<SessionEntry>,
): Ledger => {
  const marks = (): unknown[] =>
    entries().flatMap((entry) => (entry.type === "custom" && entry.customType === LEDGER ? [entry.data] : []));
  const answered = (): string[] =>
    entries().flatMap((entry) =>
      entry.type === "custom_message" && entry.customType === ANSWER && isAnswer(entry.details)
        ? entry.details.runs.map(({ id }) => id)
        : [],
    );
  const open: Ledger["open"] = () => {
    const heard = new Set([...marks().flatMap((mark) => (isHeard(mark) ? mark.heard : [])), ...answered()]);
    return marks()
      .filter(isCall)
      .map((call) => ({ ...call, started: call.started.filter((id) => !heard.has(id)) }))
      .filter(({ started }) => started.length > 0);
  };
  return {
    open,
    start: (runs, background) => {
      const call = { groupId: runs[0]?.groupId ?? "", started: runs.map(({ id }) => id), background };
      pi.appendEntry(LEDGER, call);
      return call;
    },
    hear: (ids) => {
      const heard = open().flatMap(({ started }) => started.filter((id) => ids.includes(id)));
      if (heard.length > 0) pi.appendEntry(LEDGER, { heard });
    },
    count: (runs) => {
      const owed = new Set(marks().flatMap((mark) => (isCall(mark) ? mark.started.map(noteOf) : [])));
      // The usage entry is its own receipt, so no crash can fall between counting a run and noting that.
      for (const entry of entries()) if (entry.type === "usage" && entry.kind === USAGE) owed.delete(entry.note ?? "");
      for (const run of runs) {
        const isKnown = Object.values(run.usage).some((amount) => amount !== null);
        if (hasEnded(run) && isKnown && owed.delete(noteOf(run.id))) pi.appendUsage(usageRecord(run));
      }
    },
  };
};

const noteOf = (id: string): string => `run ${id}`;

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
    note: noteOf(id),
    usage: {
      ...tokens,
      totalTokens: tokens.input + tokens.output + tokens.cacheRead + tokens.cacheWrite,
      cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: usage.costUsd ?? 0 },
    },
  };
};
