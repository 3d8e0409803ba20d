import { execFile, execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { makeWorld, PROJECT_ROOT, type World } from "./make-world.ts";

/** What npm and pnpm need to reach the registry, and to share their caches with the project. */
const NPM_VARIABLE =
  /^(p?npm_config_(registry|userconfig|cafile|cache|store_dir|.*proxy)|(https?|no)_proxy|node_extra_ca_certs|ssl_cert_(file|dir)|xdg_(data|cache)_home)$/i;

export interface Ran {
  readonly code: unknown;
  readonly stdout: string;
  readonly stderr: string;
}

interface ProgramOptions {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly input?: string;
  readonly timeout?: number;
}

/** A program's whole output. It never blocks, since the scripted model lives in this process. */
export const runProgram = (
  [file = "", ...args]: ReadonlyArray<string>,
  { input, ...options }: ProgramOptions,
): Promise<Ran> =>
  new Promise((resolve) => {
    const child = execFile(file, args, { ...options, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? error?.signal ?? 0, stdout, stderr }),
    );
    child.stdin?.on("error", () => {}).end(input);
  });

/** Standard output, or an error that holds all that the program said. */
export const succeeded = async (running: Promise<Ran>): Promise<string> => {
  const { code, stdout, stderr } = await running;
  if (code !== 0) throw new Error(`Exit ${code}\n${stdout}\n${stderr}`);
  return stdout;
};

/** What a program prints in this world's repository. It must succeed, and its input is closed. */
export const runInRepo = ({ repo, env }: World, file: string, args: ReadonlyArray<string>): Promise<string> =>
  succeeded(runProgram([file, ...args], { cwd: repo, env, timeout: 100_000 }));

export interface Installer extends World {
  /** A folder for PATH. Its `npm` alone holds the user's registry configuration, so its callers never see that. */
  readonly bin: string;
  /** The user's npm as it is, for a world's own environment. */
  readonly plainNpm: string;
  readonly npm: (cwd: string, ...args: string[]) => Promise<string>;
  /** The executable of a real Node of this version, from npm. */
  readonly node: (version: string) => Promise<string>;
}

/** A world whose repository is a fresh clone of the project, with the edits that are not committed yet. */
export const makeInstaller = (): Installer => {
  const world = makeWorld(null);
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: PROJECT_ROOT,
    encoding: "utf8",
  });
  for (const file of listed.split("\0").filter((file) => file !== "" && existsSync(join(PROJECT_ROOT, file)))) {
    cpSync(join(PROJECT_ROOT, file), join(world.repo, file));
  }
  world.commit({});

  const plainNpm = execFileSync("sh", ["-c", "command -v npm"], { encoding: "utf8" }).trim();
  const variables = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => NPM_VARIABLE.test(name))),
    HOME: homedir(),
    // The Node that came with npm, and none of the project's tools.
    PATH: [dirname(plainNpm), "/usr/bin", "/bin"].join(delimiter),
    LANG: "C.UTF-8",
  };
  const words = [...Object.entries(variables).map(([name, value]) => `${name}=${value}`), plainNpm];
  const bin = join(world.root, "bin");
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  world.write({ [join(bin, "npm")]: `#!/bin/sh\nexec env -i ${quoted} "$@"\n` });
  chmodSync(join(bin, "npm"), 0o700);

  const npm: Installer["npm"] = (cwd, ...args) =>
    succeeded(runProgram([join(bin, "npm"), ...args], { cwd, env: world.env }));
  const node: Installer["node"] = async (version) =>
    (await npm(world.tmp, "exec", "--yes", `--package=node@${version}`, "--", "node", "-p", "process.execPath")).trim();
  return { ...world, bin, plainNpm, npm, node };
};
