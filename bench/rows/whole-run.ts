import { strict as assert } from "node:assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { recordBare } from "../bare.ts";
import { type Figure, interleave, ratio, spread } from "../figures.ts";
import { BINARIES, CODEX_LAUNCHER, program, type Vendor } from "../product.ts";
import { ANSWER, type Row, type Setting, TASK } from "../setting.ts";
import { node, subagentRun } from "../timed.ts";

const SDK: Record<Vendor, string> = { codex: "Codex SDK", claude: "Claude SDK" };

const sdkRun = async ({ world }: Setting, vendor: Vendor): Promise<number> => {
  const { ms, stdout } = await node(world, program(`${vendor}-sdk.mjs`), BINARIES[vendor], TASK);
  assert.equal(stdout, `${ANSWER}\n`);
  return ms;
};

/** Left on, these would have the SDK's side wait for a network that is not there. */
const quietenCodex = ({ world }: Setting): void => {
  const config = readFileSync(join(world.home, ".codex/config.toml"), "utf8");
  world.write({ "~/.codex/config.toml": `${config}[analytics]\nenabled = false\n[features]\nplugins = false\n` });
};

const besideSdk = (vendor: Vendor, limit: number): Row => ({
  rounds: 21,
  measure: async (setting): Promise<ReadonlyArray<Figure>> => {
    quietenCodex(setting);
    const { ours, sdk, bare } = await interleave(setting.rounds, {
      ours: () => subagentRun(setting, vendor, TASK),
      sdk: () => sdkRun(setting, vendor),
      bare: await recordBare(setting, vendor),
    });
    const beside = `${SDK[vendor]} ${spread(sdk)}`;
    return [
      { work: `A whole \`subagent run ${vendor}\``, ours: spread(ours), beside, ...ratio(ours, sdk, limit) },
      { work: `↳ bare \`${vendor}\` with our flags`, ours: spread(bare), beside: "the same", ...ratio(bare, sdk) },
    ];
  },
});

export const codexRun: Row = besideSdk("codex", 1.6);
export const claudeRun: Row = besideSdk("claude", 1.2);

/** The SDK brings its own copy of Codex, and so never goes through the launcher. */
export const launcherRun: Row = {
  rounds: 15,
  codex: CODEX_LAUNCHER,
  measure: async (setting) => {
    quietenCodex(setting);
    const { ours, sdk } = await interleave(setting.rounds, {
      ours: () => subagentRun(setting, "codex", TASK),
      sdk: () => sdkRun(setting, "codex"),
    });
    const work = "↳ `subagent run codex` through npm's launcher";
    return [{ work, ours: spread(ours), beside: `${SDK.codex} ${spread(sdk)}`, ...ratio(ours, sdk) }];
  },
};
