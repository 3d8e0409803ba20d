import { strict as assert } from "node:assert";
import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BINARIES, type Vendor } from "./product.ts";
import { ANSWER, type Setting, TASK } from "./setting.ts";
import { subagentRun, timed } from "./timed.ts";

const SUCCESS: Record<Vendor, RegExp> = { codex: /"type":"turn.completed"/, claude: /"subtype":"success"/ };

/**
 * The bare CLI given the same flags: one real run is recorded, with its arguments, its variables and the files that
 * they name. The result plays that again with nothing of ours around it, and gives the time.
 */
export const recordBare = async (setting: Setting, vendor: Vendor): Promise<() => Promise<number>> => {
  const { world } = setting;
  const [recorder, kept] = [join(world.root, "recorder"), join(world.root, "recorded")];
  const folders = { private: join(world.home, ".local/state/subagent/private"), tmp: world.tmp };
  // The probes come through here too, but the run itself comes last.
  const script = `#!/bin/sh
    rm -rf "${kept}"; mkdir "${kept}"; tee "${kept}/input" > /dev/null
    printf '%s\\0' "$@" > "${kept}/args"; env -0 > "${kept}/env"
    cp -a "${folders.private}" "${folders.tmp}" "${kept}"
    exec "${BINARIES[vendor]}" "$@" < "${kept}/input"`;
  writeFileSync(recorder, script);
  chmodSync(recorder, 0o755);
  const settings = ".config/subagent/config.json";
  world.write({ [`~/${settings}`]: JSON.stringify({ agents: { recorded: { adapter: vendor, command: recorder } } }) });
  await subagentRun(setting, "recorded", TASK);
  rmSync(join(world.home, settings));

  for (const [name, folder] of Object.entries(folders)) cpSync(join(kept, name), folder, { recursive: true });
  const read = (name: string): string => readFileSync(join(kept, name), "utf8");
  const words = (name: string): string[] => read(name).split("\0").slice(0, -1);
  const argv = [BINARIES[vendor], ...words("args")];
  const start = { env: Object.fromEntries(words("env").map((pair) => pair.split(/=(.*)/s, 2))), input: read("input") };
  return async () => {
    const { ms, stdout } = await timed(world, argv, start);
    assert.ok(stdout.includes(ANSWER) && SUCCESS[vendor].test(stdout), `${vendor} gave no answer:\n${stdout}`);
    return ms;
  };
};
