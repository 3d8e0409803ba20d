// Installs the system's programs that the tests, the demo and the benchmark need. The product never installs any.
import { spawnSync } from "node:child_process";

/** Each program with its package. The agents' Linux sandboxes need the first two. */
const agents = { bwrap: "bubblewrap", socat: "socat" };
const quick = { ...agents, "git-lfs": "git-lfs", "git-crypt": "git-crypt" };
const NEEDS = { agents, quick, slow: { ...quick, rg: "ripgrep", tmux: "tmux", zsh: "zsh" } };

const INSTALLERS = {
  "apt-get": "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends",
  dnf: "dnf install -y",
  pacman: "pacman -S --noconfirm --needed",
  zypper: "zypper install -y",
  apk: "apk add",
};

const has = (program) => spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;

const stop = (message) => {
  console.error(message);
  process.exit(1);
};

const agrees = async (question) => {
  if (!process.stdin.isTTY) return false;
  // Loaded late, so that an old Node gets as far as being told that it is too old.
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(question);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
};

export const ensureSystemTools = async (level) => {
  if (process.platform !== "linux") return;
  const missing = Object.entries(NEEDS[level]).flatMap(([program, name]) => (has(program) ? [] : [name]));
  if (missing.length === 0) return;
  const need = `This needs ${new Intl.ListFormat("en-GB").format(missing)}.`;
  const installer = Object.keys(INSTALLERS).find(has);
  if (!installer) stop(`${need} Install with your package manager, and run this again.`);
  const command = `${INSTALLERS[installer]} ${missing.join(" ")}`;
  const isRoot = process.getuid() === 0;
  const byHand = `sudo sh -c '${command}'`;
  if (isRoot) console.error(`${need} Installing.`);
  else if (!(await agrees(`${need} Run \`${byHand}\`? [y/N] `))) stop(`${need} Run this, then try again:\n  ${byHand}`);
  const [program, ...args] = [...(isRoot ? [] : ["sudo"]), "sh", "-c", command];
  if (spawnSync(program, args, { stdio: [0, 2, 2] }).status !== 0) stop(`That failed. Run it by hand:\n  ${byHand}`);
};
