import type { Random } from "../random.ts";
import { recorded, recordedNames } from "../recording.ts";

/** What `agent.mjs` does, and the truth about it, which owes nothing to the product's decoders. */
export interface Act {
  readonly adapter: "stand-in" | "codex" | "claude";
  /** The stream and its damage, for a report. */
  readonly about: string;
  readonly lines: ReadonlyArray<string>;
  readonly chunkBytes: number;
  readonly pauseMs: number;
  /** Shell commands that are started and never waited for. */
  readonly descendants: ReadonlyArray<string>;
  readonly isDeaf: boolean;
  readonly readsTask: boolean;
  /** An exit code, or the signal that it dies of. */
  readonly ending: number | "SIGKILL" | "SIGTERM" | "stall";
  /** It prints a whole success event, and does not end badly by itself. */
  readonly maySucceed: boolean;
  /** The answer of a stream that nothing is wrong with. */
  readonly answer: string | undefined;
}

/** Only kinds that every tier promises to find. */
const DESCENDANTS = [
  "sleep 600 >/dev/null 2>&1 &",
  "setsid -f sleep 600",
  "trap '' TERM INT HUP; exec sleep 600",
  "setsid -f sh -c 'sleep 600 & sleep 600' >/dev/null 2>&1",
];

const NOISE = ["Warning: not JSON", "null", "[]", '{"type":"from.the.future"}', "\u001b[2J\0\ufffd", "{".repeat(5000)];

const SUCCESS: Record<Act["adapter"], (event: Record<string, unknown>) => boolean> = {
  "stand-in": ({ type, failure }) => type === "finished" && failure === null,
  codex: ({ type }) => type === "turn.completed",
  claude: ({ type, subtype, is_error }) => type === "result" && subtype === "success" && is_error === false,
};

interface Source {
  readonly name: string;
  readonly lines: ReadonlyArray<string>;
  readonly code: number;
  readonly answer?: string | undefined;
}

const ownStream = ({ below, pick }: Random): Source => {
  const answer = `Answer ${below(1000)}: é😀\u2028${"long ".repeat(pick([0, 0, 30_000]))}end`;
  const failure = pick([null, null, null, { kind: "rate-limited", message: "Slow down.", hint: null }]);
  const events = Array.from({ length: below(20) }, (_, id) =>
    pick([
      { type: "message", text: `Thought ${id}` },
      { type: "delta", text: `part ${id} ` },
      { type: "notice", kind: "retry", message: `Retry ${id}` },
      { type: "tool", id: `${id}`, name: "sh", kind: "command", status: "succeeded", input: "ls", output: "a\nb" },
    ]),
  );
  const lines = [...events, { type: "finished", failure, text: answer }].map((event) => JSON.stringify(event));
  return failure ? { name: "failure", lines, code: 0 } : { name: "answer", lines, code: 0, answer };
};

const realStream = (adapter: string, { pick }: Random): Source => {
  const name = pick(["answer", pick(recordedNames(adapter))]);
  const { lines, exit } = recorded(adapter, name);
  return { name, lines, code: exit ? (exit.code ?? 1) : 0, answer: name === "answer" ? "It is a sample." : undefined };
};

const DAMAGE: Record<string, (lines: ReadonlyArray<string>, at: number, random: Random) => ReadonlyArray<string>> = {
  noise: (lines, at, { pick }) => lines.toSpliced(at, 0, pick(NOISE)),
  dropped: (lines, at) => lines.toSpliced(at, 1),
  doubled: (lines, at) => lines.toSpliced(at, 0, lines[at] ?? ""),
  torn: (lines, at, { below }) => lines.toSpliced(at, 1, lines[at]?.slice(0, below(lines[at].length)) ?? ""),
  cut: (lines, at) => lines.slice(0, at),
};

const parse = (line: string): Record<string, unknown> => {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
};

export const drawAct = (random: Random): Act => {
  const { below, pick } = random;
  const adapter = pick(["stand-in", "codex", "claude"] as const);
  const source = adapter === "stand-in" ? ownStream(random) : realStream(adapter, random);
  let { lines } = source;
  const damages = Array.from({ length: pick([0, 0, 1, 2]) }, () => pick(Object.entries(DAMAGE)));
  // The last line is the one that decides, so it gets half of the damage.
  for (const [, damage] of damages) lines = damage(lines, pick([below(lines.length), lines.length - 1]), random);
  const ending = below(3) > 0 ? source.code : pick([0, 1, 137, "SIGKILL", "SIGTERM", "stall", "stall"] as const);
  const endsWell = ending === 0 || ending === "stall";
  return {
    adapter,
    about: [source.name, ...damages.map(([name]) => name)].join(", "),
    lines,
    chunkBytes: pick([61, 997, 1 << 20]),
    pauseMs: pick([0, 0, 5, 40]),
    descendants: DESCENDANTS.filter(() => below(3) === 0),
    isDeaf: ending !== "SIGTERM" && below(6) === 0,
    readsTask: below(8) > 0,
    ending,
    maySucceed: endsWell && lines.map(parse).some(SUCCESS[adapter]),
    answer: endsWell && damages.every(([name]) => name === "noise") ? source.answer : undefined,
  };
};
