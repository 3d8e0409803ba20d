// Installs the system's programs that the tests, the demo and the benchmark need. The product never installs any.
import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./setup/toolchain.mjs";

/** Each program with its package. The agents' Linux sandboxes need the first two. */
const agents = { bwrap: "bubblewrap", socat: "socat" };
const quick = { ...agents, "git-lfs": "git-lfs", "git-crypt": "git-crypt" };
const NEEDS = { agents, quick, slow: { ...quick, rg: "ripgrep", tmux: "tmux", zsh: "zsh" } };

/** The toolchains of the sample projects, by a file of each. Only Debian's family packages their libraries like this. */
const DEBIAN_TOOLCHAINS = {
  "/usr/bin/go": "golang-go",
  "/usr/bin/cargo": "cargo",
  "/usr/share/cargo/registry": "librust-itoa-dev",
  "/usr/bin/mvn": "maven",
  "/usr/bin/javac": "default-jdk-headless",
  "/usr/share/maven-repo/junit/junit": "junit4",
  "/usr/share/maven-repo/org/apache/maven/plugins/maven-compiler-plugin": "libmaven-compiler-plugin-java",
  "/usr/share/maven-repo/org/apache/maven/plugins/maven-resources-plugin": "libmaven-resources-plugin-java",
  "/usr/share/maven-repo/org/apache/maven/plugins/maven-surefire-plugin": "libsurefire-java",
  "/usr/lib/python3/dist-packages/pytest": "python3-pytest",
  "/usr/lib/python3/dist-packages/pip": "python3-pip",
  "/usr/lib/python3/dist-packages/setuptools": "python3-setuptools",
  "/usr/lib/python3/dist-packages/wheel": "python3-wheel",
};

const INSTALLERS = {
  "apt-get": "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends",
  dnf: "dnf install -y",
  pacman: "pacman -S --noconfirm --needed",
  zypper: "zypper install -y",
  apk: "apk add",
};

const has = (name) =>
  name.startsWith("/") ? existsSync(name) : spawnSync("sh", ["-c", `command -v ${name}`]).status === 0;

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

/** Debian has no mise, and its Yarn brings a second Node. These go into the clone, so they need no root. */
const ensureCondaTools = () => {
  const prefix = join(root, ".cache/toolchains");
  // Without a manifest of its own, Node would take Yarn for an ES module, as this project's says.
  const manifest = join(prefix, "package.json");
  if (has(manifest)) return;
  if (!has("micromamba")) return console.error("There is no micromamba, so the tests with mise and Yarn are skipped.");
  const options = ["-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge"];
  for (const args of [
    ["create", ...options, "mise"],
    ["install", ...options, "--no-deps", "yarn=1.22"],
  ]) {
    if (spawnSync("micromamba", args, { stdio: [0, 2, 2] }).status !== 0) stop("mise and Yarn could not be installed.");
  }
  writeFileSync(manifest, "{}");
};

export const ensureSystemTools = async (level) => {
  if (process.platform !== "linux") return;
  if (level === "slow") ensureCondaTools();
  const needs = { ...NEEDS[level], ...(level === "slow" && has("apt-get") ? DEBIAN_TOOLCHAINS : {}) };
  const missing = Object.entries(needs).flatMap(([program, name]) => (has(program) ? [] : [name]));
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
