import { passTurn } from "./turns.ts";

/** One line of the table. */
export interface Figure {
  readonly work: string;
  readonly ours: string;
  readonly beside?: string;
  readonly result?: string;
  /** Left out where the line is only there to explain another. */
  readonly target?: { readonly text: string; readonly isMet: boolean };
}

export type Samples = ReadonlyArray<number>;

/**
 * Takes one sample of each side a round, after `warmUps` rounds that do not count.
 * Each round starts one side later, so that neither drift nor a neighbour's aftermath favours one.
 */
export const interleave = async <Side extends string, A>(
  rounds: number,
  sides: Readonly<Record<Side, () => Promise<A>>>,
  warmUps = 2,
): Promise<Record<Side, A[]>> => {
  const names = Object.keys(sides) as Side[];
  const samples = Object.fromEntries(names.map((name): [Side, A[]] => [name, []])) as Record<Side, A[]>;
  for (let round = -warmUps; round < rounds; round++) {
    const first = Math.abs(round) % names.length;
    for (const name of [...names.slice(first), ...names.slice(0, first)]) {
      const sample = await sides[name]();
      if (round >= 0) samples[name].push(sample);
    }
    await passTurn();
  }
  return samples;
};

const quantile = (samples: Samples, share: number): number => {
  const sorted = samples.toSorted((a, b) => a - b);
  const place = share * (sorted.length - 1);
  const [below = Number.NaN, above = Number.NaN] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
};

export const median = (samples: Samples): number => quantile(samples, 0.5);

export const whole = (value: number): string => Math.round(value).toLocaleString("en-US");

/** The median, and the quartiles around it. */
export const spread = (samples: Samples, unit = "ms"): string => {
  const middle = `${whole(median(samples))} ${unit}`;
  return samples.length < 3 ? middle : `${middle} (${[0.25, 0.75].map((q) => whole(quantile(samples, q))).join("–")})`;
};

export const ratio = (ours: Samples, other: Samples, limit?: number): Pick<Figure, "result" | "target"> => {
  const times = median(ours) / median(other);
  return { result: `${times.toFixed(2)}×`, ...(limit && { target: { text: `≤ ${limit}×`, isMet: times <= limit } }) };
};

export const under = (samples: Samples, limit: number, unit = "ms"): Pick<Figure, "ours" | "target"> => ({
  ours: spread(samples, unit),
  target: { text: `< ${limit} ${unit}`, isMet: median(samples) < limit },
});

const line = (cells: ReadonlyArray<string>): string => `| ${cells.join(" | ")} |`;

/** `more` is the headings of further columns, and in `tableLine` their cells. */
export const tableHead = (...more: string[]): string => {
  const headings = ["Work", "Ours", "Beside", "Result", "Target", ...more];
  return `${line(headings)}\n${line(headings.map(() => "---"))}`;
};

export const tableLine = ({ work, ours, beside = "", result = "", target }: Figure, ...more: string[]): string =>
  line([work, ours, beside, result, target ? `${target.text}: ${target.isMet ? "met" : "**missed**"}` : "", ...more]);
