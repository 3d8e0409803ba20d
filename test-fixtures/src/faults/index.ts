import { outcomesOf, violations } from "./oracle.ts";
import { play } from "./play.ts";
import { describeScenario, drawScenario } from "./scenario.ts";

export interface Round {
  /** The status or failure kind of each run, and the strike if it fell. */
  readonly endings: ReadonlyArray<string>;
  /** What went wrong, with the scenario and how to repeat it. */
  readonly report: string | undefined;
}

/** Plays the scenario of one seed through the built CLI at `cli`, and judges it. */
export const playRound = async (cli: string, seed: number): Promise<Round> => {
  const scenario = drawScenario(seed);
  const aftermath = await play(cli, scenario);
  const problems = [...violations(scenario, aftermath)];
  const { disturbance } = scenario;
  const strike = disturbance.kind === "strike" ? [aftermath.struck ? disturbance.signal : "strike not reached"] : [];
  const report = [
    `Seed ${seed} failed. Repeat it with: npm run faults -- --seed ${seed} --rounds 1`,
    ...problems.map((problem) => `- ${problem}`),
    `Scenario: ${describeScenario(scenario)}`,
    ...(aftermath.struck ? [`Struck: ${aftermath.struck}`] : []),
  ];
  return {
    endings: [...outcomesOf(aftermath).map(({ status, failure }) => failure?.kind ?? status), ...strike],
    report: problems.length > 0 ? report.join("\n") : undefined,
  };
};
