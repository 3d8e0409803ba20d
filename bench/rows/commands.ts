import { strict as assert } from "node:assert";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { newId } from "@pi-cli-subagent/system";
import { interleave, median, ratio, spread, under } from "../figures.ts";
import { ANSWER, type Row, TASK } from "../setting.ts";
import { checkOutcomes, node, subagentRun } from "../timed.ts";

export const startUp: Row = {
  rounds: 41,
  measure: async ({ world, product, rounds }) => {
    const printing =
      (expected: RegExp, ...args: string[]) =>
      async (): Promise<number> => {
        const { ms, stdout } = await node(world, ...args);
        assert.match(stdout, expected);
        return ms;
      };
    const { bare, ...ours } = await interleave(rounds, {
      bare: printing(/^$/, "-e", "0"),
      "--version": printing(/^\d+\.\d+\.\d+/, product.cli, "--version"),
      "--help": printing(/implement/, product.cli, "--help"),
    });
    return Object.entries(ours).map(([flag, samples]) => ({
      work: `\`subagent ${flag}\``,
      ours: spread(samples),
      beside: `\`node -e 0\` ${spread(bare)}`,
      ...ratio(samples, bare, 2),
    }));
  },
};

export const list: Row = {
  rounds: 15,
  measure: async (setting) => {
    const { world, product, rounds } = setting;
    await subagentRun(setting, "codex", TASK);
    const store = join(world.home, ".local/state/subagent/runs");
    copyRecord(store, 9999);
    const listOnce = async (): Promise<number> => {
      const finished = await node(world, product.cli, "list", "--json");
      checkOutcomes(finished);
      assert.ok(finished.stdout.split("\n").length > 10);
      return finished.ms;
    };
    const { ours } = await interleave(rounds, { ours: listOnce });
    return [{ work: "`subagent list` with 10,000 records", ...under(ours, 300) }];
  },
};

/** Copies the one record in `store`, each time under new ids. */
const copyRecord = (store: string, copies: number): void => {
  const name = readdirSync(store).find((entry) => /^\d/.test(entry)) ?? "";
  const [, id = "", groupId = ""] = name.split("_");
  const files = readdirSync(join(store, name), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => [entry.name, readFileSync(join(store, name, entry.name), "utf8")] as const);
  for (let made = 0; made < copies; made++) {
    const [newRun, newGroup] = [newId(), newId()];
    const renamed = (text: string): string => text.replaceAll(id, newRun).replaceAll(groupId, newGroup);
    mkdirSync(join(store, renamed(name)));
    for (const [file, text] of files) writeFileSync(join(store, renamed(name), file), renamed(text));
  }
};

const WAIT_MS = 5000;

export const several: Row = {
  rounds: 3,
  script: ({ prompt }) => sleep(prompt.includes(TASK) ? WAIT_MS : 0, ANSWER),
  measure: async (setting) => {
    const all = "codex,claude,codex:other,claude:other";
    await subagentRun(setting, all, "Warm the probes.");
    const run = (agents: string) => (): Promise<number> => subagentRun(setting, agents, TASK);
    const { ours, codex, claude } = await interleave(
      setting.rounds,
      { ours: run(all), codex: run("codex"), claude: run("claude") },
      0,
    );
    const slowest = median(codex) > median(claude) ? codex : claude;
    return [
      {
        work: `Two Codex and two Claude runs in one call, each waiting ${WAIT_MS / 1000} s`,
        ours: spread(ours),
        beside: `slowest alone ${spread(slowest)}`,
        ...ratio(ours, slowest, 1.1),
      },
    ];
  },
};

export const verify: Row = {
  rounds: 3,
  measure: async ({ world, product, rounds }) => {
    // It exits with 0 only if every check passed.
    const check = (agent: string) => async (): Promise<number> => (await node(world, product.cli, "verify", agent)).ms;
    const times = await interleave(rounds, { codex: check("codex"), claude: check("claude") }, 0);
    return Object.entries(times).map(([agent, ms]) => ({ work: `\`subagent verify ${agent}\``, ours: spread(ms) }));
  },
};
