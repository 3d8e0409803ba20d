import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { makeWorld, type World } from "../make-world.ts";
import type { Aftermath } from "./oracle.ts";
import { commandOf, type Ended, eventually, processesOf, start } from "./processes.ts";
import { REVIEWER, type Scenario } from "./scenario.ts";

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** For a tree to die with its host, which takes milliseconds. */
const DYING_MS = 15_000;
const RECORD = /^\d+T\d+Z_(\w+)_(\w+)_\w+$/;
/** What a kill leaves half made may wait a day, since another host may be making it. A run's folders may not. */
const MAY_WAIT = /\/(runs|worktrees)\/|\/private\/\w+\.json$/;
const TWO_DAYS_LATER = { NODE_OPTIONS: "--import=data:text/javascript,Date.now=(now=>()=>now()+2*864e5)(Date.now)" };

const stateOf = ({ home }: World, name: string): string => join(home, ".local/state/subagent", name);
const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);
const pathsIn = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));
const recordsOf = (world: World): Array<{ id: string; groupId: string }> =>
  namesIn(stateOf(world, "runs")).flatMap((name) => {
    const [, id, groupId = ""] = RECORD.exec(name) ?? [];
    return id ? [{ id, groupId }] : [];
  });

const furnish = ({ acts, concurrency }: Scenario): World => {
  const world = makeWorld({
    "README.md": "# Sample\n",
    ...Object.fromEntries(acts.map((act, index) => [`act-${index}.json`, JSON.stringify(act)])),
  });
  const agents = acts.map(({ adapter }, index) => [
    `a${index}`,
    { adapter, command: [process.execPath, beside("agent.mjs"), `act-${index}.json`] },
  ]);
  const plugins = [beside("../../agents/stand-in-plugin.mjs")];
  world.write({
    "README.md": "# Sample, with uncommitted work\n",
    "~/.config/subagent/config.json": JSON.stringify({ plugins, concurrency, agents: Object.fromEntries(agents) }),
  });
  Object.assign(world.env, { ANTHROPIC_API_KEY: "made-up-key-1", CODEX_API_KEY: "made-up-key-2" });
  return world;
};

const repositoryState = ({ git, repo }: World): string =>
  [
    git("status", "--porcelain", "--ignored"),
    git("worktree", "list"),
    git("for-each-ref"),
    ...namesIn(join(repo, ".git")),
  ].join("\n");

const leftovers = (world: World): string[] =>
  [
    ...[world.tmp, stateOf(world, "private"), stateOf(world, "worktrees")].flatMap(pathsIn),
    ...namesIn(stateOf(world, "runs")).flatMap((name) => {
      const path = join(stateOf(world, "runs"), name);
      if (!RECORD.test(name)) return name.startsWith(".") ? [] : [path];
      return namesIn(path).flatMap((file) => (/\.(new|tmp)$/.test(file) ? [join(path, file)] : []));
    }),
  ].map((path) => relative(world.root, path));

/** Acts a scenario out through the built CLI at `cli`, and gathers what an outsider can see afterwards. */
export const play = async (cli: string, scenario: Scenario): Promise<Aftermath> => {
  const { command, acts, tier, owner, deadline, disturbance } = scenario;
  const world = furnish(scenario);
  const subagent = (...args: string[]): Promise<Ended> => start(world, [cli, ...args]).ended;
  const log = join(world.root, "sabotage.log");
  const noted = (word: string): string[] =>
    (existsSync(log) ? readFileSync(log, "utf8") : "").match(new RegExp(`(?<=^${word} ).*`, "gm")) ?? [];
  const owners = (): number[] =>
    noted("pid")
      .map(Number)
      .filter((pid) => commandOf(pid).includes(dirname(cli)));
  try {
    const before = repositoryState(world);
    const flags = ["--containment", tier, ...deadline, ...(owner === "worker" ? ["--background"] : ["--events"])];
    const task =
      command === "fix"
        ? ["--reviewers", REVIEWER.name, "--focus", REVIEWER.script, "--check", "test -e made.txt"]
        : ["Look around."];
    const running = start(world, [cli, command, acts.map((_, index) => `a${index}`).join(), ...task, ...flags], {
      NODE_OPTIONS: `--import=${new URL("saboteur.mjs", import.meta.url)}`,
      SUBAGENT_SABOTAGE: JSON.stringify({ log, victim: owner, strike: disturbance.kind === "strike" && disturbance }),
    });
    const later: Record<string, Ended> = {};
    if (disturbance.kind === "cancel" || disturbance.kind === "hang-up") {
      let hasEnded = false;
      void running.ended.then(() => {
        hasEnded = true;
      });
      await eventually(() => hasEnded || recordsOf(world).length > 0);
      await sleep(disturbance.afterMs);
      const [record] = recordsOf(world);
      if (disturbance.kind === "hang-up") running.hangUp();
      else if (record) later.cancel = await subagent("cancel", record.groupId);
    }
    const call = await running.ended;
    await eventually(() => owners().length === 0);
    const [struck] = noted("struck");
    const wasKilled = struck !== undefined && disturbance.kind === "strike" && disturbance.signal === "SIGKILL";
    // An owner that ended in order has waited for its processes, so those get no time at all.
    if (wasKilled) await eventually(() => processesOf(world).length === 0, DYING_MS);
    const survivors = [...owners(), ...processesOf(world)].map(commandOf).filter(Boolean);

    const records = recordsOf(world);
    later.list = await subagent("list", "--all", "--json");
    if (records[0]) later.logs = await subagent("logs", records[0].groupId, "--json");
    if (command === "implement") for (const { id } of records) later[`discard ${id}`] = await subagent("discard", id);
    if (command === "fix" && records[0]) {
      const { groupId } = records[0];
      later.show = await subagent("show", groupId, "--json");
      if (later.list.stdout.includes('"mode":"write"')) {
        later.diff = await subagent("diff", groupId, "--json");
        later.discard = await subagent("discard", groupId);
      }
    }
    later["the next run"] = await subagent(command === "fix" ? "run" : command, "stand-in", "Say ok.", "--json");
    const next = recordsOf(world).find(({ id }) => !records.some((record) => record.id === id));
    if (command === "implement" && next) later["its discard"] = await subagent("discard", next.id);
    const left = leftovers(world);
    const isWaiting = wasKilled && left.length > 0 && left.every((path) => MAY_WAIT.test(path));
    if (isWaiting) {
      later["a run two days on"] = await start(world, [cli, "run", "stand-in", "Say ok."], TWO_DAYS_LATER).ended;
      later.prune = await start(world, [cli, "prune", "--older-than", "1h"], TWO_DAYS_LATER).ended;
    }
    const repository = { before, after: repositoryState(world) };
    const ids = records.map(({ id }) => id);
    return {
      call,
      struck,
      wasKilled,
      survivors,
      ids,
      later,
      leftovers: isWaiting ? leftovers(world) : left,
      repository,
    };
  } finally {
    for (const pid of [...owners(), ...processesOf(world)]) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It ended by itself.
      }
    }
    world.dispose();
  }
};
